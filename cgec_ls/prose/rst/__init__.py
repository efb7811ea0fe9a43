"""reStructuredText. docutils keeps no columns, so its rules are followed here, and tests compare the two."""

from ..builder import Mark, Prose, masked
from ..scan import Match, Scan, doubted, hidden, part
from .blocks import find_paragraphs

# Chinese writers often leave out the spaces that docutils needs around inline markup, so none is asked for.
_ROLE = r":[A-Za-z][\w:.+-]{0,40}:"
_LINK_ROLES = frozenset(f":{name}:" for name in "ref doc term numref download any".split())
_PROSE_ROLES = frozenset(f":{name}:" for name in "emphasis strong dfn".split())


@part("``")
def literal(scan: Scan, opening: Match) -> int:
    """``code``"""
    start, limit = opening.start(), scan.paragraph_end(opening.start())
    closing = scan.find(r"(?<=\S)``(?!`)", opening.end() + 1, limit)
    if closing and "\n\n" not in scan.text[start : closing.end()]:
        return scan.hide(start, closing.end(), Mark.OBJECT)
    scan.prose.doubt(start, limit)
    return scan.hide(start, scan.line_end(start), Mark.OBJECT)


@part(
    rf"(?P<role>{_ROLE}|_)?`(?P<text>(?:[^`<\n]|\n(?!\n))*+)(?P<target><(?:[^`\n]|\n(?!\n))*+)?`(?P<end>__?|{_ROLE})?"
)
def interpreted(scan: Scan, match: Match) -> int:
    """:math:`x` is a word. In `文字 <target>`_, `文字`_ and :ref:`文字 <label>`, the text is read."""
    role = match["role"] or match["end"] or ""
    shows_text = role.startswith("_") or role in _PROSE_ROLES or (role in _LINK_ROLES and match["target"])
    if not shows_text or not match["text"].strip():
        return scan.hide(*match.span(), Mark.OBJECT)
    if role == "_" or not match["target"]:  # the text is a name that others may refer to
        scan.prose.doubt(*match.span())
    scan.hide(match.start(), match.start("text"), Mark.GAP)
    return scan.hide(match.start("text") + len(match["text"].rstrip()), match.end(), Mark.GAP)


@part(r"(?<!\w)[^\W_]++(?:[-_.][^\W_]++){0,20}+(__?)(?![A-Za-z0-9_])")
def reference(scan: Scan, match: Match) -> int:
    """名称_"""
    scan.prose.doubt(*match.span())
    return scan.hide(*match.span(1), Mark.GAP)


@part(r"\\(?:[ \t]|(?=(\S)))")
def escape(scan: Scan, match: Match) -> int:
    r"""\* is a star, and a space after a backslash is nothing."""
    return scan.hide(*match.span(), Mark.GAP) + bool(match[1])


_INLINE = (
    escape,
    literal,
    interpreted,
    doubted(r"`[^`\n]*+"),  # half typed
    hidden(r"\|[^\s|，。][^|\n，。]*+(?<! )\|_{0,2}", Mark.OBJECT),  # |名称|
    hidden(r"\[[^][\s]++\]_", Mark.GAP),  # [1]_
    hidden(r"\*\*?(?=[^\s*])|(?<=[^\s*])\*\*?", Mark.GAP),
    reference,
)


def read_rst(prose: Prose) -> None:
    paragraphs = sorted(find_paragraphs(prose))
    # Inline markup is looked for in a copy that has line ends in the place of all else.
    ends, starts = [0, *(p.end for p in paragraphs)], [*(p.start for p in paragraphs), len(prose.source)]
    Scan(prose, masked(prose.source, ((*between, "\n") for between in zip(ends, starts, strict=True)))).run(_INLINE)
    for start, end, editing in paragraphs:
        with prose.block(editing):
            prose.text(start, end)
