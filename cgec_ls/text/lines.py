"""Lines as editors count them: only LF, CRLF and CR end one."""

import re
from bisect import bisect_right

LINE_END = re.compile(r"\r\n|\r|\n")


class Lines:
    """Lines and columns count from 0, in code points."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.starts = [0, *(match.end() for match in LINE_END.finditer(text))]

    def position(self, offset: int) -> tuple[int, int]:
        line = bisect_right(self.starts, offset) - 1
        return line, offset - self.starts[line]

    def span(self, line: int) -> tuple[int, int]:
        """Without the line end. A line past the last is empty, at the end of the text."""
        if line + 1 >= len(self.starts):
            return self.starts[line] if line < len(self.starts) else len(self.text), len(self.text)
        start, following = self.starts[line], self.starts[line + 1]
        return start, following - 1 - self.text.endswith("\r\n", start, following)
