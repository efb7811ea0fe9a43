"""Between code points and the client's lines and columns."""

from lsprotocol import types

from ..lines import Lines

_CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}


class Positions:
    def __init__(self, lines: Lines, encoding: str) -> None:
        self._lines = lines
        self._codec, self._unit = _CODECS[encoding]
        self._last = 0, 0  # an offset and its column: many findings on one line cost one pass

    def _units(self, start: int, end: int) -> int:
        return len(self._lines.text[start:end].encode(self._codec, "surrogatepass")) // self._unit

    def position(self, offset: int) -> types.Position:
        line, column = self._lines.position(offset)
        known, units = self._last if offset - column <= self._last[0] <= offset else (offset - column, 0)
        self._last = offset, units + self._units(known, offset)
        return types.Position(line, self._last[1])

    def range(self, start: int, end: int) -> types.Range:
        return types.Range(self.position(start), self.position(end))

    def offset(self, position: types.Position) -> int:
        """A column past the line's end is its end; one inside a character is its start."""
        low, high = self._lines.span(position.line)
        wanted = position.character
        while low < high:
            middle = (low + high + 1) // 2
            units = self._units(low, middle)
            low, high, wanted = (middle, high, wanted - units) if units <= wanted else (low, middle - 1, wanted)
        return low

    def span(self, where: types.Range) -> tuple[int, int]:
        start, end = sorted((self.offset(where.start), self.offset(where.end)))
        return start, end
