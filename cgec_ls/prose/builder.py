"""What a reader of markup writes to: text, objects and breaks, cut into sentences."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from ..correct.tokens import HAN, OBJECT
from .sentence import CLOSERS, TERMINATORS, Editing, Piece, Sentence
from .spans import Span

# `mask` writes these over markup, so that a parser sees plain text of the same length.
MARKS = {"object": "\x01", "gap": "\x02", "split": "\x03"}
_STOP = "\\s\x01-\x03<>\"'`，。；：！？、（）《》【】“”‘’「」"
_NAME = f"[^{_STOP}/\\\\]"
_SPECIAL = re.compile(
    "(?P<split>\x03+)|(?P<gap>\x02+)|(?P<wrap>(?<![ \t])[ \t]*+\n[ \t]*+|\n[ \t]*+)|(?P<object>\x01+"
    rf"|(?<![A-Za-z])(?:[a-z]{{2,10}}://|www\.|mailto:|[A-Za-z]:\\)[^{_STOP}]++"  # addresses
    rf"|(?<![^{_STOP}])(?:(?:~|\.\.?)?(?:/{_NAME}++)++/?"  # paths
    rf"|[^{_STOP}.]{{1,24}}+\.(?:md|txt|docx?|pdf|xlsx?|pptx?|png|jpe?g|csv|tex|html?|json|py|zip)(?![A-Za-z])))"
)
_SENTENCE = re.compile(f"[^\\s][^{TERMINATORS}]*+[{TERMINATORS}]*+[{CLOSERS}]*+")
HAS_HAN = re.compile(f"[{HAN}]")
REST_OF_PARAGRAPH = r"[^\n]*+(?:\n[ \t]*+[^\n]++)*+"  # how far markup reaches while its end is still to be typed


class _Run(NamedTuple):
    text: str
    start: int
    end: int
    literal: bool


class Prose:
    """Offsets count code points of `source`, whose lines end in LF."""

    def __init__(self, source: str) -> None:
        self.source = source
        self.editing = Editing.BESIDE_MARKUP
        self.sentences: list[Sentence] = []
        self.comments: list[Span] = []
        self.doubts: list[Span] = []
        self._runs: list[_Run] = []

    def mask(self, pattern: re.Pattern[str]) -> None:
        """Hides what the groups `object`, `gap`, `split` and `comment` match. Other matches stay."""

        def cover(match: re.Match[str]) -> str:
            name = match.lastgroup or ""
            if name == "comment":
                self.comments.append(match.span())
                name = "gap"
            return MARKS[name] * len(match[0]) if name in MARKS else match[0]

        self.source = pattern.sub(cover, self.source)

    def doubt(self, start: int, end: int) -> None:
        """Text here is checked but never fixed unasked: it may be code, a key, or someone else's words."""
        self.doubts.append((start, end))

    def text(self, start: int, end: int) -> None:
        """A line end inside it is a hard wrap."""
        stretch, done = self.source[start:end], 0
        for match in _SPECIAL.finditer(stretch):
            self._literal(start + done, start + match.start())
            done = match.end()
            if match.lastgroup == "split":
                self.split()
            elif match.lastgroup == "object":
                self.object(start + match.start(), start + done)
        self._literal(start + done, end)

    def _literal(self, start: int, end: int) -> None:
        if start >= end:
            return
        last, text = self._runs[-1] if self._runs else None, self.source[start:end]
        if last and last.end < start and _are_words(last.text, text) and "\n" in self.source[last.end : start]:
            self.stand_in(last.end, start, " ")
        self._runs.append(_Run(text, start, end, literal=True))

    def stand_in(self, start: int, end: int, text: str) -> None:
        self._runs.append(_Run(text, start, end, literal=False))

    def object(self, start: int, end: int) -> None:
        """Inline code, math and the like, which count as one word."""
        self.stand_in(start, end, OBJECT)

    def split(self) -> None:
        """No sentence runs past this point."""
        runs, self._runs = self._runs, []
        text = "".join(run.text for run in runs)
        index, offset = 0, 0  # of the first run that the next sentence may reach
        for match in _SENTENCE.finditer(text) if HAS_HAN.search(text) else ():
            start, end = match.start(), match.start() + len(match[0].rstrip())
            pieces = []
            while index < len(runs) and offset < end:
                run = runs[index]
                first, last = max(start - offset, 0), min(end - offset, len(run.text))
                if first < last:
                    span = (run.start + first, run.start + last) if run.literal else (run.start, run.end)
                    pieces.append(Piece(offset + first - start, *span, run.literal))
                if last < len(run.text):
                    break
                index, offset = index + 1, offset + last
            self.sentences.append(Sentence(0, text[start:end], tuple(pieces), self.editing))

    @contextmanager
    def block(self, editing: Editing = Editing.FREE) -> Iterator[None]:
        """Sentences of their own, fixed no more freely than `editing` allows."""
        self.split()
        outer, self.editing = self.editing, max(self.editing, editing)
        yield
        self.split()
        self.editing = outer

    @contextmanager
    def aside(self) -> Iterator[None]:
        """A footnote or the like: the sentence that it interrupts goes on after it."""
        outer, self._runs = self._runs, []
        yield
        self.split()
        self._runs = outer


def _are_words(left: str, right: str) -> bool:
    return left[-1:].isascii() and right[0].isascii()
