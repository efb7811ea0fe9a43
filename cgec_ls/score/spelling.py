"""Sentence-level spelling metrics. Every changed sentence counts against precision."""

from collections.abc import Sequence
from itertools import zip_longest

from .counts import Counts, require_same_length


def _changed(source: str, target: str) -> list[int]:
    return [i for i, (a, b) in enumerate(zip_longest(source, target)) if a != b]


def score(output: Sequence[str], gold: Sequence[Sequence[str]]) -> dict[str, Counts]:
    """Each row of `gold` is a source and its correction."""
    require_same_length(output, gold)
    changed = [(row[0], row[1], line) for line, row in zip(output, gold, strict=True) if line != row[0]]
    wrong = sum(row[0] != row[1] for row in gold)
    found = sum(_changed(source, line) == _changed(source, target) for source, target, line in changed)
    mended = sum(line == target for _, target, line in changed)
    return {"detection": Counts(found, len(changed), wrong), "correction": Counts(mended, len(changed), wrong)}
