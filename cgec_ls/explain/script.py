"""How a document is written. It acts after the models, whose remarks depend on one sentence alone."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

from ..finding import Remark
from ..prose.scripts import is_mostly_traditional, traditional_lead
from ..prose.sentence import Sentence
from .forms import VARIABLE, Forms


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

    def respelt(self, sentence: Sentence, remarks: Sequence[Remark]) -> Sequence[Remark]:
        """With the characters that they bring in as the document writes them."""
        return [self._respelt(sentence.text, remark) for remark in remarks] if sentence.traditional else remarks

    def _respelt(self, sentence: str, remark: Remark) -> Remark:
        if remark.replacement is None:
            return remark
        added = set(remark.replacement).union(*remark.alternatives) - set(sentence[remark.start : remark.end])
        forms = {ord(character): self._forms.of(character) for character in added & VARIABLE}
        return replace(
            remark,
            replacement=remark.replacement.translate(forms),
            alternatives=tuple(other.translate(forms) for other in remark.alternatives),
            words=(remark.words[0], remark.words[1].translate(forms)),
        )
