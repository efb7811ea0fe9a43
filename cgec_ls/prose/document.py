"""A text's prose, as the linters see it."""

from dataclasses import dataclass
from functools import cached_property

from ..text.lines import Lines
from .directives import Disabled
from .sentence import Sentence, Tongue


@dataclass(frozen=True, eq=False)
class Document:
    text: str  # with its markup
    every_sentence: list[Sentence]  # of the paragraphs with Han characters in them, in order
    disabled: Disabled
    traditional: bool  # the script that most of it is in
    is_exact: bool = True  # false if only the lines around an edit were read again

    @cached_property
    def sentences(self) -> list[Sentence]:
        """Those that are plainly Chinese."""
        return [sentence for sentence in self.every_sentence if sentence.tongue is Tongue.CHINESE]

    @cached_property
    def paragraphs(self) -> list[list[Sentence]]:
        paragraphs: list[list[Sentence]] = []
        latest: dict[int, list[Sentence]] = {}
        for sentence in self.every_sentence:
            if sentence.opens_paragraph or sentence.depth not in latest:
                paragraphs.append([])
                latest[sentence.depth] = paragraphs[-1]
            latest[sentence.depth].append(sentence)
        return paragraphs

    @cached_property
    def lines(self) -> Lines:
        return Lines(self.text)
