"""What a document or a project writes, and how often: the project as its own dictionary."""

import re
from collections import Counter
from collections.abc import Iterable
from operator import add

from ..prose.document import Document
from ..text.characters import HAN
from ..text.scripts import to_simplified, traditional_lead

_CLAUSE = re.compile(f"[{HAN}]{{2,}}")


def pairs_in(text: str) -> Iterable[str]:
    return map(add, text, text[1:])


class Usage:
    """Counts pairs of Han characters, in their Simplified forms. Their number levels off however long the text is."""

    def __init__(self, texts: Iterable[str]) -> None:
        self.pairs = Counter[str]()
        for text in texts:
            han = " ".join(dict.fromkeys(_CLAUSE.findall(text)))  # a copied line is no second opinion
            self.pairs.update(pairs_in(to_simplified(han) if traditional_lead(han) > 0 else han))
        self.size = self.pairs.total()

    def count(self, word: str) -> int:
        """For a word of more than two characters it may be too high."""
        return min(map(self.pairs.__getitem__, pairs_in(word)), default=0)


class Usages:
    """The project's usage, or else the document's own. While that is being typed in, its last count serves."""

    def __init__(self, project: Usage | None) -> None:
        self._project = project
        self._last: tuple[Document, Usage] | None = None

    def __call__(self, document: Document) -> Usage:
        if self._project:
            return self._project
        if not (last := self._last) or (last[0] is not document and document.is_exact):
            last = self._last = document, Usage(["\n".join(sentence.text for sentence in document.every_sentence)])
        return last[1]
