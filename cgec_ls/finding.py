"""What checking returns."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from .edits import Edit, ErrorType, Kind, apply_edits


@dataclass(frozen=True, slots=True)
class Remark:
    """An error in one sentence's prose, before it is placed in a document."""

    start: int
    end: int
    replacement: str | None  # None for a hint
    alternatives: tuple[str, ...]
    type: ErrorType
    kind: Kind
    confidence: float
    sure: bool
    words: tuple[str, str]  # the whole words, as written and as corrected
    pinyin: tuple[str, str]
    term: str  # the word to offer for the dictionary, or nothing


@dataclass(frozen=True, slots=True)
class Finding:
    """Putting `replacement` in place of the code points `start:end` is the fix."""

    start: int
    end: int
    line: int  # from 1
    column: int  # from 1, in code points
    original: str
    replacement: str | None  # None when there is no fix
    type: ErrorType
    kind: Kind
    confidence: float
    message: str
    severity: str
    sure: bool  # whether `--fix` applies it
    alternatives: tuple[str, ...]  # other replacements that are nearly as likely
    sentence: str = field(repr=False)  # without markup
    sentence_start: int = field(repr=False)  # in the document
    sentence_end: int = field(repr=False)
    remark: Remark = field(repr=False)  # counts from the start of `sentence`

    @property
    def edit(self) -> Edit | None:
        return None if self.replacement is None else Edit(self.start, self.end, self.replacement)


def fixed(text: str, findings: Iterable[Finding]) -> str:
    return apply_edits(text, filter(None, (finding.edit for finding in findings)))


def underline(finding: Finding) -> tuple[int, int]:
    """Never empty: a missing word marks the character before its place, or the first of a sentence."""
    if finding.start < finding.end:
        return finding.start, finding.end
    return (finding.start - 1, finding.end) if finding.remark.start else (finding.start, finding.end + 1)
