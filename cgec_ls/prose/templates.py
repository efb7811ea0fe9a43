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
_PHP = re.compile(
    r"""(?: "(?:[^"\\]|\\.)*+" | '(?:[^'\\]|\\.)*+'  # strings
    | (?://|\#)(?:(?!\?>)[^\n])*+ | /\*(?:(?!\*/).)*+  # comments
    | (?!\?>|<\?). )*+""",
    re.VERBOSE | re.DOTALL,
)
_CLOSES_BLOCK = re.compile(r"[-_\s]*+(?:\}|end|els)")
_OPENS_BLOCK = re.compile(r"^[-_\s]*+(?:if|unless|els)|[{:|][-_\s]*+$|\bdo[-\s]*+$")


@part(r"\{[{%#]|<%")
def template_tag(scan: Scan, opening: Match) -> int | None:
    """{{ name }}, {% if a %}, {{< note >}}, {# a comment #}, <%= name %>"""
    start, kind = opening.start(), opening[0]
    closing = scan.find(_CLOSERS[kind], opening.end())
    if not closing or scan.find(re.escape(kind), opening.end(), closing.start()):
        if kind != "{#":  # {#id} is an attribute in Markdown
            scan.prose.doubt(start, closing.end() if closing else scan.paragraph_end(start))
        return None
    if kind in ("{{", "{#") and scan.paragraph_end(start) < closing.start():  # two stray marks, perhaps
        scan.prose.doubt(start, closing.end())
        return None
    if kind == "{#":
        return scan.hide_comment(start, closing.end())
    if kind == "<%":
        return _program(scan, opening, closing.end())
    return _named(scan, start, closing.end())


def _named(scan: Scan, start: int, end: int) -> int:
    """A tag that may open or close a stretch, which is known by its name."""
    words = _NAME.match(scan.text, start + 2, end)
    name, closes = (words["name"], bool(words["closes"])) if words else ("", False)
    is_logic = scan.text.startswith(("{%", "{{#", "{{^", "{{/"), start)
    is_shortcode = scan.text.startswith(("{{<", "{{%"), start)
    if not (is_logic or is_shortcode) and (name in _GO_BLOCKS or (closes and not name)):
        name, is_logic = "end", True
    if is_logic or (is_shortcode and scan.text[end - 4] != "/"):
        scan.tags.append(Tag(name, start, end, closes))
        if name in _CODE and not closes:
            closer = rf"\{{%[-+\s]*+end_?{name}\b[-+\s]*+%\}}|\{{\{{[<%]\s*+/\s*+{name}\s*+[>%]\}}\}}"
            if closing := scan.find(closer, end):
                return scan.hide(start, closing.end(), Mark.SPLIT)
            scan.prose.doubt(start, len(scan.text))
    has_own_line = scan.text[start - 1 : start] in ("", "\n") and scan.text[end : end + 1] in ("", "\n")
    return scan.hide(start, end, Mark.SPLIT if has_own_line else Mark.GAP if is_logic else Mark.OBJECT)


def _program(scan: Scan, opening: Match, end: int) -> int:
    """<% if (a) { %> … <% } %>, or <?php if ($a): ?> … <?php endif ?>"""
    start, code = opening.start(), scan.prose.source[opening.end() : end - 2]
    if _CLOSES_BLOCK.match(code):
        scan.tags.append(Tag("<%", start, end, closes=True))
    if _OPENS_BLOCK.search(code):
        scan.tags.append(Tag("<%", start, end))
    return scan.hide(start, end, Mark.OBJECT if scan.text[start + 2] == "=" else Mark.GAP)


@part(r"<\?(?:php\b|=|\s)")
def php(scan: Scan, opening: Match) -> int:
    """<?php echo $a; ?>. A ?> in a string does not end it."""
    code = _PHP.match(scan.prose.source, opening.end())
    if code and scan.prose.source.startswith("?>", code.end()):
        return _program(scan, opening, code.end() + 2)
    return scan.hide_unclosed(opening.start(), scan.paragraph_end(opening.start()))


@part(r"\{:(?::\w|(/))")
def kramdown_extension(scan: Scan, match: Match) -> None:
    """{::nomarkdown} … {:/}"""
    scan.tags.append(Tag("{::", *match.span(), closes=bool(match[1])))


def hide_templates(prose: Prose, text: str) -> None:
    """What a template does with the text between two tags is not known."""
    for opening, closing in paired(Scan(prose, text).run((template_tag, php, kramdown_extension)).tags):
        if closing:
            prose.doubt(opening.start, closing.end)
