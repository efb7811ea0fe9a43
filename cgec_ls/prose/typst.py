"""Typst, whose markup, code and math modes nest in each other."""

import re

from .builder import REST_OF_PARAGRAPH, Prose

_NAME = r"[^\W\d][\w-]*+"
_COMMENT = r"(?P<comment>(?<!:)//[^\n]*+|/\*(?:(?!\*/|/\*).)*+\*/)"
_RAW = rf"(?P<block>```(?:(?!```).)*+```|```{REST_OF_PARAGRAPH})"
_WITHIN_PARAGRAPH = r"(?:[^%s\\\n]|\\.|\n(?![ \t]*\n))*+"
_MATH = rf"\${_WITHIN_PARAGRAPH % '$'}\$|\$[^\n]*+|`[^`\n]*+`?"
_MARKUP = re.compile(
    rf"{_COMMENT}|{_RAW}|(?P<object>{_MATH}|@[\w-]++(?:[.:][\w-]++)*+|https?://[^\s\]，。]++|\\u\{{\w*+\}})"
    r"|(?P<heading>^[ \t]*+=++[ \t])|(?P<split>\n(?=[ \t]*+\n)|^[ \t]*+(?:[-+/]|\d++\.)[ \t]|\\(?=\s))"
    r"|(?P<escape>\\.)|(?P<gap>[*_~]|<[\w.:-]++>)|(?P<code>#(?=[\w({\[\"]))|(?P<open>\[)|(?P<close>\])|(?P<line>\n)",
    re.DOTALL | re.MULTILINE,
)
_CODE = re.compile(
    rf"{_COMMENT}|{_RAW}|\"{_WITHIN_PARAGRAPH % chr(34)}\"?|{_MATH}"
    r"|(?P<content>\[)|(?P<open>[({])|(?P<close>[)}\]])|(?P<end>[;\n])",
    re.DOTALL,
)
_STATEMENT = re.compile(r"(?:let|set|show|import|include|if|for|while|context|return)\b")
_PATH = re.compile(rf"\.?{_NAME}|\d[\w.%]*+|\"[^\"\n]*+\"")
_NEW_PARAGRAPH = re.compile(r"\n[ \t]*+\n(?=[^\x00-\x7f])")
_STYLES = frozenset("strong emph underline overline strike highlight text link smallcaps box".split())
_SILENT = frozenset("footnote cite label h v".split())


def read_typst(prose: Prose) -> None:
    at = 0
    while at < len(prose.source):
        at = _markup(prose, at, nested=False)


def _markup(prose: Prose, at: int, *, nested: bool) -> int:
    """Reads up to the bracket that closes a content block, and returns the offset after it."""
    source, brackets, in_heading = prose.source, 0, False
    while match := _MARKUP.search(source, at):
        kind = match.lastgroup
        prose.text(at, match.end() if kind == "line" else match.start())
        at = match.end()
        if kind == "comment":
            prose.comments.append(match.span())
        elif kind == "object":
            prose.object(*match.span())
        elif kind == "escape":
            prose.stand_in(*match.span(), match[0][1])
        elif kind == "code":
            at = _expression(prose, at)
        elif kind == "close" and nested and not brackets:
            return at
        elif kind in ("open", "close"):
            brackets = max(brackets + (1 if kind == "open" else -1), 0)
            prose.stand_in(*match.span(), match[0])
        elif kind in ("heading", "split", "block") or (kind == "line" and in_heading):
            in_heading = kind == "heading"
            prose.split()
    prose.text(at, len(source))
    return len(source)


def _expression(prose: Prose, at: int) -> int:
    """What follows a #."""
    source, start = prose.source, at - 1
    if _STATEMENT.match(source, at):
        prose.split()
        return _code(prose, at, is_statement=True)
    path = _PATH.match(source, at)
    name, shown = path[0] if path else "", False
    while True:
        if (path := _PATH.match(source, at)) and (at == start + 1 or source[at] == "."):
            at = path.end()
        elif source.startswith(("(", "{") if at == start + 1 else "(", at):
            at = _code(prose, at + 1, is_statement=False)
        elif source.startswith("[", at) and (name in _STYLES or not name):
            at, shown = _markup(prose, at + 1, nested=True), True
        elif source.startswith("[", at):
            with prose.aside():
                at = _markup(prose, at + 1, nested=True)
        else:
            break
    if not shown and name not in _SILENT:
        prose.object(start, at)
    return at + source.startswith(";", at)


def _code(prose: Prose, at: int, *, is_statement: bool) -> int:
    """Skips code up to its closing bracket or the statement's end; content blocks in it are prose."""
    source, depth = prose.source, 0
    while match := _CODE.search(source, at):
        at = match.end()
        if match.lastgroup == "comment":
            prose.comments.append(match.span())
        elif match.lastgroup == "content":
            with prose.aside():
                at = _markup(prose, at, nested=True)
        elif match.lastgroup == "open":
            depth += 1
        elif match.lastgroup == "close" and (depth := depth - 1) < 0:
            return match.start() if is_statement else at
        elif match.lastgroup == "end" and is_statement and not depth:
            return at
        elif _NEW_PARAGRAPH.match(source, match.start()):
            return at  # unindented Chinese after a blank line: a bracket is still to be typed
    return len(source)
