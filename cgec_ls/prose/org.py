"""Org."""

import re

import tree_sitter_org
from tree_sitter import Language, Node

from .builder import REST_OF_PARAGRAPH, Prose
from .syntax import parse, refuse_deep_nesting

_GRAMMAR = Language(tree_sitter_org.language())
# What the grammar lacks, or knows only between spaces; and a block whose end is still to be typed.
_EXTENSIONS = re.compile(
    r"^[ \t]*+\#\+begin_(src|example|export|comment)\b(?:(?!^[ \t]*+\#\+(?:end|begin)_\1).)*+[ \t]*+\#\+end_\w++"
    r"|^[ \t]*+\#\+(?!begin_(?:src|example|export|comment))[^\n]*+|\[\[[^][\n]*+\]"
    rf"|(?P<split>^[ \t]*+\#\+begin_{REST_OF_PARAGRAPH}"
    r"|\\begin\{[^}]*+\}(?:(?!\\end\{|\n[ \t]*\n).)*+(?:\\end\{[^}]*+\})?"
    r"|(?<=[ \t]):(?:[\w@]++:)++[ \t]*+$|(?<= )::(?= )|\\\\$)"
    r"|(?P<object>~[^\s~][^~\n]*+~|=[^\s=][^=\n]*+=|\$\$[^$]++\$\$|\$[^$\n]++\$|\\\((?:(?!\\[()]).)*+\\\)"
    r"|\\\[(?:(?!\\[][]).)*+\\\]|\[\[[^\n]*+)",
    re.DOTALL | re.MULTILINE | re.IGNORECASE,
)
_RUNNING = {"paragraph", "list_item", "table_cell", "heading", "footnote_definition"}
_TRANSPARENT = {"bold", "italic", "underline", "strike_through", "regular_link"}
_SILENT = {"footnote_reference", "link_path", "stars", "todo_keyword", "priority", "checkbox", "tags", "citation"}
_CONTAINERS = {
    "document", "zeroth_section", "section", "list", "org_table", "table_row", "drawer",
    "quote_block", "center_block", "special_block", "verse_block", "ERROR",
}  # fmt: skip


def read_org(prose: Prose) -> None:
    refuse_deep_nesting(prose.source)
    prose.mask(_EXTENSIONS)
    _walk(prose, parse(_GRAMMAR, prose.source + "\n"))


def _walk(prose: Prose, node: Node) -> None:
    span = node.start_byte, min(node.end_byte, len(prose.source))
    if node.type in ("plain_text", "newline"):
        prose.text(span[0], span[1] + prose.source.startswith("\n", span[1]))  # spaces before a line end are its own
    elif node.type == "comment":
        prose.comments.append(span)
    elif node.type in _RUNNING or node.type in _CONTAINERS:
        with prose.block():
            for child in node.named_children:
                _walk(prose, child)
    elif node.type in _TRANSPARENT and any(child.type != "link_path" for child in node.named_children):
        for child in node.named_children:
            _walk(prose, child)
    elif node.type.endswith(("block", "bullet", "line", "keyword")):
        prose.split()
    elif node.type not in _SILENT:
        prose.object(*span)
