"""The one edit type, from a model's output to a quick fix."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

ErrorType = Literal["R", "M", "S", "W"]  # redundant, missing, selection, word order


class Edit(NamedTuple):
    """Put `replacement` in place of the code points `start:end`."""

    start: int
    end: int
    replacement: str

    def touches(self, other: "Edit") -> bool:
        return self.start <= other.end and other.start <= self.end

    def trimmed(self, text: str) -> "Edit":
        """Without the characters that it leaves as they are: 因该→应该 becomes 因→应."""
        start, end, new = self
        while start < end and new and text[start] == new[0]:
            start, new = start + 1, new[1:]
        while start < end and new and text[end - 1] == new[-1]:
            end, new = end - 1, new[:-1]
        return Edit(start, end, new)


def apply_edits(text: str, edits: Iterable[Edit]) -> str:
    """The edits must not overlap; their order does not matter."""
    parts: list[str] = []
    done = 0
    for start, end, replacement in sorted(edits):
        parts += text[done:start], replacement
        done = end
    return "".join(parts) + text[done:]
