"""Comments that turn checking off for a line, a region or a file."""

import re

from ..text.lines import Lines
from ..text.spans import Span, Spans
from .sentence import Sentence

DIRECTIVE = re.compile(r"cgec-ls ?[:：]\s*(disable-next-line|disable-line|disable-file|disable|enable)\b")


class Disabled:
    """The parts of a document that comments have turned off."""

    def __init__(self, text: str, comments: list[Span]) -> None:
        found = [match for start, end in sorted(comments) for match in DIRECTIVE.finditer(text, start, end)]
        lines = Lines(text if found else "")
        spans: list[Span] = []
        since = len(text)
        for directive in found:
            line = lines.position(directive.start())[0]
            match directive[1]:
                case "disable-file":
                    spans.append((0, len(text)))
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
                    since = len(text)
        self._spans = Spans([*spans, (since, len(text))])

    def covers(self, offset: int) -> bool:
        return self._spans.touches(offset)

    def covers_all(self, sentence: Sentence) -> bool:
        return self._spans.within(sentence.start, sentence.end) == [(sentence.start, sentence.end)]
