"""A sentence of prose, and the way back from it to the document."""

import json
import re
import string
from bisect import bisect_right
from enum import Enum, IntEnum, auto
from typing import NamedTuple
from unicodedata import east_asian_width

from ..text.characters import OBJECT, PUNCTUATION, is_han
from ..text.spans import Span

TERMINATORS = "。！？!?"
CLOSERS = "”’」』）)》】"
_MAY_BE_MARKUP = frozenset(string.punctuation + "\t\n\r") - set(".-+")
_NEEDS_ESCAPE = frozenset('"\\\t')
_UNICODE_ESCAPE = re.compile(r"\\u([0-9a-fA-F]{4})")
Key = tuple[str, bool]  # all that the models know of a sentence: its text, and whether it is Traditional


class Editing(IntEnum):
    """How freely the text may be fixed."""

    FREE = 0  # plain text
    BESIDE_MARKUP = 1
    ASCII_EDGES = 2  # Org, whose markup needs an ASCII space or mark beside it
    SAME_WIDTH = 3  # a reStructuredText title or table, drawn to fit its text
    NEVER = 4  # what follows half-typed markup, and may turn out to be code


class Tongue(Enum):
    CHINESE = auto()
    FRAGMENT = auto()  # too few Han characters for the models, as in a date
    FOREIGN = auto()


class Piece(NamedTuple):
    """Between two pieces lies markup or a line end."""

    at: int  # in the sentence's text
    start: int  # in the document, from the sentence's start
    end: int
    literal: bool  # false for an entity or inline code, which the text only stands in for


class Sentence(NamedTuple):
    start: int
    text: str
    pieces: tuple[Piece, ...]
    editing: Editing
    opens_paragraph: bool
    depth: int  # of the footnotes and other asides that it is in
    tongue: Tongue = Tongue.CHINESE
    traditional: bool = False
    doubts: tuple[Span, ...] = ()  # in the document, from the sentence's start: see `Prose.doubt`
    # Where the text is written with escapes, such as \u4ee5: the document's spare characters before each offset.
    padding: tuple[int, ...] = ()

    @property
    def key(self) -> Key:
        return self.text, self.traditional

    @property
    def end(self) -> int:
        return self.start + self.pieces[-1].end

    @property
    def is_finished(self) -> bool:
        return self.text.rstrip(CLOSERS).endswith(tuple(TERMINATORS))

    def _piece(self, at: int) -> Piece:
        return self.pieces[bisect_right(self.pieces, at, key=lambda piece: piece.at) - 1]

    def _start_of(self, at: int) -> int:
        piece = self._piece(at)
        return self.start + piece.start + (self._written_length(piece.at, at) if piece.literal else 0)

    def _end_of(self, at: int) -> int:
        piece = self._piece(at)
        return self.start + (piece.start + self._written_length(piece.at, at + 1) if piece.literal else piece.end)

    def _written_length(self, start: int, end: int) -> int:
        return end - start + (self.padding[end] - self.padding[start] if self.padding else 0)

    def locate(self, start: int, end: int) -> tuple[int, int]:
        """The span in the document. An empty span goes with the character before it."""
        if start < end:
            return self._start_of(start), self._end_of(end - 1)
        offset = self._end_of(start - 1) if start else self._start_of(0)
        return offset, offset

    def is_known_prose(self, start: int, end: int) -> bool:
        """Whether a fix here may be applied unasked. An empty span goes with the character before it."""
        if start == end:
            start, end = max(start - 1, 0), max(start, 1)
        first, last = (offset - self.start for offset in self.locate(start, end))
        return not any(low < last and first < high for low, high in self.doubts)

    def breaks_at(self, at: int, document: str) -> bool:
        """Whether white space or a line end lies before the character at `at`."""
        if not 0 < at < len(self.text):
            return False
        between = document[self._end_of(at - 1) : self._end_of(at)]
        return any(character.isspace() for character in between) or between == "\\n"  # as in a string

    def piece_end(self, at: int) -> int:
        """Where markup or a line end next interrupts the text."""
        piece = self._piece(at)
        if not piece.literal:
            return piece.at + 1
        following = bisect_right(self.pieces, at, key=lambda piece: piece.at)
        return self.pieces[following].at if following < len(self.pieces) else len(self.text)

    def written(self, new: str, document: str) -> str:
        """A replacement as the document would write it: with JSON's escapes, if those stand for all of its Chinese."""
        own = document[self.start : self.end] if self.padding else ""
        if not own.isascii() or not (digits := _UNICODE_ESCAPE.findall(own)):
            return new
        escaped = json.dumps(new)[1:-1]
        if "".join(digits).isupper():
            return _UNICODE_ESCAPE.sub(lambda match: f"\\u{match[1].upper()}", escaped)
        return escaped

    def can_replace(self, start: int, end: int, new: str, document: str) -> bool:
        """Whether the fix leaves markup and line ends as they are, and loses nothing that it does not mean to."""
        at = start if start < end else max(start - 1, 0)
        piece, last, old = self._piece(at), self.piece_end(at), self.text[start:end]
        if not piece.literal or end > last or self.editing == Editing.NEVER:
            return False
        before, after = self.text[max(start - 1, piece.at) : start], self.text[end : min(end + 1, last)]
        if not (before + new + after).strip() and not (self.text[piece.at : start] + self.text[end:last]).strip():
            return False
        if any(map(is_han, old)) and not all(c.isalpha() or c in PUNCTUATION or c in new for c in old):
            return False
        if self.editing == Editing.SAME_WIDTH and _width(old) != _width(new):
            return False
        if self.padding and _NEEDS_ESCAPE.intersection(new):
            return False
        first, stop = self.locate(start, end)
        outside = document[max(first - 1, 0) : first], document[stop : stop + 1]
        beside = zip((self.text[max(start - 1, 0) : start], self.text[end : end + 1]), outside, strict=True)
        touches_name = any(inside == OBJECT and character not in "`$" for inside, character in beside)
        if touches_name and not (old.isalpha() and new.isalpha()):
            return False  # a path or an address is known by what it touches
        if self.editing == Editing.FREE:
            return True
        if outside[0] == "\\" or _MAY_BE_MARKUP.intersection(new).difference(old):
            return False
        edges = (before, (old + after)[:1], (new + after)[:1]), (after, (before + old)[-1:], (before + new)[-1:])
        return all(self._keeps_edge(*edge) for edge in edges)

    def _keeps_edge(self, neighbour: str, old: str, new: str) -> bool:
        """Markup depends on what it touches: `**好**的` is bold, and `**好，**的` is not."""
        if neighbour.isalnum() or not neighbour.isascii() or old == new or (old.isalnum() and new.isalnum()):
            return True
        is_widened = bool(old) and self.editing != Editing.ASCII_EDGES
        return not (new.isascii() or old.isalnum() or new.isalnum()) and (is_widened or not old.isascii())


def _width(text: str) -> int:
    return sum(1 + (east_asian_width(character) in "WF") for character in text)
