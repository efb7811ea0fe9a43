"""What each HTML element means for the text in it."""

import re
from html.parser import HTMLParser

from .builder import Mark, Mask, Prose
from .scan import Tag, paired

_HIDDEN = {
    **dict.fromkeys("code kbd samp var tt math svg".split(), Mark.OBJECT),
    **dict.fromkeys("rt rp sup sub".split(), Mark.GAP),
    **dict.fromkeys("pre listing plaintext codeblock".split(), Mark.SPLIT),
}
_INLINE = frozenset(
    "a abbr b bdi bdo big cite data del dfn em font i ins mark nobr q rb ruby s small span strike strong time u "
    "wbr".split()
)
_HEADINGS = frozenset("h1 h2 h3 h4 h5 h6 title".split())
# All others are headings, quotations, or components that may do anything with their text.
_PROSE = (_INLINE - {"q", "cite"}) | frozenset(
    "html head body main header footer nav section article aside div p center address hgroup figure figcaption "
    "ul ol li dl dt dd menu table caption thead tbody tfoot tr th td form fieldset legend label button select "
    "optgroup option details summary dialog noscript picture video audio canvas object "
    "tabs tabitem admonition".split()  # those of Docusaurus
)
_CODE_CLASS = re.compile("code|highlight|hljs|language-|mermaid|math|katex|notranslate")


class _Markup(HTMLParser):
    """Gathers the tags. The parser tells where each thing starts, and so where the last ended."""

    def __init__(self, text: str) -> None:
        super().__init__()
        self.masks: list[Mask] = []
        self.tags: list[Tag] = []
        self.marked_as_code: set[int] = set()
        self._lines = [0, *(match.end() for match in re.finditer("\n", text))]
        self._pending: tuple[int, Mark | None, str] = 0, None, ""
        self.feed(text.replace("&", " "))
        self.close()
        self._finish(len(text))

    def _finish(self, end: int) -> None:
        start, mark, name = self._pending
        if mark:
            self.masks.append((start, end, mark))
        if name:
            self.tags.append(Tag(name.lstrip("/"), start, end, closes=name[0] == "/"))

    def _begin(self, mark: Mark | None, name: str = "") -> int:
        line, column = self.getpos()
        self._finish(start := self._lines[line - 1] + column)
        self._pending = start, mark, name
        return start

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        start, given = self._begin(_mark_of(tag), tag), dict(attrs)
        if given.get("translate") == "no" or "v-pre" in given or _CODE_CLASS.search(given.get("class") or ""):
            self.marked_as_code.add(start)

    def handle_startendtag(self, tag: str, attrs: object) -> None:
        self._begin(_mark_of(tag))

    def handle_endtag(self, tag: str) -> None:
        self._begin(_mark_of(tag), f"/{tag}")

    def handle_data(self, data: str) -> None:
        self._begin(None)


def _mark_of(name: str) -> Mark:
    return Mark.GAP if name in _INLINE else Mark.OBJECT if name == "img" else _HIDDEN.get(name, Mark.SPLIT)


def hide_elements(prose: Prose, text: str) -> None:
    """In `text`, each < must begin a whole tag: Python's parser is slow on the rest, and its releases differ."""
    if "<" not in text:
        return
    markup = _Markup(text)
    for opening, closing in paired(markup.tags):
        name, start = opening.name, opening.start
        if closing and name in _HIDDEN:
            markup.masks.append((start, closing.end, _HIDDEN[name]))
        elif name in ("rt", "rp"):  # their end tags may be left out
            markup.masks.append((start, max(text.find("<", opening.end), start), Mark.GAP))
        elif closing and (name not in _PROSE or start in markup.marked_as_code):
            prose.doubt(start, closing.end)
        elif not closing and (name in _HIDDEN or name in _HEADINGS or name in ("q", "blockquote")):
            prose.doubt(start, len(text))
    prose.hide(markup.masks)
