"""Org."""

import re

import numpy as np
import tree_sitter_org
from tree_sitter import Language, Node, Parser

from ..errors import CheckError
from .builder import Mark, Prose
from .dollars import MATH
from .scan import Match, Scan, doubted, hidden, part, skipped

MAX_INDENT = 200  # columns; the grammar's scanner keeps its nesting in a buffer of fixed size
_TOO_DEEP = re.compile(r"^(?:[ \t]*+(?:[-+*]|\d{1,9}[.)])(?=[ \t]))++", re.MULTILINE)
_TITLE = re.compile(r"[ \t]*+#\+(?:title|subtitle|description):", re.IGNORECASE)
_GRAMMAR = Language(tree_sitter_org.language())
_TRANSPARENT = {"bold", "italic", "underline", "strike_through", "regular_link"}
_SILENT = {
    "link_path",
    "fn_label",
    "stars",
    "todo_keyword",
    "comment_keyword",
    "priority",
    "checkbox",
    "tags",
    "citation",
}
_PROSE = {
    "document", "zeroth_section", "section", "heading", "paragraph", "list", "list_item", "org_table", "table_row",
    "table_cell", "footnote_definition", "center_block",
}  # fmt: skip
_DOUBTED = {"quote_block", "verse_block", "special_block", "dynamic_block", "drawer", "caption_keyword", "ERROR"}


@part(r"(?i)^[ \t]*+#\+begin_(src|example|export|comment)\b")
def code_block(scan: Scan, opening: Match) -> int:
    """#+begin_src … #+end_src. Where the end is missing, the grammar would read on to another block's."""
    closing = scan.find(rf"(?i)^[ \t]*+#\+(end|begin)_{opening[1]}\b", opening.end())
    if closing and closing[1].lower() == "end":
        return scan.hide(opening.start(), closing.end(), Mark.SPLIT)
    return scan.hide_unclosed(opening.start(), scan.paragraph_end(opening.start()))


@part(r"(?<![A-Za-z0-9])([~=])(?!\s)((?:(?!\1).)++)(?<!\s)\1(?![A-Za-z0-9])")
def inline_code(scan: Scan, match: Match) -> int | None:
    """用~code~表示, which the grammar knows only between spaces. Not 3~5天, nor a=1，b=2."""
    if re.search("[，。！？]", match[2]):
        scan.prose.doubt(*match.span())
        return None
    return scan.hide(*match.span(), Mark.OBJECT)


_PARTS = (
    code_block,
    doubted(r"(?i)^[ \t]*+#\+results.*+(?:\n.++)*+"),  # a program's output
    skipped(r"^[ \t]*+#\+.*"),
    skipped(r"\[\[[^][\n]*+\](?=[]\[])"),  # a link's target
    hidden(r"\[\[[^][\n]*+$", Mark.OBJECT),  # one that is half typed
    hidden(r"(?<=[ \t]):(?:[\w@]++:)++[ \t]*+$", Mark.SPLIT),  # a heading's :标签:
    hidden(r"(?<= )::(?= )|\\\\$", Mark.SPLIT),  # - 术语 :: 说明, or a line break
    inline_code,
    *MATH,
)


def read_org(prose: Prose) -> None:
    if any(len(match[0].expandtabs(4)) > MAX_INDENT for match in _TOO_DEEP.finditer(prose.source)):
        raise CheckError(f"its lists are nested more than {MAX_INDENT} columns deep")
    Scan(prose).run(_PARTS)
    # Markup is ASCII, so each other character becomes one inert byte, and offsets count code points.
    points = np.frombuffer(f"{prose.source}\n".encode("utf-32-le"), np.uint32)
    inert = np.where((points > 127) | (points < 9), 127, points).astype(np.uint8)
    _walk(prose, Parser(_GRAMMAR).parse(inert.tobytes()).root_node)


def _walk(prose: Prose, node: Node) -> None:
    kind, start, end = node.type, node.start_byte, min(node.end_byte, len(prose.source))
    if kind in ("plain_text", "newline"):
        prose.text(start, end + prose.source.startswith("\n", end))  # spaces before a line end are its own
    elif kind == "comment":
        prose.comments.append((start, end))
    elif kind in _PROSE or kind in _DOUBTED:
        if kind == "heading" or kind in _DOUBTED:
            line_end = prose.source.find("\n", start, end) if kind == "heading" else -1
            prose.doubt(start, end if line_end < 0 else line_end)
        with prose.block():
            _children(prose, node)
    elif kind == "footnote_reference":  # [fn::脚注]
        with prose.aside():
            _children(prose, node)
    elif kind in ("special_keyword", "keyword"):
        _keyword(prose, start, end)
    elif kind in _TRANSPARENT and any(child.type != "link_path" for child in node.named_children):
        _children(prose, node)
    elif kind in _SILENT:
        pass
    elif kind.endswith(("block", "bullet", "line", "keyword", "name")):
        prose.split()
    else:
        prose.object(start, end)


def _children(prose: Prose, node: Node) -> None:
    for child in node.named_children:
        _walk(prose, child)


def _keyword(prose: Prose, start: int, end: int) -> None:
    with prose.block():
        if title := _TITLE.match(prose.source, start, end):
            prose.doubt(start, end)
            prose.text(title.end(), end)
