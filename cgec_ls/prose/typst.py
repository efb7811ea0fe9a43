"""Typst, whose markup, code and math modes nest in each other."""

import re

from .builder import Prose
from .scan import Match, Scan

_NAME = r"[^\W\d][\w-]*+"
_STRING = r'"(?:[^"\\]|\\.)*+"'
_OPAQUE = r"(?P<opaque>(?<!:)//|/\*|`++|\$)"
_MARKUP = re.compile(
    rf"""{_OPAQUE}
    | (?P<object> @[\w-]++(?:[.:][\w-]++)*+ | https?://[!#-Z\\^-z|~]++ | \\u\{{\w*+\}} )  # @fig, an address, \u{{4e00}}
    | (?P<heading> (?:^|(?<=\[))[ \t]*+=++[ \t] )
    | (?P<split> \n(?=[ \t]*+\n) | ^[ \t]*+(?:[-+/]|\d++\.)[ \t] | \\(?=\s) )  # a paragraph, an item, a line break
    | (?P<escape> \\. )
    | (?P<gap> [*_~] | <[\w.:-]++> )  # emphasis, a label
    | (?P<code> \#(?=[\w({{\["]) )
    | (?P<open> \[ ) | (?P<close> \] ) | (?P<line> \n )""",
    re.DOTALL | re.MULTILINE | re.VERBOSE,
)
_CODE = re.compile(
    rf"""{_OPAQUE} | {_STRING} | (?P<call> (?<![\w-]){_NAME}(?=[(\[]|\.[^\W\d]) )
    | (?P<open> [({{\[] ) | (?P<close> [)}}\]] ) | (?P<end> [;\n] )""",
    re.DOTALL | re.VERBOSE,
)
_IN_MATH = re.compile(rf"(?:{_STRING}|\\.|//[^\n]*+|[^$])*+\$", re.DOTALL)
_COMMENT_EDGE = re.compile(r"/\*|\*/")
_KEYWORD = re.compile(r"(?P<statement>let|set|show|import|include|return)\b|(?P<flow>if|for|while)\b|context\b[ \t]*+")
_ELSE = re.compile(r"[ \t]*+else\b")
_PATH = re.compile(rf"{_NAME}(?:\.{_NAME})*+|\d[\w.%]*+|{_STRING}", re.DOTALL)
_FIELD = re.compile(rf"\.{_NAME}")
_NEW_PARAGRAPH = re.compile(r"\n[ \t]*+\n(?=[^\x00-\x7f])")
# The functions whose content is known to be shown as prose: in its sentence, or apart from it.
_STYLES = frozenset("strong emph underline overline strike highlight text link smallcaps box".split())
_BLOCKS = frozenset(
    "footnote figure figure.caption table table.cell table.header table.footer grid grid.cell list list.item enum "
    "enum.item terms terms.item block align par pad rect columns place stack page".split()
)
_SILENT = frozenset("footnote cite label h v".split())


def read_typst(prose: Prose) -> None:
    _Reader(prose).markup(0, nested=False)


