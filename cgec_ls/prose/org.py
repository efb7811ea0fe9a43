"""Org, whose blocks are known by how their lines start."""

import re

from .builder import Mark, Prose
from .dollars import MATH
from .scan import Match, Scan, Tag, comment, doubted, hidden, paired, part
from .sentence import Editing

_LINE = r"(?i)^[ \t]*+"
_BEFORE_MARK, _AFTER_MARK = r"""(?<![^-\s({'"])""", r"""(?![^-\s.,;:!?')}\["\\])"""
_MARKED = r"(?=\S)(?:.{1,500}?(?:\n.{1,500}?)??)(?<=\S)"  # over two lines at most


@part(rf"{_LINE}#\+begin_(src|example|export|comment)\b")
def code_block(scan: Scan, opening: Match) -> int:
    """#+begin_src … #+end_src"""
    closing = scan.find(rf"{_LINE}#\+(end|begin)_{opening[1]}\b", opening.end())
    if closing and closing[1].lower() == "end":
        return scan.hide(opening.start(), closing.end(), Mark.SPLIT)
    return scan.hide_unclosed(opening.start(), scan.paragraph_end(opening.start()))


@part(rf"{_LINE}(?:#\+(?:begin|(end))(?!_center)(_\S++|:).*|:(?:(end)|[\w-]++):[ \t]*+$)")
def other_block(scan: Scan, match: Match) -> int:
    """An edge of #+begin_quote … #+end_quote and the like, or of a drawer: :NOTES: … :END:"""
    scan.tags.append(Tag((match[2] or "").lower(), *match.span(), closes=bool(match[1] or match[3])))
    return scan.hide(*match.span(), Mark.SPLIT)


@part(
    r"^\*++[ \t]++(?:[A-Z]{4,}+[ \t]++)?(?:\[#.\])?"
    r"|^[ \t]*+#\+(?i:title|subtitle|description|caption)(?:\[[^]\n]*+\])?:"
)
def heading(scan: Scan, match: Match) -> int:
    """** TODO [#A] 标题, or #+TITLE: 标题"""
    end = scan.line_end(match.end())
    scan.prose.doubt(match.start(), end)
    scan.hide(end, min(end + 1, len(scan.text)), Mark.SPLIT)
    return scan.hide(*match.span(), Mark.SPLIT)


@part(rf"{_LINE}\|.*+\n?")
def table_row(scan: Scan, row: Match) -> None:
    """| 甲 | 乙 |"""
    for edge in re.finditer("[|\n]", row[0]):
        scan.hide(row.start() + edge.start(), row.start() + edge.end(), Mark.SPLIT)


@part(r"\[\[[^][\n]++\](?:\[((?:[^][\n]|\n(?!\n))++)\])?\]")
def link(scan: Scan, match: Match) -> int:
    """[[target]], or [[target][文字]]"""
    if not match[1]:
        return scan.hide(*match.span(), Mark.OBJECT)
    scan.hide(match.end(1), match.end(), Mark.GAP)
    return scan.hide(match.start(), match.start(1), Mark.GAP)


@part(r"(?<![A-Za-z0-9])([~=])(?!\s)((?:(?!\1).)++)(?<!\s)\1(?![A-Za-z0-9])")
def unspaced_code(scan: Scan, match: Match) -> int | None:
    """用~code~表示, which Org itself knows only between spaces. Not 3~5天, nor a=1，b=2."""
    if re.search("[，。！？]", match[2]):
        scan.prose.doubt(*match.span())
        return None
    return scan.hide(*match.span(), Mark.OBJECT)


@part(rf"{_BEFORE_MARK}([*/_+]){_MARKED}\1{_AFTER_MARK}")
def emphasis(scan: Scan, match: Match) -> int:
    """*粗体*, /斜体/"""
    scan.hide(match.end() - 1, match.end(), Mark.GAP)
    return scan.hide(match.start(), match.start() + 1, Mark.GAP)


_BLOCKS = (
    code_block,
    hidden(rf"{_LINE}:properties:[ \t]*+(?:\n[ \t]*+:(?!end:).*+)*+\n[ \t]*+:end:", Mark.SPLIT),
    other_block,
    heading,
    table_row,
    doubted(rf"{_LINE}#\+results.*+(?:\n(?![ \t]*+#\+results).++)*+"),  # a program's output
    comment(rf"{_LINE}#(?:[ \t].*|$)"),
    hidden(rf"{_LINE}(?:#\+|:(?!\S)|-{{5}}|(?:scheduled|deadline|closed|clock): *+[<\[]).*", Mark.SPLIT),  # #+NAME: a
    hidden(rf"{_LINE}(?:[-+*]|\d++[.)])(?:[ \t]++|$)(?:\[@\w++\] ?)?(?:\[[- X]\])?", Mark.SPLIT),  # - [ ] 一项
    hidden(r"^\[fn:[\w-]++\]", Mark.SPLIT),  # a footnote's text follows
    hidden(r"(?<=\n)[ \t]*+\n", Mark.SPLIT),
)
_INLINE = (
    hidden(r"(?<=[ \t]):(?:[\w@#%]++:)++[ \t]*+$", Mark.SPLIT),  # a heading's :标签:
    hidden(r"(?<= )::(?!\S)|\\\\[ \t]*+$", Mark.SPLIT),  # - 术语 :: 说明, or a line break
    link,
    hidden(r"\[\[[^][\n]*+$", Mark.OBJECT),  # a link that is half typed
    hidden(rf"{_BEFORE_MARK}([~=]){_MARKED}\1{_AFTER_MARK}", Mark.OBJECT),  # ~code~
    unspaced_code,
    hidden(
        r"(?:src|call)_[\w-]{1,40}+(?:\[[^][\n]*+\])?(?:\{(?:[^{}\n]|\{[^{}\n]*+\})*+\}|\([^()\n]*+\))", Mark.OBJECT
    ),
    hidden(r"\{\{\{[^{}\n]++\}\}\}|<<<?[^<>\n]++>>>?", Mark.OBJECT),  # {{{macro}}}, <<target>>
    hidden(r"[<\[]\d{4}-\d\d-\d\d[^][<>\n]*+[]>]", Mark.OBJECT),  # <2024-01-01 周一>
    hidden(
        r"@@\w++:[^@\n]*+@@|\[fn:[\w-]++\]|\[cite[/:][^][]*+\]|\[\d*+(?:/\d*+|%)\]", Mark.GAP
    ),  # @@html:<b>@@, [1/2]
    *MATH,
    hidden(r"\\[a-zA-Z]++(?:\{[^{}\n]*+\})*+", Mark.OBJECT),  # \alpha
    emphasis,
)
_FOOTNOTE = re.compile(r"\[fn:[\w-]*+:((?:[^][\x03]|\[[^][\x03]*+\])*+)\]")  # [fn::脚注]


def read_org(prose: Prose) -> None:
    prose.editing = Editing.ASCII_EDGES
    for opening, closing in paired(Scan(prose).run((*_BLOCKS, *_INLINE)).tags):
        if closing or opening.name:
            prose.doubt(opening.start, closing.end if closing else len(prose.source))
    done = 0
    for footnote in _FOOTNOTE.finditer(prose.source):
        prose.text(done, footnote.start())
        with prose.aside():
            prose.text(*footnote.span(1))
        done = footnote.end()
    prose.text(done, len(prose.source))
