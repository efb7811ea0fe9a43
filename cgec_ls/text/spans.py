"""Sets of stretches of a text."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable

Span = tuple[int, int]


class Spans:
    """Those that overlap or touch are merged."""

    def __init__(self, spans: Iterable[Span]) -> None:
        self._edges: list[int] = []  # where a span starts and ends, in turn
        for start, end in sorted(spans):
            if self._edges and start <= self._edges[-1]:
                self._edges[-1] = max(self._edges[-1], end)
            elif start < end:
                self._edges += start, end

    def touches(self, offset: int) -> bool:
        return bool(bisect_left(self._edges, offset) % 2 or bisect_right(self._edges, offset) % 2)

    def within(self, start: int, end: int) -> list[Span]:
        """Those that overlap `start:end`, cut to it."""
        first, last = bisect_right(self._edges, start), bisect_left(self._edges, end)
        edges = [start] * (first % 2) + self._edges[first:last] + [end] * (last % 2)
        return list(zip(edges[::2], edges[1::2], strict=False))
