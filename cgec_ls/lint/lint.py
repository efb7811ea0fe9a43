"""What a linter is, and what it gives."""

from collections.abc import Iterable
from typing import NamedTuple, Protocol

from ..prose.document import Document
from ..prose.sentence import Sentence
from ..text.edits import ErrorType
from ..text.edits.classify import classify
from ..text.spans import Span
from .wording import Wording


class Kind(NamedTuple):
    code: str  # of its diagnostics, and its key in the `severity` setting
    name: Wording
    rule: Wording  # what a hover and `cgec-ls explain` teach
    wrong: str
    right: str
    severity: str = "warning"


class Lint(NamedTuple):
    """An error in the code points `start:end` of a sentence's prose."""

    start: int
    end: int
    replacement: str | None = None
    why: Wording | None = None  # a sentence for the message, where the kind's name says too little
    sure: bool = False  # whether the fix may be applied unasked, where the text is known to be prose
    reach: Span | None = None  # the whole faulty pattern, in which one fix is enough
    alternatives: tuple[str, ...] = ()
    kind: str = ""  # a rule's is filled in
    confidence: float | None = None  # None from a rule
    hinted_type: ErrorType = "S"  # where no replacement tells the type

    def type_in(self, sentence: str) -> ErrorType:
        old = sentence[self.start : self.end]
        return self.hinted_type if self.replacement is None else classify(old, self.replacement)


Located = tuple[Sentence, Lint]


class Linter(Protocol):
    def lints(self, document: Document) -> Iterable[Located]:
        """In any order. They may overlap."""
