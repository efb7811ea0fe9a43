"""Pre-parsing: named parts hide what a parser does not know, or must not see."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from heapq import heapify, heappop, heappush
from typing import NamedTuple

from .builder import Mark, Mask, Prose

Match = re.Match[str]
Read = Callable[["Scan", Match], int | None]
BLANK_LINE = r"\n[ \t]*+\n"
_BRACE = re.compile(r"\\.|[{}]")


class Part(NamedTuple):
    """`read` returns where to go on, or None to leave the match to other parts."""

    pattern: re.Pattern[str]
    read: Read


class Tag(NamedTuple):
    """Opens or closes a stretch, as <b> and </b> do, or {% if %} and {% endif %}."""

    name: str
    start: int
    end: int
    closes: bool = False


class Scan:
    """One pass over `text`, which is the source, or a copy with its code blanked out."""

    def __init__(self, prose: Prose, text: str | None = None) -> None:
        self.prose, self.text = prose, prose.source if text is None else text
        self.tags: list[Tag] = []
        self.masks: list[Mask] = []
        self._found: dict[str, tuple[int, Match | None]] = {}

    def run(self, parts: Sequence[Part]) -> "Scan":
        """The earliest match is read first, and of two at one place, that of the earlier part."""
        matches = (part.pattern.search(self.text) for part in parts)
        upcoming, done = [(match.start(), n, match) for n, match in enumerate(matches) if match], 0
        heapify(upcoming)
        while upcoming:
            start, n, match = heappop(upcoming)
            if start >= done:
                done = parts[n].read(self, match) or done
            if start < len(self.text) and (following := parts[n].pattern.search(self.text, max(done, start + 1))):
                heappush(upcoming, (following.start(), n, following))
        self.prose.hide(self.masks)
        return self

    def hide(self, start: int, end: int, mark: Mark) -> int:
        self.masks.append((start, end, mark))
        return end

    def hide_comment(self, start: int, end: int) -> int:
        self.prose.comments.append((start, end))
        return self.hide(start, end, Mark.GAP)

    def hide_unclosed(self, start: int, end: int) -> int:
        """Code whose end is still to be typed. What follows it is checked, though it may turn out to be code too."""
        self.prose.doubt(start, len(self.text))
        return self.hide(start, end, Mark.SPLIT)

    def find(self, pattern: str, start: int, before: int | None = None) -> Match | None:
        """In the source itself. The answer is kept, so that many openings with no end cost one search."""
        since, match = self._found.get(pattern, (len(self.text) + 1, None))
        if start < since or (match and match.start() < start):
            match = re.compile(pattern, re.MULTILINE).search(self.prose.source, start)
            self._found[pattern] = start, match
        return match if match and (before is None or match.start() < before) else None

    def line_end(self, start: int) -> int:
        return match.start() if (match := self.find("\n", start)) else len(self.text)

    def paragraph_end(self, start: int) -> int:
        return match.start() if (match := self.find(BLANK_LINE, start)) else len(self.text)

    @cached_property
    def brace_ends(self) -> dict[int, int]:
        """For each { that is closed, the offset after its }."""
        braces = (Tag("", *m.span(), closes=m[0] == "}") for m in _BRACE.finditer(self.text) if len(m[0]) == 1)
        return {opening.start: closing.end for opening, closing in paired(braces) if closing}


def paired(tags: Iterable[Tag]) -> Iterator[tuple[Tag, Tag | None]]:
    """Each opening tag, with the one of its name that closes it."""
    opened: defaultdict[str, list[Tag]] = defaultdict(list)
    for tag in tags:
        if not tag.closes:
            opened[tag.name].append(tag)
        elif opened[tag.name]:
            yield opened[tag.name].pop(), tag
    yield from ((tag, None) for waiting in opened.values() for tag in waiting)


def part(pattern: str) -> Callable[[Read], Part]:
    return lambda read: Part(re.compile(pattern, re.MULTILINE), read)


def hidden(pattern: str, mark: Mark) -> Part:
    return part(pattern)(lambda scan, match: scan.hide(*match.span(), mark))


def comment(pattern: str) -> Part:
    return part(pattern)(lambda scan, match: scan.hide_comment(*match.span()))


def doubted(pattern: str) -> Part:
    return part(pattern)(lambda scan, match: scan.prose.doubt(*match.span()))


def skipped(pattern: str) -> Part:
    """Keeps other parts from matching inside it."""
    return part(pattern)(lambda _, match: match.end())


ESCAPE = skipped(r"\\.")
