"""How a document is written. It acts after the models, whose verdicts depend on one sentence alone."""

from collections.abc import Sequence
from functools import cached_property

from ..text.forms import VARIABLE, Forms
from ..text.scripts import is_mostly_traditional, traditional_lead


class Script:
    """Nothing is worked out until it is needed."""

    def __init__(self, sentences: Sequence[str]) -> None:
        self._sentences = sentences

    @cached_property
    def is_traditional(self) -> bool:
        return is_mostly_traditional(self._sentences)

    @cached_property
    def _forms(self) -> Forms:
        fewest = 0 if self.is_traditional else 1  # the 着 of a Simplified sentence says nothing of Hong Kong
        return Forms(sentence for sentence in self._sentences if traditional_lead(sentence) >= fewest)

    def respelt(self, old: str, new: str) -> str:
        """A Traditional replacement, with the characters that it brings in as the document writes them."""
        added = set(new).difference(old) & VARIABLE
        return new.translate({ord(character): self._forms.of(character) for character in added})
