"""What the confidence model knows of an edit. Refit the model whenever this changes."""

import math
from typing import TYPE_CHECKING

import numpy as np

from ..edits import Edit, apply_edits
from ..edits.classify import classify
from .gate import PARTS_OF_SPEECH
from .heads import Floats
from .tokens import LATIN, NUMBER, is_han
from .words import words_by_position

if TYPE_CHECKING:
    from .reading import Reading

UNHEARD = -99.0  # stands for the rewriter's opinion when the chain has no rewriter
NAMES = ("nr", "ns", "nz", "nt")
# Context outside the sentence, or taste, often decides within these sets.
_FAMILIES = ("的地得", "他她它", "你您", "做作", "在再", "哪那", "像象", "需须", "了着过", "，、；。：", "吗么嘛呢吧啊")
_REACH = 8  # symbols on each side that are enough to find the words of an edit


def evidence(reading: "Reading", edits: list[Edit], *, with_rewriter: bool) -> Floats:
    """One row for each edit."""
    se, sc = dict(reading.se), dict(reading.sc)
    tags, doubts = reading.tags, reading.doubts
    sentence = (
        len(reading.text), tags.wrong.sum() + tags.missing.sum(), tags.wrong.mean(), tags.missing.mean(),
        doubts.mean(), np.mean([score for score, _ in reading.ngram_scores]),
        reading.text.count(LATIN) + reading.text.count(NUMBER), reading.text[-1] in "。！？”",
    )  # fmt: skip
    gains = [UNHEARD] * len(edits)
    if with_rewriter and edits:
        gains = reading.models.rewriter.gains(reading.text, edits)
    rows = [
        (
            *_form(reading, edit), *_tagger(reading, edit), *_likeness(reading, edit), *_words(reading, edit),
            *_characters(reading, edit), sc.get(edit, 0), _best_rival(se, edit), _best_rival(sc, edit), *sentence, gain,
        )
        for edit, gain in zip(edits, gains, strict=True)
    ]  # fmt: skip
    return np.array(rows, np.float32)


def _best_rival(scores: dict[Edit, float], edit: Edit) -> float:
    return max((score for other, score in scores.items() if other != edit and other.touches(edit)), default=0)


def _form(reading: "Reading", edit: Edit) -> list[float]:
    text, (start, end, new) = reading.text, edit
    old, before, after = text[start:end], text[:start], text[end:]
    family = next((i for i, members in enumerate(_FAMILIES, 1) if set(old + new) <= set(members)), 0)
    neighbours = before[-1:] + after[:1]
    return [
        "RMSW".index(classify(old, new)), len(old), len(new), family, is_han(old + new), start, len(after),
        bool(old) and (before.endswith(old) or after.startswith(old)),
        LATIN in neighbours or NUMBER in neighbours,
        not is_han(before[-1:]), not is_han(after[:1]),
        before.count("《") > before.count("》"),
        before.count("“") > before.count("”") and "”" in after[:6],
        (before + after).count(old) if old else -1, (before + after).count(new) if new else -1,
    ]  # fmt: skip


def _tagger(reading: "Reading", edit: Edit) -> list[float]:
    text, tags, editor, (start, end, _) = reading.text, reading.tags, reading.models.editor, edit
    needed, chosen = zip(*editor.steps(tags, edit), strict=True)
    wrong = tags.wrong
    inside = wrong[start:end] if end > start else tags.missing[start : start + 1]
    doubts = reading.doubts[min(start, len(text) - 1) : max(end, start + 1)]
    return [
        editor.score(text, tags, edit), min(needed), max(needed), min(chosen), max(chosen),
        inside.min(), inside.max(), wrong[start - 1] if start else 0, wrong[end] if end < len(text) else 0,
        tags.missing[start], tags.missing[end], wrong[max(start - 4, 0) : end + 4].sum() - wrong[start:end].sum(),
        editor.chance(tags, start, text[start]) if end > start else -1,
        *(tags.operations[start:end, 1:].mean(0) if end > start else (-1, -1, -1)),
        doubts.max(), doubts.min(),
    ]  # fmt: skip


def _likeness(reading: "Reading", edit: Edit) -> list[float]:
    text, models, (start, end, new) = reading.text, reading.models, edit
    old, lexicon, scores = text[start:end], models.lexicon, reading.ngram_scores[start : end + 1]
    rank = lexicon.mistyped.get(old, "").find(new) if len(new) == 1 else -1
    habits = models.habits.counts(text, edit)
    return [
        models.ngrams.gain(text, edit), min(score for score, _ in scores), scores[0][1], scores[-1][1],
        lexicon.sound(old, new), lexicon.look_alike(old, new), 1 / (1 + rank) if rank >= 0 else 0,
        *(made for made, _ in habits), *(made / (seen + 10) for made, seen in habits),
    ]  # fmt: skip


def _characters(reading: "Reading", edit: Edit) -> list[float]:
    """Which characters they are (tokens are numbered by frequency), and whether the result is attested."""
    text, models, (start, end, new) = reading.text, reading.models, edit
    ids, before, after = models.tagger.token_ids, text[max(start - 3, 0) : start], text[end : end + 3]
    scores, lengths = zip(*models.ngrams.scores(before + new + after)[len(before) :], strict=True)
    chances, last = reading.tags.replacements.get(start), len(new)
    singles = sum(len(word.text) == 1 for word in reading.words[max(start - 2, 0) : end + 2])
    return [
        *(ids.get(c, -1) for c in (text[start:end][:1], new[:1], before[-1:], after[:1])),
        min(scores[: last + 1]), lengths[0], lengths[last], max(lengths[: last + 3]),
        -1 if chances is None else chances.max(), singles,
        "·" in text[max(start - 5, 0) : end + 5],  # a foreign name
    ]  # fmt: skip


def _words(reading: "Reading", edit: Edit) -> list[float]:
    text, counts, (start, end, new) = reading.text, reading.models.lexicon.words, edit
    at, first = min(start, len(text) - 1), max(start - _REACH, 0)
    word, guessed, last = reading.words[at], reading.guessed_words[at], reading.words[max(end - 1, at)]
    near = text[first : end + _REACH]
    after = words_by_position(apply_edits(near, [Edit(start - first, end - first, new)]) or near)
    made = after[min(start - first, len(after) - 1)]
    left, right = reading.words[max(start - 1, 0)], reading.words[min(end, len(text) - 1)]
    return [
        *(math.log1p(counts.get(w, 0)) for w in (word.text, made.text, text[start:end], new)),
        len(word.text), len(made.text), len(guessed.text), word.start == start, last.end == end,
        word.tag.startswith(NAMES), guessed.tag.startswith(NAMES), made.tag.startswith(NAMES),
        *(PARTS_OF_SPEECH.find(w.tag[0]) for w in (word, made, left, right)),
        len(set(after)) - len(set(words_by_position(near))),
        # A term that is spelt the same way twice is seldom a slip.
        max(text.count(text[i : i + 2]) for i in (max(at - 1, 0), at)), len(made.text) > 1 and made.text in text,
    ]  # fmt: skip
