"""MDX's JavaScript. Docusaurus allows it in .md files too."""

import re

from ..builder import Mark
from ..scan import ESCAPE, Match, Scan, part
from ..view import Rewrite

_TABS = re.compile(r"^<Tabs\b(?:(?!^</?Tabs\b).)*+^</Tabs>", re.MULTILINE | re.DOTALL)
_INDENT = re.compile(r"^[ \t]*+(?:[-*+]|\d++\.)[ \t]++(?=```|~~~)|^[ \t]++", re.MULTILINE)
_MODULE = (
    r"""^(?:import\s++(?:["']|(?:type\s++)?[\w$*, ]{0,100}?(?:\{[^{}]*+\}\s*+)?from\s*+["'])"""
    r"|export\s++(?:const|let|var|default|function|async|class|[{*]))"
)
_STRING_OR_BRACKET = re.compile(r""""(?:[^"\\\n]|\\.)*+"|'(?:[^'\\\n]|\\.)*+'|`[^`]*+`|[][(){}]|\n[ \t]*+\n""")
_ATTRIBUTES = re.compile(r"\{\s*+(?:[#.:]|[A-Za-z][\w-]*+=)")


def unindented(source: str, *, is_mdx: bool) -> list[Rewrite]:
    """MDX has no indented code, so that a component's children can be indented."""
    spans = [(0, len(source))] if is_mdx else [match.span() for match in _TABS.finditer(source)]
    return [(*indent.span(), "") for span in spans for indent in _INDENT.finditer(source, *span)]


@part(_MODULE)
def module(scan: Scan, opening: Match) -> int:
    """export const a = {…}, up to a blank line outside its brackets."""
    start, depth = opening.start(), 0
    following = scan.find(_MODULE, opening.end())
    limit = following.start() - 1 if following else len(scan.text)
    for token in _STRING_OR_BRACKET.finditer(scan.prose.source, start, limit):
        depth += (token[0] in "[({") - (token[0] in "])}")
        if token[0].isspace() and depth <= 0:
            return scan.hide(start, token.start(), Mark.SPLIT)
    if depth > 0:
        return scan.hide_unclosed(start, min(scan.paragraph_end(start), limit))
    return scan.hide(start, limit, Mark.SPLIT)


@part(r"\{")
def braces(scan: Scan, opening: Match) -> int | None:
    """{/* a comment */}, a={b} in a tag, or attributes such as {#id .class}. Any others may be code."""
    start = opening.start()
    if not (end := scan.brace_ends.get(start)):
        return None
    if scan.text.startswith("{/*", start):
        return scan.hide_comment(start, end)
    is_attributes = _ATTRIBUTES.match(scan.text, start) and end <= scan.line_end(start)
    if is_attributes or scan.text[start - 1 : start] == "=" or scan.text.startswith("{...", start):
        return scan.hide(start, end, Mark.GAP)
    scan.prose.doubt(start, end)
    return None


@part(r"\{")
def expression(scan: Scan, opening: Match) -> int | None:
    """{props.name}"""
    end = scan.brace_ends.get(opening.start())
    return scan.hide(opening.start(), end, Mark.OBJECT) if end else None


MARKDOWN = (ESCAPE, module, braces)
MDX = (*MARKDOWN, expression)
