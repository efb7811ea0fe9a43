"""HTML, whole or inside Markdown."""

import html
import re
from html.parser import HTMLParser

from ..lines import Lines
from .builder import Prose

INLINE = frozenset(
    "a abbr b bdi bdo big cite del dfn em font i ins mark q rb ruby s small span strike strong time u wbr".split()
)
_OBJECTS = "code|kbd|samp|var|tt|math|svg"
_TAG = r"""</?[a-zA-Z](?:[^<>"']|"[^"]*+"(?=[\s/>])|'[^']*+'(?=[\s/>]))*+>"""


def _element(names: str) -> str:
    """With all that is in it, up to its end tag; never past a second start tag of its kind."""
    return "|".join(rf"<{name}\b(?:(?!</?{name}\b).)*+</{name}\s*+>" for name in names.split("|"))


def _between(opening: str, closing: str) -> str:
    return f"{opening}(?:(?!{closing}|{opening}).)*+{closing}"


# Markdown hides these too.
COMMENT = _between("<!--", "-->")
OBJECTS = "|".join([
    _element(_OBJECTS), _between(r"\{\{", r"\}\}"), _between(r"\\\(", r"\\\)"), r"\$\$(?:[^$]|\$(?!\$))++\$\$",
])  # fmt: skip
GAPS = _element("rt|rp|sup|sub") + "|" + _between(r"\{%", r"%\}")
BLOCKS = _element("pre|script|style|textarea") + "|" + _between(r"\\\[\s", r"\\\]")
_OPAQUE = re.compile(
    rf"(?P<comment>{COMMENT})|(?P<object>{OBJECTS}|\$[^$<\s][^$<\n]*+\$)|(?P<gap>{GAPS})|(?P<split>{BLOCKS})",
    re.DOTALL | re.IGNORECASE,
)
# What is still half-typed hides the rest of its line, and no more.
_HALF_TYPED = re.compile(
    rf"(?P<split><(?:{_OBJECTS}|pre|script|style|textarea)\b[^\n]*+|<(?:!--|!\[|\?)[^\n]*+"
    rf"|(?!{_TAG})</?[a-zA-Z][^<\n]*+)|{_TAG}",
    re.IGNORECASE,
)
_BAD_REFERENCE = re.compile(r"&#(?![0-9]++[^0-9a-fA-F]|[xX][0-9a-fA-F]++[^0-9a-fA-F])")  # it stops the parser


class _Reader(HTMLParser):
    def __init__(self, prose: Prose, start: int, end: int) -> None:
        super().__init__(convert_charrefs=False)
        self._prose, self._start = prose, start
        self._lines = Lines(prose.source[start:end])

    def _here(self) -> int:
        line, column = self.getpos()
        return self._start + self._lines.starts[line - 1] + column

    def handle_starttag(self, tag: str, attrs: object) -> None:
        if tag == "img":
            self._prose.object(self._here(), self._here() + len(self.get_starttag_text() or ""))
        else:
            self.handle_endtag(tag)

    def handle_endtag(self, tag: str) -> None:
        if tag not in INLINE and tag != "img":
            self._prose.split()

    def handle_data(self, data: str) -> None:
        self._prose.text(self._here(), self._here() + len(data))

    def handle_entityref(self, name: str) -> None:
        self._entity(1 + len(name))

    def handle_charref(self, name: str) -> None:
        self._entity(2 + len(name))

    def _entity(self, length: int) -> None:
        start = self._here()
        end = start + length + self._prose.source.startswith(";", start + length)
        self._prose.stand_in(start, end, unescape(self._prose.source[start:end]))


def unescape(entity: str) -> str:
    return html.unescape(entity[:40]) or " "


def add_html(prose: Prose, start: int, end: int) -> None:
    reader = _Reader(prose, start, end)
    with prose.block():
        reader.feed(_BAD_REFERENCE.sub("  ", _HALF_TYPED.sub(_blank, prose.source[start:end])))
        reader.close()


def _blank(match: re.Match[str]) -> str:
    """A tag of the same length, which ends the sentence."""
    length = len(match[0])
    return match[0] if not match.lastgroup else "<p".ljust(length - 1) + ">" if length > 2 else "  "


def read_html(prose: Prose) -> None:
    prose.mask(_OPAQUE)
    add_html(prose, 0, len(prose.source))
