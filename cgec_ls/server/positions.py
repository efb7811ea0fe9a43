"""Between code points and the client's lines and columns."""

from lsprotocol import types

from ..text.lines import Lines

_CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}


def _units(text: str, encoding: str) -> int:
    codec, size = _CODECS[encoding]
    return len(text.encode(codec, "surrogatepass")) // size


def offset_of(text: str, start: int, end: int, column: int, encoding: str) -> int:
    """In the line `start:end`. A column past its end is its end; one inside a character is that character's start."""
    end = min(end, start + column)
    while start < end:
        middle = (start + end + 1) // 2
        units = _units(text[start:middle], encoding)
        start, end, column = (middle, end, column - units) if units <= column else (start, middle - 1, column)
    return start


class Positions:
    def __init__(self, lines: Lines, encoding: str) -> None:
        self._lines, self._encoding = lines, encoding
        self._last = 0, 0  # an offset and its column: many findings on one line cost one pass

    def position(self, offset: int) -> types.Position:
        line, column = self._lines.position(offset)
        known, units = self._last if offset - column <= self._last[0] <= offset else (offset - column, 0)
        self._last = offset, units + _units(self._lines.text[known:offset], self._encoding)
        return types.Position(line, self._last[1])

    def range(self, start: int, end: int) -> types.Range:
        return types.Range(self.position(start), self.position(end))

    def offset(self, position: types.Position) -> int:
        return offset_of(self._lines.text, *self._lines.span(position.line), position.character, self._encoding)

    def span(self, where: types.Range) -> tuple[int, int]:
        start, end = sorted((self.offset(where.start), self.offset(where.end)))
        return start, end
