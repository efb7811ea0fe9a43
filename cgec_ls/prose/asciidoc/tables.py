"""AsciiDoc's tables. A cell holds text, code or blocks, as its own style or that of its column says."""

import re
from collections.abc import Iterator

from ...text.spans import Span
from ..builder import Mark
from ..scan import Scan

_SPAN = r"(?:(?P<columns>\d{0,4})(?:\.\d{1,4})?(?P<operator>[*+]))?"
_ALIGNMENT = r"[<^>]?(?:\.[<^>])?"
_EDGES = {bar: re.compile(rf"(?:(?<!\S){_SPAN}{_ALIGNMENT}(?P<style>[a-z])?)?(?<!\\)[{bar}]") for bar in "|!"}
_COLUMNS = re.compile(r"""\bcols\s*+=\s*+(?:"([^"]*+)"|'([^']*+)'|([^],]*+))""")
_COLUMN = re.compile(rf"\s*+(?:(\d{{1,3}})\*)?{_ALIGNMENT}(?:\d++%?|~)?([a-z])?\s*+")
_OTHER_SYNTAX = re.compile(r"""\b(?:format\s*+=\s*+["']?[cdt]sv|separator\s*+=)""")
_BREAK = re.compile(r"\n[ \t]*+(?=\n)")
_COMMENT = re.compile(r"^//(?!/).*\n?", re.MULTILINE)
_SPACE = re.compile(r"[ \t]*+")
BLOCKS, CODE = "a", "lm"  # styles


def read_cells(scan: Scan, start: int, end: int, bar: str, attributes: str) -> Iterator[Span]:
    """Hides all but the cells' text, and gives the cells that hold blocks."""
    comments = [comment.span() for comment in _COMMENT.finditer(scan.text, start, end)]
    for comment in comments:
        scan.hide_comment(*comment)
    if bar not in _EDGES or _OTHER_SYNTAX.search(attributes):  # a fix could make or remove a separator
        scan.prose.doubt(start, end)
        _split_at(scan, re.compile("[\n\t,:;|]"), start, end)
        return
    commented = {at for comment in comments for at in range(*comment)}
    edges = [edge for edge in _EDGES[bar].finditer(scan.text, start, end) if edge.start() not in commented]
    styles, column = _column_styles(attributes), 0
    # Where cells are merged, it is not worked out which column's style a cell has.
    is_lost = "?" in styles or (any(styles) and any(edge["operator"] == "+" for edge in edges))
    if is_lost:
        scan.prose.doubt(start, end)
    header_end, has_header = _header_end(scan, start, end, attributes), re.search(r"\bheader", attributes)
    scan.prose.doubt(start, edges[0].start() if edges else end)
    for edge, last in zip(edges, [*(edge.start() for edge in edges[1:]), end], strict=False):
        in_header = edge.start() < header_end if header_end else has_header and column < len(styles)
        style = "" if in_header else edge["style"] or ("" if is_lost else styles[column % len(styles)])
        column += int(edge["columns"] or 1)
        first = space.end() if (space := _SPACE.match(scan.text, edge.end(), last)) else edge.end()
        scan.hide(edge.start(), last if style and style in CODE else first, Mark.SPLIT)
        if style == BLOCKS:
            yield first, last
        else:
            _split_at(scan, _BREAK, first, last)


def _split_at(scan: Scan, pattern: re.Pattern[str], start: int, end: int) -> None:
    for match in pattern.finditer(scan.text, start, end):
        scan.hide(*match.span(), Mark.SPLIT)


def _column_styles(attributes: str) -> list[str]:
    """cols="1,2*a" gives "", a and a. The style of a column that is not understood is ?."""
    if not (found := _COLUMNS.search(attributes)):
        return [""]
    styles: list[str] = []
    for written in re.split("[,;]", found[found.lastindex or 0]):
        column = _COLUMN.fullmatch(written)
        styles += [column[2] or ""] * max(int(column[1] or 1), 1) if column else ["?"]
    return styles


def _header_end(scan: Scan, start: int, end: int, attributes: str) -> int | None:
    """A first line that stands alone is a header, in which styles do not count."""
    line_end = scan.line_end(start)
    stands_alone = line_end > start and _BREAK.match(scan.text, line_end, end)
    return line_end if stands_alone and "header" not in attributes else None
