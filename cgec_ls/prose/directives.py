"""Comments that turn checking off for a line, a region or a file."""

import math
import re
from bisect import bisect_left, bisect_right

from ..lines import Lines
from .sentence import Sentence

DIRECTIVE = re.compile(r"cgec-ls ?[:：]\s*(disable-next-line|disable-line|disable-file|disable|enable)\b")


class Disabled:
    """The parts of a document that comments have turned off."""

    def __init__(self, text: str, comments: list[tuple[int, int]]) -> None:
        found = [match for start, end in sorted(comments) for match in DIRECTIVE.finditer(text, start, end)]
        lines = Lines(text if found else "")
        spans: list[tuple[float, float]] = []
        since = math.inf
        for directive in found:
            line = lines.position(directive.start())[0]
            match directive[1]:
                case "disable-file":
                    spans.append((0, math.inf))
                case "disable-line":
                    spans.append(lines.span(line))
                case "disable-next-line":
                    line += 1
                    while line < len(lines.starts) and not text[slice(*lines.span(line))].strip():
                        line += 1
                    spans.append(lines.span(line))
                case "disable":
                    since = min(since, directive.start())
                case "enable":
                    spans.append((since, directive.start()))
                    since = math.inf
        self._edges: list[float] = []  # where a span starts and ends, in turn
        for start, end in sorted([*spans, (since, math.inf)]):
            if self._edges and start <= self._edges[-1]:
                self._edges[-1] = max(self._edges[-1], end)
            elif start < end:
                self._edges += start, end

    def covers(self, offset: int) -> bool:
        return bool(bisect_left(self._edges, offset) % 2 or bisect_right(self._edges, offset) % 2)

    def covers_all(self, sentence: Sentence) -> bool:
        edge = bisect_right(self._edges, sentence.start)
        return bool(edge % 2) and sentence.end <= self._edges[edge]
