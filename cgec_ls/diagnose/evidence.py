"""The marks that a text might get, and what the diagnosis judge knows of each."""

import math
from collections.abc import Iterable, Iterator

from ..model.confidence.evidence import NONE, of_sentence, part_of_speech
from ..model.confidence.forest import TYPE, Row
from ..model.confidence.judge import Judge, candidates
from ..model.profiles import CORRECTORS
from ..model.reading import Reading
from ..model.symbols import Operation
from ..text.characters import is_han
from ..text.edits import Edit
from ..text.edits.classify import classify
from .marks import Mark, mark_of

DOUBTED = 0.06  # the tagger's probability from which a place is considered, even if no fix is known
LEAST_PLACE = 0.02  # the same, of the learners' judge


def _doubted(reading: Reading) -> Iterator[Mark]:
    tags = reading.tags
    yield from (Mark(gap, gap, "M") for gap, missing in enumerate(tags.missing) if missing >= DOUBTED)
    for at, word in enumerate(reading.words):
        for start, end in ((at, at + 1), (word.start, word.end)):
            if tags.wrong[at] >= DOUBTED:
                yield Mark(start, end, "S")
            if tags.operations[start:end, Operation.DELETE].min() >= DOUBTED:
                yield Mark(start, end, "R")


def evidence(reading: Reading, judge: Judge) -> dict[Mark, Row]:
    text, edits = reading.text, candidates(reading, CORRECTORS)
    places = {edit: score for edit, score in judge.places(reading, edits) if score >= LEAST_PLACE}
    opinions = {"place": places, "fix": dict(judge.at_a_glance(reading, list(places)))}
    opinions["nmt"] = {
        edit: (1 + math.tanh(g / 2)) / 2 for edit, g in zip(places, reading.gains([*places]), strict=True)
    }
    marked = {edit: mark_of(text, edit) for edit in places}
    exact = {
        edit: Mark(edit.start, edit.end, classify(text[edit.start : edit.end], edit.replacement)) for edit in places
    }
    sentence, rows = of_sentence(reading), {}
    for mark in sorted({*_doubted(reading), *marked.values(), *exact.values()}):
        kin = {
            "marked": [edit for edit in places if marked[edit] == mark],
            "exact": [edit for edit in places if exact[edit] == mark],
            "rival": [edit for edit in places if marked[edit] != mark and edit.touches(Edit(*mark[:2], ""))],
            "same_type": [edit for edit in places if marked[edit] != mark and marked[edit].type == mark.type],
        }
        rows[mark] = _of_span(reading, mark) | _of_edits(kin, opinions) | sentence
    return rows


def _of_edits(kin: dict[str, list[Edit]], opinions: dict[str, dict[Edit, float]]) -> Row:
    row: Row = {f"{relation}_count": len(edits) for relation, edits in kin.items()}
    for relation, edits in kin.items():
        row |= {f"{relation}_{name}": max((of[edit] for edit in edits), default=0) for name, of in opinions.items()}
    return row | {"marked_fixes": sum(opinions["fix"][edit] for edit in kin["marked"])}


def _extremes(name: str, values: Iterable[float]) -> Row:
    listed = list(map(float, values)) or [NONE]
    return {f"least_{name}": min(listed), f"most_{name}": max(listed)}


def _of_span(reading: Reading, mark: Mark) -> Row:
    text, tags, words, (start, end, error_type) = reading.text, reading.tags, reading.words, mark
    ids, old = reading.models.tagger.token_ids, text[start:end]
    first, last = words[min(start, len(text) - 1)], words[max(end - 1, 0)]
    row: Row = {TYPE: "RMSW".index(error_type)} | _extremes("wrong", tags.wrong[start:end])
    for operation in (Operation.DELETE, Operation.REPLACE, Operation.MOVE):
        row |= _extremes(operation.name.lower(), tags.operations[start:end, operation])
    return row | dict(
        wrong_before=float(tags.wrong[start - 1]) if start else NONE,
        wrong_after=float(tags.wrong[end]) if end < len(text) else NONE,
        missing_before=float(tags.missing[start]),
        missing_after=float(tags.missing[end]),
        missing_around=float(tags.missing[max(start - 2, 0) : end + 3].sum()),
        span_length=end - start,
        span_words=len(set(words[start:end])),
        span_count=math.log1p(reading.models.lexicon.words.get(old, 0)),
        is_han=is_han(old),
        starts_word=first.start == start,
        ends_word=last.end == end,
        first_part=part_of_speech(first),
        last_part=part_of_speech(last),
        first_token=ids.get(text[start : start + 1], NONE),
        token_before=ids.get(text[start - 1 : start], NONE),
        least_ngram=min(score for score, _ in reading.ngram_scores[start : end + 1]),
        from_start=start,
        from_end=len(text) - end,
    )
