"""How often teachers and editors made each edit in the training pairs."""

import json
import lzma
from itertools import islice
from pathlib import Path

from ...text.edits import Edit

LONGEST_HABIT = 4


def contexts(text: str, start: int, end: int) -> tuple[str, str, str]:
    """The keys of a stretch: alone, after its left neighbour, and before its right one."""
    old, before, after = text[start:end], text[start - 1 : start] or "^", text[end : end + 1] or "$"
    return old, f"{before}\t{old}\t", f"\t{old}\t{after}"


class Habits:
    def __init__(self, path: Path) -> None:
        self._table: dict[str, tuple[int, dict[str, int]]] = json.loads(lzma.decompress(path.read_bytes()))

    def usual(self, old: str, most: int) -> list[str]:
        """The commonest corrections of `old`."""
        return list(islice(self._table.get(old, (0, {}))[1], most))

    def counts(self, text: str, edit: Edit) -> list[tuple[int, int]]:
        """In each context: the times that this edit was made, and that it could have been."""
        entries = (self._table.get(key, (0, {})) for key in contexts(text, edit.start, edit.end))
        return [(made.get(edit.replacement, 0), seen) for seen, made in entries]
