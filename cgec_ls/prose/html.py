"""HTML, and templates of it."""

import html
import re

from .builder import Mark, Prose
from .dollars import MATH
from .elements import hide_elements
from .scan import Match, Scan, hidden, part, skipped
from .templates import hide_templates

_ENTITY = re.compile(r"&(?:#[0-9]{1,8}|#[xX][0-9a-fA-F]{1,8}|[a-zA-Z][a-zA-Z0-9]{1,31})(?:;|(?![=a-zA-Z0-9]))")
# A quoted value may hold anything. One that is followed by a letter was never closed.
TAG = r"""</?[a-zA-Z](?:=\s*+(?:"[^"]*+"|'[^']*+')(?![\w.#]++["'])|[^<>])*+>"""


@part("<!--")
def whole_comment(scan: Scan, opening: Match) -> int:
    """<!-- a -->"""
    if closing := scan.find("-->", opening.start() + 2):
        return scan.hide_comment(opening.start(), closing.end())
    return scan.hide_unclosed(opening.start(), scan.line_end(opening.start()))


@part(r"(?i)<(script|style|textarea|xmp|iframe|noembed|noframes)(?=[\s/>])")
def raw_text(scan: Scan, opening: Match) -> int:
    """<script>a<b</script>, in which a < begins no tag."""
    if closing := scan.find(rf"(?i)</{opening[1]}(?:[\s/][^<>]*+)?>", opening.end()):
        return scan.hide(opening.start(), closing.end(), Mark.SPLIT)
    return scan.hide_unclosed(opening.start(), opening.end())


@part(r"</?[a-zA-Z][^<\n]*+")
def half_typed_tag(scan: Scan, match: Match) -> int:
    """<a href="a, which hides the rest of its line and no more."""
    closing = scan.find(">", match.end())
    scan.prose.doubt(match.start(), closing.end() if closing else len(scan.text))
    return scan.hide(*match.span(), Mark.SPLIT)


declaration = hidden(r"<(?:[!?]|/(?![a-zA-Z]))[^<>]*+>?", Mark.SPLIT)  # <!doctype html>, <?xml version="1.0"?>


def read_html(prose: Prose) -> None:
    hide_templates(prose, prose.source)
    Scan(prose).run((whole_comment, raw_text, skipped(TAG), half_typed_tag, declaration))
    hide_elements(prose, prose.source)
    Scan(prose).run(MATH)
    add_with_entities(prose, 0, len(prose.source))


def add_with_entities(prose: Prose, start: int, end: int) -> None:
    for entity in _ENTITY.finditer(prose.source, start, end):
        if (text := html.unescape(entity[0])) != entity[0]:
            prose.text(start, entity.start())
            prose.stand_in(*entity.span(), text or " ")
            start = entity.end()
    prose.text(start, end)
