"""The text after a notification's changes, at a cost that does not multiply their number by its length."""

from collections.abc import Iterable
from itertools import pairwise

from lsprotocol import types

from ..text.lines import LINE_END, Lines
from .positions import offset_of


def changed(lines: Lines, changes: Iterable[types.TextDocumentContentChangeEvent], encoding: str) -> str:
    """Each change counts positions in the text that the one before it left."""
    rows = _rows(lines)
    for change in changes:
        if not isinstance(change, types.TextDocumentContentChangePartial):
            rows = _rows(Lines(change.text))
            continue
        (first, start), (last, end) = sorted(
            _place(rows, at, encoding) for at in (change.range.start, change.range.end)
        )
        text = rows[first][:start] + change.text + rows[last][end:]
        if first and text.startswith("\n") and rows[first - 1].endswith("\r"):
            first, text = first - 1, rows[first - 1] + text  # two line ends have become one
        if first == last and not LINE_END.search(change.text):
            rows[first] = text  # a long line is not searched again for each fix in it
        else:
            new = _rows(Lines(text))
            rows[first : last + 1] = new if last + 1 == len(rows) else new[:-1]
    return "".join(rows)


def _rows(lines: Lines) -> list[str]:
    """Each line with its line end. The last has none, and may be empty."""
    return [lines.text[start:end] for start, end in pairwise([*lines.starts, len(lines.text)])]


def _place(rows: list[str], position: types.Position, encoding: str) -> tuple[int, int]:
    if position.line >= len(rows):
        return len(rows) - 1, len(rows[-1])
    row = rows[position.line]
    return position.line, offset_of(row, 0, len(row.rstrip("\r\n")), position.character, encoding)
