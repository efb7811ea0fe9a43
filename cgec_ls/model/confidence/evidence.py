"""What the judge knows of an edit at first sight. Refit it whenever this changes."""

import math
from typing import TYPE_CHECKING

from ...text.characters import is_han
from ...text.edits import Edit, apply_edits
from ...text.edits.classify import classify
from ...text.words import Word, words_by_position
from ..gate import PARTS_OF_SPEECH
from ..proposal import Proposal
from ..symbols import LATIN, NUMBER, Operation
from .forest import TYPE, Row

if TYPE_CHECKING:
    from ..reading import Reading

NAMES = ("nr", "ns", "nz", "nt")
NONE = -1  # for what an edit of its type does not have
# Context outside the sentence, or taste, often decides within these sets.
_FAMILIES = ("的地得", "他她它", "你您", "做作", "在再", "哪那", "像象", "需须", "了着过", "，、；。：", "吗么嘛呢吧啊")
_REACH = 8  # symbols on each side that are enough to find the words of an edit


def of_sentence(reading: "Reading") -> Row:
    text, tags = reading.text, reading.tags
    return dict(
        length=len(text),
        all_doubt=tags.doubt,
        mean_wrong=float(tags.wrong.mean()),
        mean_missing=float(tags.missing.mean()),
        mean_gate=float(reading.doubts.mean()),
        mean_ngram=sum(score for score, _ in reading.ngram_scores) / (len(text) + 1),
        runs=text.count(LATIN) + text.count(NUMBER),
        is_finished=text[-1] in "。！？”",
    )


def of_edit(reading: "Reading", edit: Edit) -> Row:
    row = _form(reading.text, edit)
    for group in (_tagger, _rivals, _likeness, _characters, _words):
        row |= group(reading, edit)
    return row


def part_of_speech(word: Word) -> int:
    return PARTS_OF_SPEECH.find(word.tag[0])


def _form(text: str, edit: Edit) -> Row:
    start, end, new = edit
    old, before, after = text[start:end], text[:start], text[end:]
    neighbours, rest = before[-1:] + after[:1], before + after
    return {TYPE: "RMSW".index(classify(old, new))} | dict(
        old_length=len(old),
        new_length=len(new),
        family=next((i for i, members in enumerate(_FAMILIES, 1) if set(old + new) <= set(members)), 0),
        is_han=is_han(old + new),
        from_start=start,
        from_end=len(after),
        is_doubled=bool(old) and (before.endswith(old) or after.startswith(old)),
        is_beside_run=LATIN in neighbours or NUMBER in neighbours,
        opens_clause=not is_han(before[-1:]),
        closes_clause=not is_han(after[:1]),
        is_in_title=before.count("《") > before.count("》"),
        is_in_quotes=before.count("“") > before.count("”") and "”" in after[:6],
        is_in_foreign_name="·" in text[max(start - 5, 0) : end + 5],
        old_elsewhere=rest.count(old) if old else NONE,
        new_elsewhere=rest.count(new) if new else NONE,
    )


def _tagger(reading: "Reading", edit: Edit) -> Row:
    text, tags, editor, (start, end, _) = reading.text, reading.tags, reading.models.tag_proposer, edit
    needed, chosen = zip(*editor.steps(tags, edit), strict=True)
    wrong, has_span = tags.wrong.tolist(), start < end
    inside = wrong[start:end] or [float(tags.missing[start])]
    operations = tags.operations[start:end].mean(0).tolist() if has_span else [NONE] * len(Operation)
    doubts = reading.doubts[min(start, len(text) - 1) : max(end, start + 1)].tolist()
    return dict(
        se=editor.score(text, tags, edit),
        least_needed=min(needed),
        most_needed=max(needed),
        least_chosen=min(chosen),
        most_chosen=max(chosen),
        least_wrong=min(inside),
        most_wrong=max(inside),
        wrong_before=wrong[start - 1] if start else 0,
        wrong_after=wrong[end] if end < len(text) else 0,
        wrong_around=sum(wrong[max(start - 4, 0) : start] + wrong[end : end + 4]),
        missing_before=float(tags.missing[start]),
        missing_after=float(tags.missing[end]),
        old_chosen=editor.chance(tags, start, text[start]) if has_span else NONE,
        best_chosen=float(tags.replacements[start].max()) if start in tags.replacements else NONE,
        deleted=operations[Operation.DELETE],
        replaced=operations[Operation.REPLACE],
        moved=operations[Operation.MOVE],
        most_gate=max(doubts),
        least_gate=min(doubts),
    )


