"""reStructuredText."""

import re

import tree_sitter_rst
from tree_sitter import Language, Node

from .builder import HAS_HAN, Prose
from .sentence import Editing
from .syntax import parse, refuse_deep_nesting

_GRAMMAR = Language(tree_sitter_rst.language())
# Chinese writers often leave out the spaces that the grammar needs around inline markup.
_QUOTED = r"(?:[^`\n]|\n(?![ \t]*\n)){1,500}+"
_INLINE = re.compile(
    rf"(?P<object>``(?:(?!``|\n[ \t]*\n).){{1,500}}+``|(?::[\w:.+-]{{1,40}}:)?`{_QUOTED}`_{{0,2}}|``?[^\n]*+"
    r"|(?<!\.\. )\|[^\s|][^|\n]*+(?<! )\|_{0,2}|(?<![\w.])(?!_)\w++(?<=_)(?!:))"
    r"|(?P<gap>(?<!\.\. )\[[^][\s]++\]_|\\ |\*\*?(?=[^\s*])(?<!\*\*\*)|(?<=[^\s*])\*\*?)",
    re.DOTALL,
)
_TABLE = re.compile(r"\+[-=]++\+|=++ ++=")
_CELL = re.compile(r"[^\s|]++(?: [^\s|]++)*+")
_FIELD = re.compile(r"^[ \t]*+:[^:\n]++:(?=\s)", re.MULTILINE)
_PROSE_DIRECTIVES = frozenset(
    "admonition attention caution danger error hint important note tip warning seealso todo topic sidebar "
    "epigraph highlights pull-quote compound rubric versionadded versionchanged deprecated".split()
)
_BODY_ONLY = frozenset("figure only container list-table function class method attribute data glossary".split())
_SKIPPED = {"literal_block", "doctest_block", "target", "substitution_definition", "options", "field_name"}


def read_rst(prose: Prose) -> None:
    refuse_deep_nesting(prose.source)
    prose.mask(_INLINE)
    _walk(prose, parse(_GRAMMAR, prose.source), 0)


def _walk(prose: Prose, node: Node, base: int) -> None:
    start, end = base + node.start_byte, base + node.end_byte
    if node.type == "comment":
        prose.comments.append((start, end))
    elif node.type == "title":
        with prose.block(Editing.SAME_WIDTH):
            prose.text(start, end)
    elif node.type in ("paragraph", "term", "line", "attribution"):
        code = next((child for child in node.named_children if child.type == "literal_block"), None)
        _paragraph(prose, start, base + code.start_byte if code else end)
    elif node.type == "directive":
        _directive(prose, node, base)
    elif node.type not in _SKIPPED:
        for child in node.named_children:
            _walk(prose, child, base)


def _paragraph(prose: Prose, start: int, end: int) -> None:
    """The grammar takes tables, and some field lists, for paragraphs."""
    if _TABLE.match(prose.source, start) or "\n==" in prose.source[start:end]:
        for cell in _CELL.finditer(prose.source, start, end):
            with prose.block(Editing.SAME_WIDTH):
                prose.text(*cell.span())
        return
    for field in _FIELD.finditer(prose.source, start, end):
        prose.text(start, field.start())
        prose.split()
        start = field.end()
    prose.text(start, start + len(prose.source[start:end].rstrip().removesuffix("::")))
    prose.split()


def _directive(prose: Prose, node: Node, base: int) -> None:
    """The grammar leaves a directive's content unparsed."""
    name, body = node.child_by_field_name("name"), node.child_by_field_name("body")
    kind = prose.source[base + name.start_byte : base + name.end_byte].split(":")[-1].lower() if name else ""
    for part in body.named_children if body else ():
        start, end = base + part.start_byte, base + part.end_byte
        if part.type == "arguments" and kind in _PROSE_DIRECTIVES:
            _paragraph(prose, start, end)
        elif part.type == "content" and kind in _PROSE_DIRECTIVES | _BODY_ONLY:
            line = prose.source.rfind("\n", 0, start) + 1
            content = " " * (start - line) + prose.source[start:end]
            if HAS_HAN.search(content) or "cgec-ls" in content:
                _walk(prose, parse(_GRAMMAR, content), line)