class _Reader:
    """Each method reads from an offset, and returns the offset after what it has read."""

    def __init__(self, prose: Prose) -> None:
        self._prose, self._source, self._scan = prose, prose.source, Scan(prose)
        self._unclosed: set[str] = set()

    def markup(self, at: int, *, nested: bool = True) -> int:
        """Up to the bracket that closes a content block."""
        prose, brackets, heading = self._prose, 0, None
        while match := _MARKUP.search(self._source, at):
            kind = match.lastgroup
            prose.text(at, match.end() if kind == "line" else match.start())
            at = match.end()
            if kind == "opaque":
                at = self._opaque(match)
                if match[0].startswith("```"):
                    prose.split()
                elif match[0][0] != "/":
                    prose.object(match.start(), at)
            elif kind == "object":
                prose.object(*match.span())
            elif kind == "escape":
                prose.stand_in(*match.span(), match[0][1])
            elif kind == "code":
                at = self._embedded(at)
            elif kind == "close" and nested and not brackets:
                break
            elif kind in ("open", "close"):
                brackets = max(brackets + (1 if kind == "open" else -1), 0)
                prose.stand_in(*match.span(), match[0])
            elif kind in ("heading", "split") or (kind == "line" and heading is not None):
                prose.doubt(at if heading is None else heading, at)
                heading = at if kind == "heading" else None
                prose.split()
        else:
            prose.text(at, at := len(self._source))
        prose.doubt(at if heading is None else heading, at)
        return at

    def _opaque(self, opening: Match) -> int:
        """A comment, raw text or math."""
        start, mark = opening.start(), opening[0]
        end = None if mark in self._unclosed else self._closed(mark, opening.end())
        if end is None:
            # The one that is half typed may be an earlier one, which has taken another's opening for its end.
            self._unclosed.add(mark)
            self._prose.doubt(0, len(self._source))
            end = self._scan.paragraph_end(start) if len(mark) > 2 else self._scan.line_end(start)
        if mark[0] == "/":
            self._prose.comments.append((start, end))
        return end

    def _closed(self, mark: str, at: int) -> int | None:
        if mark == "//":
            return self._scan.line_end(at)
        if mark == "/*":  # these nest
            depth = 1
            for edge in _COMMENT_EDGE.finditer(self._source, at):
                if not (depth := depth + (1 if edge[0] == "/*" else -1)):
                    return edge.end()
            return None
        if mark == "``":  # empty raw text
            return at
        closing = _IN_MATH.match(self._source, at) if mark == "$" else self._scan.find(mark, at)
        return closing.end() if closing else None

    def _embedded(self, at: int) -> int:
        """What follows a #."""
        start, keyword = at - 1, _KEYWORD.match(self._source, at)
        if keyword and keyword["statement"]:  # #let a = [文字], up to the line's end
            self._prose.split()
            at = self._code(at, until="end")
            self._prose.doubt(start, at)
            return at
        if keyword and keyword["flow"]:  # #if a [文字] else [文字]
            at = self._code(at, until="block")
            while following := _ELSE.match(self._source, at):
                at = self._code(following.end(), until="block")
        elif keyword:  # #context here().page()
            return self._embedded(keyword.end())
        else:
            name = path[0] if (path := _PATH.match(self._source, at)) else ""
            in_sentence = name in _STYLES or not name
            at = self._call(at, in_sentence=in_sentence)
            if name in _SILENT or (in_sentence and self._source.find("[", start, at) >= 0):
                return at + self._source.startswith(";", at)
        content = self._source.find("[", start, at)
        self._prose.object(start, at if content < 0 else content)
        return at + self._source.startswith(";", at)

    def _call(self, at: int, *, in_sentence: bool) -> int:
        """name.field(arguments)[content], or a bare block."""
        start, path = at, _PATH.match(self._source, at)
        at = path.end() if path else at
        while True:
            if self._source.startswith(("(", "{") if at == start else "(", at):
                at = self._code(at + 1, until="close")
            elif self._source.startswith("[", at):
                at = self.markup(at + 1) if in_sentence else self._content(at + 1)
            elif at > start and (field := _FIELD.match(self._source, at)):
                at = field.end()
            else:
                break
        if path and path[0] not in _STYLES and path[0] not in _BLOCKS:
            self._prose.doubt(start, at)
        return at

    def _content(self, at: int) -> int:
        with self._prose.aside():
            return self.markup(at)

    def _code(self, at: int, *, until: str) -> int:
        """Skips code up to a closing bracket, a statement's end, or the end of a block. Content in it is read."""
        while match := _CODE.search(self._source, at):
            kind, at = match.lastgroup, match.end()
            if kind == "opaque":
                at = self._opaque(match)
            elif kind == "call" and until != "block":
                at = self._call(match.start(), in_sentence=False)
            elif kind == "open":
                at = self._content(at) if match[0] == "[" else self._code(at, until="close")
                if until == "block" and match[0] != "(":
                    return at
            elif kind == "close":
                return at if until == "close" else match.start()
            elif kind == "end" and until != "close":
                return match.start() if match[0] == "\n" else at
            elif _NEW_PARAGRAPH.match(self._source, match.start()):
                self._prose.doubt(at, len(self._source))
                return match.start()  # unindented Chinese after a blank line: a bracket is still to be typed
        return len(self._source)