def _rivals(reading: "Reading", edit: Edit) -> Row:
    def best(proposals: list[Proposal]) -> float:
        return max((score for other, score in proposals if other != edit and other.touches(edit)), default=0)

    return dict(sc=dict(reading.sc).get(edit, 0), se_rival=best(reading.se), sc_rival=best(reading.sc))


def _likeness(reading: "Reading", edit: Edit) -> Row:
    text, models, (start, end, new) = reading.text, reading.models, edit
    old, lexicon = text[start:end], models.lexicon
    rank = lexicon.mistyped.get(old, "").find(new) if len(new) == 1 else -1
    row: Row = dict(
        sound=lexicon.sound(old, new),
        looks_alike=lexicon.look_alike(old, new),
        known_slip=1 / (1 + rank) if rank >= 0 else 0,
    )
    for context, (made, seen) in zip(("alone", "left", "right"), models.habits.counts(text, edit), strict=True):
        row |= {f"made_{context}": made, f"share_made_{context}": made / (seen + 10)}
    return row


def _characters(reading: "Reading", edit: Edit) -> Row:
    """Which characters they are (tokens are numbered by frequency), and how well each text is attested."""
    text, models, (start, end, new) = reading.text, reading.models, edit
    ids, before, after = models.tagger.token_ids, text[max(start - 3, 0) : start], text[end : end + 3]
    old_scores, old_lengths = zip(*reading.ngram_scores[start : end + 1], strict=True)
    scores, lengths = zip(*models.ngrams.scores(before + new + after)[len(before) :], strict=True)
    return dict(
        old_token=ids.get(text[start:end][:1], NONE),
        new_token=ids.get(new[:1], NONE),
        token_before=ids.get(before[-1:], NONE),
        token_after=ids.get(after[:1], NONE),
        ngram_gain=models.ngrams.gain(text, edit),
        old_least_ngram=min(old_scores),
        old_first_order=old_lengths[0],
        old_next_order=old_lengths[-1],
        new_least_ngram=min(scores[: len(new) + 1]),
        new_first_order=lengths[0],
        new_next_order=lengths[len(new)],
        new_highest_order=max(lengths[: len(new) + 3]),
    )


def _words(reading: "Reading", edit: Edit) -> Row:
    text, counts, (start, end, new) = reading.text, reading.models.lexicon.words, edit
    at, first = min(start, len(text) - 1), max(start - _REACH, 0)
    word, guessed, last = reading.words[at], reading.guessed_words[at], reading.words[max(end - 1, at)]
    near = text[first : end + _REACH]
    after = words_by_position(apply_edits(near, [Edit(start - first, end - first, new)]) or near)
    made = after[min(start - first, len(after) - 1)]
    return dict(
        word_count=math.log1p(counts.get(word.text, 0)),
        made_count=math.log1p(counts.get(made.text, 0)),
        old_count=math.log1p(counts.get(text[start:end], 0)),
        new_count=math.log1p(counts.get(new, 0)),
        word_length=len(word.text),
        made_length=len(made.text),
        guessed_length=len(guessed.text),
        starts_word=word.start == start,
        ends_word=last.end == end,
        word_is_name=word.tag.startswith(NAMES),
        guessed_is_name=guessed.tag.startswith(NAMES),
        made_is_name=made.tag.startswith(NAMES),
        word_part=part_of_speech(word),
        made_part=part_of_speech(made),
        part_before=part_of_speech(reading.words[max(start - 1, 0)]),
        part_after=part_of_speech(reading.words[min(end, len(text) - 1)]),
        more_words=len(set(after)) - len(set(words_by_position(near))),
        single_words_near=sum(len(w.text) == 1 for w in reading.words[max(start - 2, 0) : end + 2]),
        # A term that is spelt the same way twice is seldom a slip.
        spelling_repeats=max(text.count(text[i : i + 2]) for i in (max(at - 1, 0), at)),
        made_is_elsewhere=len(made.text) > 1 and made.text in text,
    )
