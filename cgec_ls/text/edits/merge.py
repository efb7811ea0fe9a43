"""One-character edits joined into the edits that a reader would name."""

from .classify import classify
from .edit import Edit

LONGEST_REORDERING = 24
REORDERING_PARTS = 4


def merge(source: str, steps: list[Edit]) -> list[Edit]:
    return _leftmost(source, _join_reorderings(source, _join_neighbours(steps)))


def _join_neighbours(steps: list[Edit]) -> list[Edit]:
    """公→花 and 圆→园 are the one edit 公圆→花园."""
    edits: list[Edit] = []
    for step in steps:
        if edits and edits[-1].end == step.start:
            edits[-1] = Edit(edits[-1].start, step.end, edits[-1].replacement + step.replacement)
        else:
            edits.append(step)
    return edits


def _join_reorderings(source: str, edits: list[Edit]) -> list[Edit]:
    """Dropping 它 before 虽然 and adding it after are the one edit 它虽然→虽然它."""
    joined, first = [], 0
    while first < len(edits):
        count, edit = _reordering(source, edits[first : first + REORDERING_PARTS])
        joined.append(edit)
        first += count
    return joined


def _reordering(source: str, edits: list[Edit]) -> tuple[int, Edit]:
    """The shortest reordering that starts with the first edit, or else that edit alone."""
    start, end, new = edits[0]
    moved = source[start:end]
    for count, edit in enumerate(edits[1:], 2):
        if edit.end - start > LONGEST_REORDERING:
            break
        new += source[end : edit.start] + edit.replacement
        end, moved = edit.end, moved + source[edit.start : edit.end]
        # A comma that leaves one place and appears in another is two edits.
        if classify(source[start:end], new) == "W" and any(map(str.isalpha, moved)):
            return count, Edit(start, end, new)
    return 1, edits[0]


def _leftmost(source: str, edits: list[Edit]) -> list[Edit]:
    """Of equal readings, the first, as in ChERRANT: 因为因为 loses 因为, not 为因."""
    slid: list[Edit] = []
    for start, end, new in edits:
        limit = slid[-1].end + 1 if slid else 0
        while start > limit and not (new and start < end) and source[start - 1] == (new[-1:] or source[end - 1]):
            start, end, new = start - 1, end - 1, new[-1:] + new[:-1]
        slid.append(Edit(start, end, new))
    return slid
