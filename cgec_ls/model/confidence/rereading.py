"""The dearer evidence for an edit: the rewriter's opinion, and whether the corrected text is still doubted."""

from ...text.edits import Edit, apply_edits
from ..reading import Reading, Readings
from ..symbols import Operation
from ..tagger.network import Tags
from .evidence import NONE
from .forest import Row

NEAR, CLAUSE = 2, 6  # symbols on each side


def reread(readings: Readings, reading: Reading, edits: list[Edit]) -> list[Row]:
    """One row for each edit, with the evidence of the first sight."""
    results = readings.tagged([apply_edits(reading.text, [edit]) for edit in edits])
    return [
        reading.evidence(edit)
        | _remaining(reading, edit, result)
        | dict(nmt_gain=gain, nmt_unchanged=reading.likelihood)
        for edit, result, gain in zip(edits, results, reading.gains(edits), strict=True)
    ]


def _doubt_around(tags: Tags, start: int, end: int, reach: int) -> float:
    first = max(start - reach, 0)
    return float(tags.wrong[first : end + reach].sum() + tags.missing[first : end + reach + 1].sum())


def _remaining(reading: Reading, edit: Edit, result: Reading) -> Row:
    (start, old_end, new), before, after = edit, reading.tags, result.tags
    end, undoing = start + len(new), Edit(start, start + len(new), reading.text[start:old_end])
    near, clause = (_doubt_around(after, start, end, reach) for reach in (NEAR, CLAUSE))
    return dict(
        still_wrong=float(after.wrong[start:end].max()) if new else NONE,
        still_redundant=float(after.operations[start:end, Operation.DELETE].max()) if new else NONE,
        still_missing=float(max(after.missing[start], after.missing[end])),
        still_wrong_beside=float(after.wrong[max(start - 1, 0) : end + 1].max()),
        still_near=near,
        still_in_clause=clause,
        still_in_all=after.doubt,
        cleared_near=_doubt_around(before, start, old_end, NEAR) - near,
        cleared_in_clause=_doubt_around(before, start, old_end, CLAUSE) - clause,
        cleared_in_all=before.doubt - after.doubt,
        share_left_near=near / (_doubt_around(before, start, old_end, NEAR) + 1e-3),
        share_left_in_all=after.doubt / (before.doubt + 1e-3),
        would_undo=reading.models.tag_proposer.score(result.text, after, undoing),
    )
