"""Markdown: CommonMark with tables, front matter, wiki links, math, footnotes and HTML."""

import re

import tree_sitter_markdown
from tree_sitter import Language, Node

from ..errors import CheckError
from . import html
from .builder import HAS_HAN, REST_OF_PARAGRAPH, Prose
from .sentence import Editing
from .syntax import parse, refuse_deep_nesting

MAX_MARKS = 2000  # in one paragraph; the inline grammar slows down on far more
_BLOCK, _INLINE = Language(tree_sitter_markdown.language()), Language(tree_sitter_markdown.inline_language())
# What the grammar lacks. Fences and code spans come first, so that nothing in them is touched.
_EXTENSIONS = re.compile(
    r"^[ \t>]*+(`{3,}+(?![^\n]*`)|~{3,}+).*?(?:^[ \t>]*+\1[`~]*+[ \t]*+$|\Z)|\\[`$]"
    r"|(?<!`)(`{1,9}+)(?:(?!\n\s*\n).){1,2000}?(?<!`)\2(?!`)"
    rf"|(?P<comment>{html.COMMENT}|<!--[^\n]*+|%%[^\n%]*+%%|^\[//\]:[^\n]*+)"
    rf"|(?P<object>!?\[\[[^][\n]*+(?:\]\])?|{html.OBJECTS}|\$\${REST_OF_PARAGRAPH}|(?<!\S)#[^\s#，。！？]++(?!#))"
    rf"|(?P<split>^\[\^[^]\n]++\]:|^[ \t]*+(?::::|!!!|\?\?\?)[^\n]*+|\[![a-z]++\][-+]?|{html.BLOCKS}"
    r"|^(?:import|export) [^\n]*+)"
    rf"|(?P<gap>\[\^[^][\n]++\]|\[@[^][\n]++\]|\{{[#.:][^{{}}\n]*+\}}|==(?=[^\s=])(?<!===)|(?<=[^\s=])==(?!=)|{html.GAPS}"
    r"|(?<=\])\([^()\n]*+$)",
    re.DOTALL | re.MULTILINE | re.IGNORECASE,
)
_MARKS = re.compile(r"[][*_~`<$\\&]")
_OBJECTS = {
    "code_span", "latex_block", "uri_autolink", "email_autolink", "image",
    "shortcut_link", "collapsed_reference_link",  # their text is their key
}  # fmt: skip
_TRANSPARENT = {"emphasis", "strong_emphasis", "strikethrough", "ERROR"}
_SKIPPED = {"indented_code_block", "link_reference_definition", "minus_metadata", "plus_metadata"}
_TAG_NAME = re.compile(r"</?([a-zA-Z0-9]*)")
_BLANK_LINE = re.compile(r"\n[ \t]*\n")


def read_markdown(prose: Prose) -> None:
    refuse_deep_nesting(prose.source)
    prose.mask(_EXTENSIONS)
    _blocks(prose, parse(_BLOCK, prose.source + "\n"), 0)


def _blocks(prose: Prose, node: Node, base: int) -> None:
    start, end = base + node.start_byte, min(base + node.end_byte, len(prose.source))
    if node.type in _SKIPPED or not HAS_HAN.search(prose.source, start, end):
        return
    if node.type in ("inline", "pipe_table_cell"):
        _paragraph(prose, node, base)
    elif node.type == "html_block":
        html.add_html(prose, start, end)
    elif node.type == "fenced_code_block":
        _after_open_fence(prose, node, base)
    else:
        for child in node.named_children:
            _blocks(prose, child, base)


def _after_open_fence(prose: Prose, node: Node, base: int) -> None:
    """While a fence is being typed, what follows its first blank line is checked but not fixed."""
    closed = sum(child.type == "fenced_code_block_delimiter" for child in node.children) > 1
    blank = _BLANK_LINE.search(prose.source, base + node.start_byte, base + node.end_byte)
    if blank and not closed and prose.editing != Editing.NEVER:
        with prose.block(Editing.NEVER):
            _blocks(prose, parse(_BLOCK, prose.source[blank.end() : base + node.end_byte] + "\n"), blank.end())


def _paragraph(prose: Prose, node: Node, base: int) -> None:
    start, end = base + node.start_byte, min(base + node.end_byte, len(prose.source))
    prefixes = [(base + c.start_byte, base + c.end_byte) for c in node.children if c.type == "block_continuation"]
    inline = _Inline(prose, start, prefixes)
    marks = len(_MARKS.findall(prose.source, start, end))
    if marks > MAX_MARKS:
        raise CheckError(f"one of its paragraphs has more than {MAX_MARKS} markup characters")
    if marks:
        inline.add(parse(_INLINE, prose.source[start:end]), 0, end - start)
    else:
        inline.text(0, end - start)
    prose.split()


class _Inline:
    """Offsets count from the paragraph's start. `prefixes` are the > marks and indents inside it."""

    def __init__(self, prose: Prose, base: int, prefixes: list[tuple[int, int]]) -> None:
        self._prose, self._base, self._prefixes = prose, base, prefixes[::-1]

    def text(self, start: int, end: int) -> None:
        start, end = self._base + start, self._base + end
        while self._prefixes and self._prefixes[-1][0] < end:
            prefix_start, prefix_end = self._prefixes.pop()
            self._prose.text(start, prefix_start)
            start = max(start, prefix_end)
        self._prose.text(start, end)

    def add(self, node: Node, start: int, end: int) -> None:
        for child in node.named_children:
            self.text(start, child.start_byte)
            self._markup(child)
            start = child.end_byte
        self.text(start, end)

    def _markup(self, node: Node) -> None:
        prose, start, end = self._prose, self._base + node.start_byte, self._base + node.end_byte
        label = next((c for c in node.named_children if c.type == "link_text"), None)
        if node.type in _OBJECTS:
            prose.object(start, end)
        elif node.type in _TRANSPARENT:
            self.add(node, node.start_byte, node.end_byte)
        elif label:
            self.add(label, label.start_byte, label.end_byte)
        elif node.type == "backslash_escape":
            prose.stand_in(start, end, prose.source[end - 1])
        elif node.type.endswith("_reference"):
            prose.stand_in(start, end, html.unescape(prose.source[start:end]))
        elif (node.type == "html_tag" and not _is_inline_tag(prose.source[start:end])) or (
            node.type == "hard_line_break" and prose.source[start] == "\\"
        ):
            prose.split()


def _is_inline_tag(tag: str) -> bool:
    name = _TAG_NAME.match(tag)
    return bool(name and name[1].lower() in html.INLINE)
