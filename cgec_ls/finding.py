"""What checking returns."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from .text.edits import Edit, ErrorType, apply_edits

if TYPE_CHECKING:
    from .lint.lint import Lint
    from .lint.words import Words


@dataclass(frozen=True, slots=True)
class Finding:
    """A lint, placed in its file. Putting `replacement` in place of the code points `start:end` is the fix."""

    start: int
    end: int
    line: int  # from 1
    column: int  # from 1, in code points
    original: str
    replacement: str | None  # None when there is no fix
    type: ErrorType
    kind: str
    confidence: float  # 1 from a rule
    message: str
    severity: str
    sure: bool  # whether `--fix` applies it
    alternatives: tuple[str, ...]  # other replacements that are nearly as likely
    sentence: str = field(repr=False)  # without markup
    sentence_start: int = field(repr=False)  # in the document
    sentence_end: int = field(repr=False)
    lint: "Lint" = field(repr=False)  # counts from the start of `sentence`
    words: "Words" = field(repr=False)

    @property
    def edit(self) -> Edit | None:
        return None if self.replacement is None else Edit(self.start, self.end, self.replacement)


def fixed(text: str, findings: Iterable[Finding]) -> str:
    return apply_edits(text, filter(None, (finding.edit for finding in findings)))


def underline(finding: Finding) -> tuple[int, int]:
    """Never empty: a missing word marks the character before its place, or the first of a sentence."""
    if finding.start < finding.end:
        return finding.start, finding.end
    return (finding.start - 1, finding.end) if finding.lint.start else (finding.start, finding.end + 1)
