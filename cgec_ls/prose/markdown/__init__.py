"""Markdown: CommonMark with tables, and what static site generators add to it.

A first parse finds the code. Outside it, what the parser does not know is hidden, and a second parse finds the prose.
"""

import re

from ..builder import Prose, masked
from ..dollars import MATH
from ..elements import hide_elements
from ..html import raw_text, whole_comment
from ..scan import ESCAPE, Scan
from ..sentence import Editing
from ..templates import hide_templates
from . import containers, extensions, jsx
from .events import Event, parse
from .front_matter import read_front_matter

_INLINE = frozenset({"Emphasis", "Strong", "Link", "Image", "SoftBreak", "InlineHtml", "TaskListMarker"})
_ALERT = re.compile(r"[> \t]*+\x03")  # > [!NOTE], once it is hidden
_CODE = "\0"


def read_markdown(prose: Prose, *, is_mdx: bool = False) -> None:
    read_front_matter(prose)
    rewrites = containers.indented(prose) + jsx.unindented(prose.source, is_mdx=is_mdx)
    events, unclosed_from = containers.open_fences(prose, rewrites)
    code = [(event.start, event.end, _CODE) for event in events if event.kind in ("Code", "CodeBlock")]
    source, count = prose.source, len(rewrites)

    def outside_code() -> str:
        return masked(prose.source, code)

    hide_templates(prose, outside_code())
    Scan(prose, outside_code()).run((ESCAPE, whole_comment, raw_text))
    rewrites += containers.colon_fenced(prose, outside_code())
    Scan(prose, outside_code()).run(jsx.MDX if is_mdx else jsx.MARKDOWN)
    hide_elements(prose, extensions.tags_only(outside_code()))
    Scan(prose, outside_code()).run((*MATH, *extensions.PARTS))
    rewrites += containers.around_html(source, events)
    if prose.source != source or len(rewrites) > count:
        events = parse(prose.source, rewrites)
    _read(prose, [event for event in events if event.start < unclosed_from])
    with prose.block(Editing.NEVER):
        _read(prose, [event for event in events if event.start >= unclosed_from])


def read_mdx(prose: Prose) -> None:
    read_markdown(prose, is_mdx=True)


def _read(prose: Prose, events: list[Event]) -> None:
    index = 0
    while index < len(events):
        kind, detail, start, end = events[index]
        index += 1
        if kind in ("Code", "CodeBlock", "Image") or (kind == "Link" and detail in ("Autolink", "Email")):
            first = index
            while index < len(events) and events[index].start < end:
                index += 1
            _read_opaque(prose, events[first - 1], events[first:index])
        elif kind == "Text" and prose.source.startswith("&", start) and end - start > len(detail):
            prose.stand_in(start, end, detail)
        elif kind == "Text":
            while index < len(events) and _continues(end, events[index]):
                end, index = events[index].end, index + 1
            prose.text(start, end)
        elif kind not in _INLINE and (kind != "HardBreak" or prose.source.startswith("\\", start)):
            prose.split()
        # A heading may be linked to, and in [文字] the text is the link's key.
        is_key = kind == "Heading" or (kind in ("Link", "Image") and detail in ("Shortcut", "Collapsed"))
        if is_key or (kind == "BlockQuote" and not _ALERT.match(prose.source, start)):
            prose.doubt(start, end)


def _continues(end: int, event: Event) -> bool:
    """The parser cuts text at each mark that turned out to mean nothing, as in a.org/a_b."""
    return event.kind == "Text" and event.start == end and event.end - end == len(event.detail)


def _read_opaque(prose: Prose, event: Event, inner: list[Event]) -> None:
    if event.kind == "CodeBlock":
        return prose.split()
    prose.object(event.start, event.start + 1 if event.kind == "Image" else event.end)
    if event.kind == "Image":
        with prose.aside():
            _read(prose, inner)
