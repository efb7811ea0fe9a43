"""What a reader of markup writes to: text, objects and breaks, cut into sentences."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from enum import StrEnum
from typing import NamedTuple

from ..text.characters import HAN, OBJECT
from ..text.spans import Span
from .directives import DIRECTIVE, Directive
from .names import find_names
from .quotes import QUOTATION_MARK, Quotations
from .sentence import CLOSERS, TERMINATORS, Editing, Piece, Sentence


class Mark(StrEnum):
    """Written over markup, so that what is read afterwards keeps its offsets."""

    OBJECT = "\x01"  # counts as one word
    GAP = "\x02"  # the sentence runs on across it
    SPLIT = "\x03"  # the sentence ends at it


Mask = tuple[int, int, str]
HAS_HAN = re.compile(f"[{HAN}]")
UNPARSEABLE = re.compile("[\x00-\x08\ud800-\udfff]")  # no source holds these: marks, and what parsers refuse
_MARKS_OR_WRAP = re.compile("\x01+|\x02+|\x03+|(?:(?<![ \t])[ \t]++)?\n[ \t]*+")
_SENTENCE = re.compile(f"[^\\s][^{TERMINATORS}]*+[{TERMINATORS}]*+[{CLOSERS}]*+")


class _Run(NamedTuple):
    text: str
    start: int
    end: int
    literal: bool


def masked(text: str, masks: Iterable[Mask]) -> str:
    """Where masks overlap, the one that starts first wins."""
    parts: list[str] = []
    done = 0
    for start, end, mark in sorted(masks, key=lambda mask: (mask[0], -mask[1])):
        if end > done:
            parts += text[done:start], mark * (end - max(start, done))
            done = end
    return "".join(parts) + text[done:]


def is_worth_reading(text: str) -> bool:
    """A part with no Chinese may still hold a directive for the rest."""
    return bool(HAS_HAN.search(text) or DIRECTIVE.search(text))


class Prose:
    """Offsets count code points of `source`, whose lines end in LF."""

    def __init__(self, source: str) -> None:
        self.source = source
        self.editing = Editing.BESIDE_MARKUP
        self.sentences: list[Sentence] = []
        self.comments: list[Span] = []
        self.directives: list[Directive] = []  # beyond those of `comments`, which go by the file's own lines
        self.doubts: list[Span] = []
        self._runs: list[_Run] = []
        self._quotations, self._depth = Quotations(), 0

    def hide(self, masks: Iterable[Mask]) -> None:
        self.source = masked(self.source, masks)

    def doubt(self, start: int, end: int) -> None:
        """Text here is checked but never fixed unasked: it may be code, a key, or someone else's words."""
        self.doubts.append((start, end))

    def text(self, start: int, end: int) -> None:
        """A line end inside it is a hard wrap."""
        base = start
        for match in _MARKS_OR_WRAP.finditer(self.source[start:end]):
            self._words(start, base + match.start())
            start = base + match.end()
            if match[0][0] == Mark.SPLIT:
                self.split()
            elif match[0][0] == Mark.OBJECT:
                self.object(base + match.start(), start)
        self._words(start, end)

    def _words(self, start: int, end: int) -> None:
        base = start
        for name in find_names(self.source[start:end]):
            if name.is_certain:
                self._literal(start, base + name.start)
                self.object(base + name.start, start := base + name.end)
            else:
                self.doubt(base + name.start, base + name.end)
        self._literal(start, end)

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
        if not self._runs:
            return
        runs, self._runs = self._runs, []
        if HAS_HAN.search(text := "".join(run.text for run in runs)):
            self._cut(runs, text)
            if QUOTATION_MARK.search(text):
                offsets = [run.start + i * run.literal for run in runs for i in range(len(run.text))]
                self.doubts += self._quotations.read(text, offsets)

    def _cut(self, runs: list[_Run], text: str) -> None:
        index, offset = 0, 0  # of the first run that the next sentence may reach
        for number, match in enumerate(_SENTENCE.finditer(text)):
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
            self.sentences.append(Sentence(0, text[start:end], tuple(pieces), self.editing, not number, self._depth))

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
        self._depth += 1
        yield
        self.split()
        self._depth -= 1
        self._runs = outer


def _are_words(left: str, right: str) -> bool:
    return left[-1:].isascii() and right[0].isascii()
