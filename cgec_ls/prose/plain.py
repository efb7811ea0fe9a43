"""Plain text, commit messages and subtitles: prose whose line ends may or may not end a sentence."""

import re
from collections.abc import Iterable
from itertools import groupby

from ..text.spans import Span
from ..text.words import words_by_position
from .builder import HAS_HAN, Mark, Prose
from .scan import Match, Scan, comment, doubted, hidden, part
from .sentence import TERMINATORS, Editing

WIDEST_WRAP = 130  # columns; a longer line is a paragraph
FULL_LINE = 0.8  # of its neighbours' width
_LINE = re.compile(r"^.*$", re.MULTILINE)
_ITEM = re.compile(
    r"[ \t\u3000]*+(?:[-*+•·●○■◆※]\s*+|#++\s++|\d{1,3}+[.、．)）](?!\d)\s*+"
    r"|[一二三四五六七八九十]++、|[（(]\w{1,3}[)）]|[①-⑳])"
)
_QUOTE = re.compile(r"[ \t>]*+")
_ENDS = re.compile(f"[{TERMINATORS}]")
BACKTICKS = hidden(r"``[^\n]{1,500}?``|(?<!`)`[^`\n]{1,500}+`", Mark.OBJECT)
_DIRECTIVE = comment(r"cgec-ls ?[:：].*")
_FENCE = r"^[ \t]*+(```|~~~)(?s:.*?)(?:^[ \t]*+\1|\Z)"
_QUOTED_MAIL = doubted(r"^[ \t]*+>.*")
_PLAIN = (_DIRECTIVE, BACKTICKS, _QUOTED_MAIL)
_HEADING = doubted(r"^#.*|^.++\n(?:={3}|-{3})")  # as in Markdown that is saved as plain text


@part(_FENCE)
def fence(scan: Scan, match: Match) -> int:
    """In plain text, ~~~ may only be a rule between two parts."""
    scan.prose.doubt(*match.span())
    return match.end()


_COMMIT = (
    hidden(r"^# -+ >8 -+ *$(?s:.*)", Mark.SPLIT),  # the diff under the scissors
    hidden(r"(?a)^(?:[A-Z]\w*+(?:-\w++)++|Fixes|Closes|Refs): .*", Mark.SPLIT),  # Signed-off-by: …
    hidden(r"(?a)\A\w++(?:\([^)\n]*+\))?!?: ", Mark.SPLIT),  # fix(scope):
    hidden(rf"{_FENCE}|^(?: {{4}}|\t).*", Mark.SPLIT),
    comment("^#.*"),
    BACKTICKS,
    _QUOTED_MAIL,
)
_SUBTITLES = (
    hidden(r"^(?:\d++[ \t]*+\n)?[\d:,. ]++-->.*", Mark.SPLIT),  # a cue's number and times
    hidden(r"^-[ \t]*+", Mark.SPLIT),  # another speaker
    hidden(r"</?[a-zA-Z][^<>\n]*+>|\{\\[^{}\n]*+\}", Mark.GAP),  # <i>, {\an8}
    _DIRECTIVE,
    BACKTICKS,
)


def _width(line: str) -> int:
    return 2 * len(line) - len(line.encode("ascii", "ignore"))


def _splits_a_word(line: str, following: str) -> bool:
    tail = line[-6:]
    return words_by_position(tail + following[:6])[len(tail)].start < len(tail)


def _wraps(lines: list[str]) -> list[bool]:
    """For each line of a paragraph: whether its sentence runs on into the next line."""
    widths, wraps = [_width(line.rstrip()) for line in lines], [False] * len(lines)
    for i in reversed(range(len(lines) - 1)):
        line, following = lines[i].strip(), lines[i + 1].strip()
        opens = _ITEM.match(lines[i + 1]) or lines[i + 1].startswith("\u3000")
        # The lines of a list or a poem never reach the end of a sentence.
        reaches_end = wraps[i + 1] or _ENDS.search(following)
        if opens or not reaches_end or line[-1] in f"{TERMINATORS}：:" or line.startswith("#"):
            continue
        is_full = FULL_LINE * max(widths[max(i - 2, 0) : i + 3]) <= widths[i] <= WIDEST_WRAP
        wraps[i] = is_full or line[-1] in "，、" or _splits_a_word(line, following)
    return wraps


def add_lines(prose: Prose, spans: Iterable[Span]) -> None:
    """Tells a hard wrap from separate lines. An empty span ends a paragraph."""
    source = prose.source
    for has_text, group in groupby(spans, lambda span: bool(source[slice(*span)].strip("\x02\x03").strip())):
        paragraph = list(group) if has_text else []
        lines = [source[start:end] for start, end in paragraph]
        for (start, _), line, wraps in zip(paragraph, lines, _wraps(lines), strict=True):
            marker = _ITEM.match(line)
            prose.text(start + (marker.end() if marker else len(line) - len(line.lstrip())), start + len(line.rstrip()))
            if not wraps:
                prose.split()


def _lines(source: str, start: int = 0) -> Iterable[Span]:
    """Without the > marks of a quoted mail."""
    for line in _LINE.finditer(source, start):
        quote = _QUOTE.match(line[0])
        yield line.start() + (quote.end() if quote and ">" in quote[0] else 0), line.end()


def read_plain(prose: Prose) -> None:
    prose.editing = Editing.FREE
    Scan(prose).run((fence, _HEADING, *_PLAIN))
    add_lines(prose, _lines(prose.source))


def read_unknown(prose: Prose) -> None:
    """It may be data or code."""
    prose.doubt(0, len(prose.source))
    read_plain(prose)


def read_paragraphs(prose: Prose) -> None:
    """Each line is a paragraph, as in a word processor."""
    prose.editing = Editing.FREE
    Scan(prose).run(_PLAIN)
    for span in _lines(prose.source):
        add_lines(prose, [span])


def read_commit(prose: Prose) -> None:
    body = prose.source.find("\n") + 1 or len(prose.source) + 1
    Scan(prose).run(_COMMIT)
    add_lines(prose, [(0, body - 1), (0, 0), *_lines(prose.source, body)])


def read_subtitles(prose: Prose) -> None:
    Scan(prose).run(_SUBTITLES)
    for line in _LINE.finditer(prose.source):
        if HAS_HAN.search(line[0]):
            prose.text(line.start(), min(line.end() + 1, len(prose.source)))
        else:
            prose.split()  # a cue's number and times, or its translation
