"""Blocks that CommonMark lacks. The parser is shown a list item or a heading in the place of their marks."""

import re

from ..builder import Mark, Mask, Prose
from ..scan import BLANK_LINE, Tag, paired
from ..view import Rewrite
from .events import Event, parse

DEEPEST = 8  # directives inside one another
ITEM, HEADING = "-   ", "# "
_BLANK = re.compile(BLANK_LINE)
_PREFIX = r"^[ \t>]*+"
_WORDS = r"(?:[A-Za-z][A-Za-z0-9_-]*+(?:[ \t]++|$))*+"
# MkDocs: !!! note "标题", ??? tip, === "页"
_ADMONITION = re.compile(
    rf"""{_PREFIX}(?:[-*+][ ]++|\d++\.[ ]++)?
    (?P<marks>(?:!!!|\?\?\?\+?|===[!+]*+(?=[ ]++"))[ ]?{_WORDS}"?)(?:.*(?P<quote>"))?""",
    re.MULTILINE | re.VERBOSE,
)
_DEFINITION = re.compile(rf"{_PREFIX}(\[\^[^][\n]++\]:|:(?=[ \t]))[ \t]*+(.?)", re.MULTILINE)  # [^1]: 脚注, : 定义
_FENCE = re.compile(rf"({_PREFIX})(?:`{{3,}}+(?!.*`)|~{{3,}}+)", re.MULTILINE)
# MyST: {note} 标题, and its options
_DIRECTIVE = re.compile(
    r"[`~:]{3,}+[ \t]*+\{(?P<name>[\w:-]++)\}(?P<title>.*+)(?P<options>(?:\n[ \t>]*+:[\w-]++:.*+)*+)"
)
# VitePress and Docusaurus: ::: tip 标题, :::note[标题]. Pandoc: ::: {.callout-note}. MkDocs: /// note | 标题
_COLONS = re.compile(
    rf"{_PREFIX}(?P<marks>(?P<fence>:{{3,}}+|/{{3,}}+)[ \t]*+(?:\{{[.#]?)?"
    r"(?P<name>[A-Za-z][\w:-]*+)?[ \t|]*+)(?P<rest>.*+)",
    re.MULTILINE | re.ASCII,
)
_PROSE = frozenset(
    "admonition attention caution danger error hint important info note tip warning success seealso todo details "
    "topic sidebar margin dropdown toggle card grid grid-item grid-item-card tabs tab tab-set tab-item code-group "
    "figure table list-table container div only caption versionadded versionchanged deprecated callout-note "
    "callout-tip callout-warning callout-important callout-caution".split()
)
_QUOTED = frozenset("epigraph pull-quote quote glossary exercise solution".split())
_UNTITLED = frozenset("figure container div only".split())  # their argument is a path or a class
_CODE = frozenset("code code-block code-cell sourcecode math mermaid graphviz toctree literalinclude eval-rst".split())


def indented(prose: Prose) -> list[Rewrite]:
    """Blocks whose content is indented by four, as a list item's is. Where these lie in code, nothing changes."""
    source, masks, rewrites = prose.source, [], []
    for match in _ADMONITION.finditer(source):
        rewrites.append((*match.span("marks"), ITEM + HEADING))
        masks += [(*match.span(group), Mark.SPLIT) for group in ("marks", "quote") if match[group]]
    for match in _DEFINITION.finditer(source):
        rewrites.append((match.start(1), match.start(2), ITEM if match[2] else ITEM + HEADING))
        masks.append((*match.span(1), Mark.SPLIT))
    # Only a blank line ends a block of HTML, but generators read a fence right after </summary> as code.
    rewrites += [(match.start(), match.start(), f"{match[1]}\n") for match in _FENCE.finditer(source)]
    if source.startswith(Mark.SPLIT):  # front matter
        rewrites.append((0, len(source) - len(source.lstrip(Mark.SPLIT)), HEADING))
    prose.hide(masks)
    return rewrites


def open_fences(prose: Prose, rewrites: list[Rewrite]) -> tuple[list[Event], int]:
    """Adds rewrites for the fences that hold prose. Gives the parse, and the offset after a half-typed fence."""
    unclosed_from = len(prose.source) + 1
    for _ in range(DEEPEST):
        events, count = parse(prose.source, rewrites), len(rewrites)
        masks: list[Mask] = []
        for block, content_end in _fences(events):
            closing = _FENCE.search(prose.source, prose.source.rfind("\n", 0, content_end) + 1, block.end)
            closing = closing if closing and closing.end() > content_end else None
            directive = _DIRECTIVE.match(prose.source, block.start)
            if directive and directive["name"] in _PROSE | _QUOTED:
                _open_directive(directive, rewrites, masks)
                rewrites += [(closing.end(1), closing.end(), HEADING)] if closing else []
                if directive["name"] in _QUOTED:
                    prose.doubt(block.start, block.end)
            elif not closing and block.end == len(prose.source) and (blank := _BLANK.search(prose.source, block.start)):
                rewrites.append((block.start, blank.start(), HEADING))
                unclosed_from = min(unclosed_from, blank.end())
        prose.hide(masks)
        if len(rewrites) == count:
            break
    return events, unclosed_from


def _fences(events: list[Event]) -> list[tuple[Event, int]]:
    """Each fenced block, with the end of its content."""
    fences = []
    for index, event in enumerate(events):
        if event.kind == "CodeBlock" and event.detail != "Indented":
            while events[index + 1].kind == "Text":
                index += 1
            fences.append((event, events[index].end if events[index].kind == "Text" else event.start))
    return fences


def _open_directive(directive: re.Match[str], rewrites: list[Rewrite], masks: list[Mask]) -> None:
    title = directive.end("title") if directive["name"] in _UNTITLED else directive.start("title")
    rewrites.append((directive.start(), title, HEADING))
    masks += (directive.start(), title, Mark.SPLIT), (*directive.span("options"), Mark.SPLIT)


def colon_fenced(prose: Prose, text: str) -> list[Rewrite]:
    """A container that is not known to hold prose may hold a demo's source, or anything else."""
    rewrites: list[Rewrite] = []
    masks: list[Mask] = []
    tags, names = [], {}
    for match in _COLONS.finditer(text):
        start, rest = match.start("marks"), match["rest"].strip()
        if directive := _DIRECTIVE.match(text, start):
            _open_directive(directive, rewrites, masks)
        else:
            has_attributes = "{" in match["marks"]
            rewrites.append((start, match.end() if has_attributes else match.end("marks"), HEADING))
            masks.append((start, rewrites[-1][1], Mark.SPLIT))
        tags.append(Tag(match["fence"][0], start, match.end(), closes=not (match["name"] or rest)))
        names[start] = match["name"]
    for opening, closing in paired(tags):
        if closing and names[opening.start] in _CODE:
            masks.append((opening.start, closing.start - 1, Mark.SPLIT))
        elif names[opening.start] not in _PROSE:
            prose.doubt(opening.start, closing.end if closing else len(text))
    prose.hide(masks)
    return rewrites


def around_html(source: str, events: list[Event]) -> list[Rewrite]:
    """With its tags hidden, a block of HTML is read as Markdown. Empty headings keep it from joining its neighbours."""
    rewrites: list[Rewrite] = []
    for _, _, start, end in (event for event in events if event.kind == "HtmlBlock"):
        margin = re.sub("[^>\t]", " ", source[source.rfind("\n", 0, start) + 1 : start])
        rewrites.append((start, start, f"{HEADING}\n{margin}"))
        if source[end - 1] == "\n":
            rewrites.append((end - 1, end - 1, f"\n{margin}{HEADING}"))
    return rewrites
