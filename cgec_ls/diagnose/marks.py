"""The stretch that CGED's annotators would mark for an edit."""

from typing import NamedTuple

from ..text.edits import Edit, ErrorType, apply_edits
from ..text.edits.classify import classify
from ..text.words import words_by_position

_REACH = 8  # symbols on each side that are enough to find the words of an edit
LONGEST_WORD = 2  # the segmenter's longer ones, such as 发生矛盾, are phrases to the annotators


class Mark(NamedTuple):
    """An error of that type in the code points `start:end`. A missing word has an empty span."""

    start: int
    end: int
    type: ErrorType

    def overlaps(self, other: "Mark") -> bool:
        return self[:2] == other[:2] or (self.start < other.end and other.start < self.end)


def mark_of(text: str, edit: Edit) -> Mark:
    """They mark whole words, and call a word with a character too many or too few a wrong choice."""
    start, end, new = edit
    error_type, first = classify(text[start:end], new), max(start - _REACH, 0)
    near = text[first : end + _REACH]
    if error_type == "R":
        words = words_by_position(near)
        left, right = first + words[start - first].start, first + words[end - 1 - first].end
    else:  # 因该 is no word to the segmenter, but its correction is
        words = words_by_position(apply_edits(near, [Edit(start - first, end - first, new)]))
        last = words[start - first + len(new) - 1]
        left, right = first + words[start - first].start, first + last.end - len(new) + end - start
    if error_type == "W":
        return Mark(start, end, "S" if words[start - first] == last else "W")  # 同共 → 共同
    if (left, right) == (start, end) or right - left > LONGEST_WORD:
        return Mark(start, end, error_type)
    return Mark(left, right, "S")
