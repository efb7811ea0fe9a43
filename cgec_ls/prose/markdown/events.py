"""What pulldown-cmark finds, placed in the source."""

from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np
import pyromark

from ..builder import Mark
from ..view import Rewrite, View

_OPTIONS = pyromark.Options.ENABLE_TABLES | pyromark.Options.ENABLE_TASKLISTS


class Event(NamedTuple):
    """A piece of text, or the start of an element, with the span of all of it."""

    kind: str
    detail: str  # the text, a link's type, or a fence's info string
    start: int
    end: int


def parse(source: str, rewrites: Iterable[Rewrite]) -> list[Event]:
    for mark in Mark:
        source = source.replace(mark, "x")  # a link's target may hold no control character
    view = View(source, rewrites)
    found = [(event, span) for event, span in pyromark.events_with_range(view.text, options=_OPTIONS) if _counts(event)]
    # The parser counts bytes of UTF-8.
    is_first_byte = np.frombuffer(view.text.encode(), np.uint8) & 0xC0 != 0x80
    characters = np.concatenate([[0], np.cumsum(is_first_byte)])
    spans = view.origins[characters[[offset for _, span in found for offset in (span["start"], span["end"])]]].tolist()
    return [_event(event, *span) for (event, _), *span in zip(found, spans[::2], spans[1::2], strict=True)]


def _counts(event: Any) -> bool:
    """Text that follows a block without starting one is known by that block's end."""
    return "End" not in event or event["End"] in ("CodeBlock", "HtmlBlock") or "Heading" in event["End"]


def _event(event: Any, start: int, end: int) -> Event:
    kind, detail = _named(event)
    if kind == "End":
        return Event(kind, "", end, end)
    if kind == "Start":
        kind, detail = _named(detail)
    if isinstance(detail, dict):
        detail = detail.get("link_type") or detail.get("Fenced")
    return Event(kind, detail if isinstance(detail, str) else "", start, end)


def _named(value: Any) -> tuple[str, Any]:
    """Rust's variants come as a name, or as a name with its content."""
    return (value, None) if isinstance(value, str) else next(iter(value.items()))
