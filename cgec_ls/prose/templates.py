"""The tags of Jinja, Liquid, Nunjucks, Hugo, Handlebars, EJS and PHP, in HTML or Markdown."""

import re

from .builder import Mark, Prose
from .scan import Match, Scan, Tag, paired, part

# Between these and their closing tags lies code.
_CODE = frozenset(
    "highlight codeblock code comment mermaid plantuml graphviz chart echarts math katex mathjax latex "
    "javascript stylesheet style schema".split()
)
_CLOSERS = {"{{": r"\}\}\}?", "{%": r"%\}", "{#": r"#\}", "<%": "%>"}
_NAME = re.compile(r"[-+~<%\s]*+(?P<closes>/\s*+|end_?)?[#^]?(?P<name>[\w.-]*+)", re.ASCII)
_GO_BLOCKS = ("if", "range", "with", "block", "define")  # each is closed by {{ end }}


@part(r"\{[{%#]|<%")
def template_tag(scan: Scan, opening: Match) -> int | None:
    """{{ name }}, {% if a %}, {{< note >}}, {# a comment #}, <%= name %>"""
    start, kind = opening.start(), opening[0]
    closing = scan.find(_CLOSERS[kind], opening.end())
    again = scan.find(re.escape(kind), opening.end())
    if not closing or (again and again.end() <= closing.start()):
        if kind != "{#":  # {#id} is an attribute in Markdown
            scan.prose.doubt(start, closing.end() if closing else scan.paragraph_end(start))
        return None
    if kind == "{#":
        return scan.hide_comment(start, closing.end())
    if kind == "<%":
        return scan.hide(start, closing.end(), Mark.OBJECT if scan.text.startswith("<%=", start) else Mark.GAP)
    return _named(scan, start, closing.end())


def _named(scan: Scan, start: int, end: int) -> int:
    """A tag that may open or close a stretch."""
    words = _NAME.match(scan.text, start + 2, end)
    name, closes = (words["name"], bool(words["closes"])) if words else ("", False)
    is_value = scan.text[start + 1] == "{" and scan.text[start + 2] not in "<%#^/"
    if is_value and (name in _GO_BLOCKS or (closes and not name)):
        name, is_value = "end", False
    if name in _CODE and not closes and not is_value:
        closer = rf"\{{%[-+\s]*+end_?{name}\b[-+\s]*+%\}}|\{{\{{[<%]\s*+/\s*+{name}\s*+[>%]\}}\}}"
        if closing := scan.find(closer, end):
            return scan.hide(start, closing.end(), Mark.SPLIT)
        scan.prose.doubt(start, len(scan.text))
    if not is_value and not scan.text.endswith(("/>}}", "/%}}"), start, end):
        scan.tags.append(Tag(name, start, end, closes))
    stands_alone = (
        scan.text[start - 1 : start] in ("", "\n") and not scan.text[end : end + 2].partition("\n")[0].strip()
    )
    return scan.hide(start, end, Mark.SPLIT if stands_alone else Mark.GAP if _is_logic(scan, start) else Mark.OBJECT)


def _is_logic(scan: Scan, start: int) -> bool:
    return scan.text.startswith(("{%", "{{#", "{{/"), start)


@part(r"<\?(?:php\b|=|\s)")
def php(scan: Scan, opening: Match) -> int:
    """<?php echo $a; ?>. A ?> in a string does not end it, and a file may leave the last one out."""
    code = _PHP.match(scan.prose.source, opening.end())
    end = code.end() if code else opening.end()
    if not scan.prose.source.startswith("?>", end):
        return scan.hide_unclosed(opening.start(), scan.paragraph_end(opening.start()))
    return scan.hide(opening.start(), end + 2, Mark.OBJECT if "=" in opening[0] else Mark.GAP)


_PHP = re.compile(
    r"""(?: "(?:[^"\\]|\\.)*+" | '(?:[^'\\]|\\.)*+'  # strings
    | (?://|\#)(?:(?!\?>)[^\n])*+ | /\*(?:(?!\*/).)*+  # comments
    | (?!\?>|<\?). )*+""",
    re.VERBOSE | re.DOTALL,
)


def hide_templates(prose: Prose, text: str) -> None:
    """What a template does with the text between two tags is not known."""
    for opening, closing in paired(Scan(prose, text).run((template_tag, php)).tags):
        if closing:
            prose.doubt(opening.start, closing.end)
