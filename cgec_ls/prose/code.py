"""The comments and docstrings of source code."""

import re
from collections.abc import Iterator
from typing import Any

from pygments.lexers import get_lexer_by_name
from pygments.token import Comment, Punctuation, String

from .builder import HAS_HAN, Prose
from .plain import add_lines
from .spans import Span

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
_INLINE = re.compile(
    r"""(?P<object>``[^\n]{1,500}?``|`[^`\n]{1,500}+`|\{@[^{}\n]*+\}|<(?:code|c)>[^<\n]*+</\w++>|(?<=[(\[=])["'][^"'\n]*+["'])"""
    r"""|(?P<gap></?[a-zA-Z][^<>\n]*+>|cgec-ls ?[:：] *+[a-z-]++)"""
)


def _comments(source: str, lexer: str) -> Iterator[Span]:
    depth = 0
    options = {"startinline": "<?" not in source} if lexer == "php" else {}
    token: Any  # the stubs do not know that `in` tests for a subtype
    for at, token, value in get_lexer_by_name(lexer, **options).get_tokens_unprocessed(source + "\n"):
        if token in Punctuation:
            depth = max(depth + sum(map(value.count, "([{")) - sum(map(value.count, ")]}")), 0)
        # In Python, a string that starts a line inside brackets is data.
        is_doc = token in String.Doc and not (depth and lexer == "python")
        if is_doc or (token in Comment and token not in _NOT_COMMENTS):
            yield at, min(at + len(value), len(source))


def _joined(spans: Iterator[Span]) -> list[Span]:
    """A lexer may give one comment in several tokens."""
    joined: list[Span] = []
    for start, end in spans:
        joined.append((joined.pop()[0], end) if joined and joined[-1][1] == start else (start, end))
    return joined


def read_code(lexer: str, prose: Prose) -> None:
    if HAS_HAN.search(prose.source):
        prose.comments = _joined(_comments(prose.source, lexer))
        lines = list(_prose_lines(prose.source, prose.comments))
        prose.mask(_INLINE)
        add_lines(prose, lines)


def _prose_lines(source: str, comments: list[Span]) -> Iterator[Span]:
    """The comments' lines without their margins; an empty span ends a paragraph."""
    previous, in_fence, in_example = 0, False, False
    for start, end in comments:
        if source[previous:start].strip() or source.count("\n", previous, start) > 1:
            in_fence = in_example = False
            yield start, start
        for line in source[start:end].removesuffix("\n").split("\n"):
            margin, closing = _MARGIN.match(line), _CLOSING.search(line, 1)
            first = margin.end() if margin else 0
            text = line[first : closing.start() if closing else None]
            in_fence ^= text.startswith("```")
            in_example = bool(text.strip()) and (in_example or text.startswith((">>>", "@example")))
            tag = _TAG.match(text)
            is_code = in_fence or in_example or (not tag and _EXAMPLE.match(text)) or text.startswith("```")
            if is_code or tag:
                yield start, start
            if not is_code:
                yield start + first + (tag.end() if tag else 0), start + first + len(text)
            previous, start = start + len(line), start + len(line) + 1
