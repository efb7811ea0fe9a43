"""The comments and docstrings of source code."""

import re
from collections.abc import Iterator
from typing import Any

from pygments.lexers import get_lexer_by_name
from pygments.token import Comment, Error, Punctuation, String

from ..text.spans import Span
from .builder import HAS_HAN, Mark, Prose, is_worth_reading
from .plain import BACKTICKS, add_lines
from .scan import Scan, doubted, hidden

_NOT_COMMENTS = (Comment.Preproc, Comment.PreprocFile, Comment.Hashbang)
_MARGIN = re.compile(
    r"""[ \t]*+(?:[rRuU]?(?:\"\"\"|''')|/[/*]++!?<?|\*++(?!/)|<?\#++|--++(?:\[\[)?|;++|%++|\{-)?"""
    r"(?P<indent>[ \t]*+)"
)
_CLOSING = re.compile(r"""(?:\"\"\"|'''|\*/|\]\]|-\}|\#>)[ \t]*+$""")
# A tag with its type and name, as in `@param {int} size`; or a field, as in `:param size:`.
_TAG = re.compile(
    r"[@\\](?:param|arg|property|throws)\s++(?:\{[^}]*+\}\s*+)?\S++"
    r"|[@\\]\w++(?:\s++\{[^}]*+\})?|:\w[^:]*+:|[\w*]++(?: \([^)]*+\))?: ",
    re.ASCII,
)
_EXAMPLE = re.compile(
    r">>>|\.\.\. |\$ |[\w.\[\]]++ ?[-+*/]?= |(?:(?:const|let|var|return|await) )?[\w.]++\(.*\)[;,]?\s*$"
    r"|.*[;{}]\s*$|(?:const|let|var|def|class|import|return|if|for) "
)
_INLINE = (
    BACKTICKS,
    hidden(r"\{@[^{}\n]*+\}|<(?:code|c)>[^<\n]*+</\w++>", Mark.OBJECT),  # {@link a}, <code>a</code>
    hidden(r"""(?<=[(\[=])["'][^"'\n]*+["']""", Mark.OBJECT),  # f("a")
    doubted(r"(?s)<(pre|code)>(?:(?!</?\1>).)*+|[@\\]code\b(?:(?![@\\](?:end)?code).)*+"),
    hidden(r"</?[a-zA-Z][^<>\n]*+>|cgec-ls ?[:：] *+[a-z-]++", Mark.GAP),
)
_PREPROCESSED = ("c", "cpp", "csharp")
_DIRECTIVE_SIGN = re.compile(r"^([ \t]*+)#", re.MULTILINE)
_ENDS_STATEMENT = re.compile(r"[ \t]*+(?:#|$)", re.MULTILINE)
_BEFORE_COMMENT = " \t\n;,(){}"
# The lexer misses some forms, such as `cat <<"END" > a`.
_HERE_DOCUMENT = re.compile(r"(?<!<)<<-?[ \t]*+[\\'\"]?([A-Za-z_]\w*+)(?s:.*?)(?:^[ \t]*+\1$|\Z)", re.MULTILINE)
FARTHEST_COLUMN = 200  # so that a long line with many comments is not searched for each
CODE_INDENT = 4  # columns beyond a comment's first line


def _tokens(source: str, lexer: str) -> Iterator[tuple[int, Any, str]]:
    if lexer in _PREPROCESSED:  # these lexers see no strings in a #define
        source = _DIRECTIVE_SIGN.sub(r"\1 ", source)
    options = {"startinline": "<?" not in source} if lexer == "php" else {}
    yield from get_lexer_by_name(lexer, **options).get_tokens_unprocessed(source + "\n")


def _comments(prose: Prose, lexer: str) -> Iterator[Span]:
    """Those that touch code, or follow something that the lexer could not read, are doubted."""
    source, depth, previous, done, is_lost = prose.source, 0, "", 0, False
    for at, token, value in _tokens(source, lexer):
        span = at, min(at + len(value), len(source))
        if (token in Comment and token not in _NOT_COMMENTS) or (token in String.Doc and lexer != "python"):
            if is_lost or (at != done and source[at - 1 : at] not in _BEFORE_COMMENT):  # a#b, http://a
                prose.doubt(*span)
            done = span[1]
            yield span
        elif token in String.Doc and not depth and previous != "\\" and _ENDS_STATEMENT.match(source, span[1]):
            if previous not in ("", ":"):  # it may be code that is turned off
                prose.doubt(*span)
            yield span
            previous = value
        elif value.strip() and token not in String.Affix and token not in Comment:
            previous = value.strip()
            if token in Punctuation:
                depth = max(depth + sum(map(value.count, "([{")) - sum(map(value.count, ")]}")), 0)
        is_lost = token in Error or (is_lost and "\n" not in value)


def _joined(spans: Iterator[Span]) -> list[Span]:
    """A lexer may give one comment in several tokens."""
    joined: list[Span] = []
    for start, end in spans:
        joined.append((joined.pop()[0], end) if joined and joined[-1][1] == start else (start, end))
    return joined


def read_code(lexer: str, prose: Prose) -> None:
    if is_worth_reading(prose.source):
        prose.comments = _joined(_comments(prose, lexer))
        if lexer == "bash":
            prose.doubts += [match.span() for match in _HERE_DOCUMENT.finditer(prose.source)]
        read_comments(prose)


def read_comments(prose: Prose) -> None:
    """Those that are in `prose.comments`."""
    lines = list(_prose_lines(prose))
    Scan(prose).run(_INLINE)
    add_lines(prose, lines)


def _column(source: str, at: int) -> int:
    return len(source[max(at - FARTHEST_COLUMN, 0) : at].rpartition("\n")[2])


def _prose_lines(prose: Prose) -> Iterator[Span]:
    """The comments' lines without their margins; an empty span ends a paragraph."""
    source, previous, in_fence, in_example, base = prose.source, 0, False, False, None
    opener = "", 0  # comments are one paragraph only if they open alike, in one column
    for start, end in prose.comments:
        between, before, opener = source[previous:start], opener, (source[start], _column(source, start))
        if between.strip() or between.count("\n") > 1 or opener != before:
            in_fence, in_example, base = False, False, None
            yield start, start
        for line in source[start:end].removesuffix("\n").split("\n"):
            margin, closing = _MARGIN.match(line), _CLOSING.search(line, 1)
            first = margin.end() if margin else 0
            text = line[first : closing.start() if closing else None]
            in_fence ^= text.startswith("```")
            in_example = bool(text.strip()) and (in_example or text.startswith((">>>", "@example")))
            tag = _TAG.match(text)
            reads_as_code = not tag and _EXAMPLE.match(text)
            if reads_as_code and HAS_HAN.match(text):  # 重新开始(暂停时) is more likely prose than a call
                prose.doubt(start, start + len(line))
                reads_as_code = None
            is_code = in_fence or in_example or reads_as_code or text.startswith("```")
            if is_code or tag:
                yield start, start
            if text.strip():
                column = _column(source, start) + first
                base = column if base is None else min(base, column)
                if column >= base + CODE_INDENT or (column > base and "\t" in line[:first].lstrip()):
                    prose.doubt(start, start + len(line))
            if not is_code:
                yield start + first + (tag.end() if tag else 0), start + first + len(text)
            previous, start = start + len(line), start + len(line) + 1
