"""A text within a file, such as a notebook's cell, that has a reader of its own."""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import accumulate

from ..text.spans import Span
from .builder import UNPARSEABLE, Prose, is_worth_reading
from .directives import Directive, find_directives
from .sentence import Editing, Piece, Sentence
from .view import Rewrite

Reader = Callable[[Prose], None]


class Embedded:
    """It is made of runs, each of which is a stretch of the file as it stands, or an escape with its character."""

    def __init__(self, runs: Iterable[Rewrite]) -> None:
        parts: list[str] = []
        self._starts: list[int] = []  # of each character, in the file
        self._ends: list[int] = []
        for start, end, text in runs:
            parts.append(text)
            self._starts += range(start, start + len(text))
            self._ends += [end] if len(text) == 1 else range(start + 1, start + 1 + len(text))
        self.text = UNPARSEABLE.sub("\ufffd", "".join(parts))

    def read(self, outer: Prose, reader: Reader) -> None:
        if not is_worth_reading(self.text):
            return
        reader(inner := Prose(self.text))
        inner.split()
        outer.sentences += map(self._placed, inner.sentences)
        outer.doubts += filter(None, (self._span(*doubt) for doubt in inner.doubts))
        for start, end, name in (*inner.directives, *find_directives(self.text, inner.comments)):
            if span := self._span(start, end):
                outer.directives.append(Directive(*span, name))

    def _span(self, start: int, end: int) -> Span | None:
        end = min(end, len(self.text))
        return (self._starts[start], self._ends[end - 1]) if start < end else None

    def _placed(self, sentence: Sentence) -> Sentence:
        pieces: list[Piece] = []
        spare = [0] * (len(sentence.text) + 1)
        for at, start, end, literal in sentence.pieces:
            if not literal:
                pieces.append(Piece(at, self._starts[start], self._ends[end - 1], literal))
                continue
            first = start
            for n in range(start, end):
                spare[at + n - start + 1] = self._ends[n] - self._starts[n] - 1
                if n + 1 == end or self._ends[n] != self._starts[n + 1]:  # one string ends, and the next goes on
                    pieces.append(Piece(at + first - start, self._starts[first], self._ends[n], literal))
                    first = n + 1
        return sentence._replace(
            pieces=tuple(pieces),
            editing=max(sentence.editing, Editing.BESIDE_MARKUP),
            padding=tuple(accumulate(spare)) if any(spare) else (),
        )


def unescaped(source: str, span: Span, escapes: re.Pattern[str], meaning: Callable[[str], str]) -> Iterator[Rewrite]:
    """The runs of a string's content. An escape means one character, or none."""
    start, end = span
    for escape in escapes.finditer(source, start, end):
        if start < escape.start():
            yield start, escape.start(), source[start : escape.start()]
        yield *escape.span(), meaning(escape[0])
        start = escape.end()
    yield start, end, source[start:end]


def doubtfully(reader: Reader) -> Reader:
    def read(prose: Prose) -> None:
        prose.doubt(0, len(prose.source))
        reader(prose)

    return read
