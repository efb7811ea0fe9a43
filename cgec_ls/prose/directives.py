"""Comments that turn checking off for a line, a region or a file."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ..text.lines import Lines
from ..text.spans import Span, Spans
from .sentence import Sentence

DIRECTIVE = re.compile(r"cgec-ls ?[:：]\s*(disable-next-line|disable-line|disable-file|disable|enable)\b")


class Directive(NamedTuple):
    """The span is the line that it turns off, or else where it stands."""

    start: int
    end: int
    name: str

    @property
    def is_for_a_line(self) -> bool:
        return self.name.endswith("-line")


def find_directives(text: str, comments: Iterable[Span]) -> Iterator[Directive]:
    found = [match for start, end in comments for match in DIRECTIVE.finditer(text, start, end)]
    lines = Lines(text if found else "")
    for match in found:
        directive, line = Directive(*match.span(), match[1]), lines.position(match.start())[0]
        if directive.name == "disable-next-line":
            line += 1
            while line < len(lines.starts) and not text[slice(*lines.span(line))].strip():
                line += 1
        yield Directive(*lines.span(line), directive.name) if directive.is_for_a_line else directive


class Disabled:
    """The parts of a document that comments have turned off."""

    def __init__(self, length: int, directives: Iterable[Directive]) -> None:
        spans: list[Span] = []
        since = length
        for start, end, name in sorted(directives):
            match name:
                case "disable-file":
                    spans.append((0, length))
                case "disable":
                    since = min(since, start)
                case "enable":
                    spans.append((since, start))
                    since = length
                case _:
                    spans.append((start, end))
        self._spans = Spans([*spans, (since, length)])

    def covers(self, offset: int) -> bool:
        return self._spans.touches(offset)

    def covers_all(self, sentence: Sentence) -> bool:
        return self._spans.within(sentence.start, sentence.end) == [(sentence.start, sentence.end)]
