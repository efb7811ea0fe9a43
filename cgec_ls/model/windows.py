"""The stretches of a sentence that the models read."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from typing import NamedTuple

from ..text.edits import Edit

LONGEST = 112  # leaves the chain room to add text within the models' positions
MARGIN = 10  # symbols that are read twice where a cut falls inside a clause
_BREAK = re.compile("[，；：]")


class Window(NamedTuple):
    """The models read `start:end`, and edits count from `first` to `last`."""

    start: int
    end: int
    first: int
    last: int

    def text(self, sentence: str) -> str:
        """A clause that the sentence continues after is shown as finished."""
        text = sentence[self.start : self.end]
        return text[:-1] + "。" if self.end < len(sentence) and _BREAK.match(text[-1]) else text

    def place(self, sentence: str, edit: Edit) -> Edit | None:
        """The edit in the sentence, unless it is another window's or is due to the cut."""
        start, end = edit.start + self.start, edit.end + self.start
        at_cut = (self.end < len(sentence) and end >= self.end) or 0 < self.start == end
        return Edit(start, end, edit.replacement) if self.first <= start <= self.last and not at_cut else None


def _breaks(sentence: str) -> list[int]:
    return [0, *(match.end() for match in _BREAK.finditer(sentence, 0, len(sentence) - 1)), len(sentence)]


def windows(sentence: str) -> Iterator[Window]:
    """Each is short enough for the models, and together they cover the sentence."""
    breaks, start, first = _breaks(sentence), 0, 0
    while len(sentence) - start > LONGEST:
        end = breaks[bisect_right(breaks, start + LONGEST) - 1]
        if end > first + MARGIN:
            yield Window(start, end, first, end - 1)
            start = first = end
        else:
            end = start + LONGEST
            yield Window(start, end, first, end - MARGIN - 1)
            start, first = end - 2 * MARGIN, end - MARGIN
    if sentence:
        yield Window(start, len(sentence), first, len(sentence))
