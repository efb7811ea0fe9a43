"""Changes to a sentence's symbols, told as lints on the sentence as it was written."""

from collections.abc import Iterator

from ...model.draft import SymbolChange
from ...model.speller.lexicon import Lexicon
from ...model.symbols import tokenize
from ...text.edits import Edit
from ...text.edits.classify import classify
from ..lint import Lint
from ..passage import NEAR, Passage
from .artefacts import is_due_to_symbols, is_reduplication, is_regional
from .naming import BY_TYPE, kind_of


class Symbols:
    """A sentence as the models read it, and the way back."""

    def __init__(self, sentence: str, traditional: bool) -> None:
        self._sentence, self._tokens = sentence, tokenize(sentence)
        self._passage = Passage(self._tokens.symbols, traditional)
        self.text = self._passage.text

    def lints(self, changes: list[SymbolChange], lexicon: Lexicon, sure: float) -> Iterator[Lint]:
        for change in changes:
            start, end, new = change.edit
            fix, *others = (self._passage.as_written(start, end, option) for option in (new, *change.alternatives))
            if fix is None or is_due_to_symbols(self._sentence, self._tokens, self.text, change.edit, lexicon):
                continue
            if is_reduplication(self.text, change.edit) or is_regional(self._passage, change.edit, change.confidence):
                continue
            first, error_type = max(start - NEAR, 0), classify(self.text[start:end], new)
            kind = kind_of(self.text[first : end + NEAR], Edit(start - first, end - first, new), lexicon)
            yield Lint(
                *self._tokens.span(start, end),
                replacement=None if change.is_hint else fix,
                alternatives=tuple(other for other in others if other is not None),
                kind=BY_TYPE[error_type] if change.is_hint else kind,
                confidence=round(change.confidence, 3),
                sure=change.confidence >= sure and not change.is_hint,
                hinted_type=error_type,
            )
