"""LaTeX. The arguments of a command that is not known to take prose are left alone."""

import logging
import re
from typing import Any

from pylatexenc import latexwalker, macrospec

from .builder import HAS_HAN, REST_OF_PARAGRAPH, Prose

logging.getLogger("pylatexenc").setLevel(logging.CRITICAL)  # its warnings quote the document

_CODE = "verbatim|Verbatim|lstlisting|minted|comment|tikzpicture|algorithmic|algorithm|thebibliography|filecontents"
_MATH = "equation|align|alignat|flalign|gather|multline|eqnarray|displaymath|math|array|cases|split"
_GROUP = r"\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*+\})*+\})*+\}"
_IN_PARAGRAPH = r"(?:[^$\\\n]|\\.|\n(?![ \t]*\n))"
_OPAQUE = re.compile(
    r"(?P<comment>%[^\n]*+)"
    r"|(?P<object>\\(?:verb\*?|lstinline)([^\sa-zA-Z{\[])[^\n]*?\3"
    rf"|\\(?:url|path|lstinline){_GROUP}|\$\$(?:{_IN_PARAGRAPH}|\$(?!\$))*+(?:\$\$)?|\${_IN_PARAGRAPH}*+\$|\$[^\n]*+"
    rf"|\\begin\{{(?:{_MATH})\*?\}}(?:(?!\\end\{{(?:{_MATH})\*?\}}(?!(?:(?!\\begin|\n\s*\n).){{0,2000}}?\\end\{{(?:{_MATH}))|\n\s*\n).)*+)"
    rf"|(?P<split>\\begin\{{({_CODE})\*?\}}(?:(?:(?!\\(?:begin|end)\{{\5\*?\}}).)*+\\end\{{[^}}]*+\}}|{REST_OF_PARAGRAPH})"
    rf"|\\begin\{{[^{{}}]*+\}}(?:\[[^][]*+\]|{_GROUP})*+|\\end\{{(?!{_MATH})[^{{}}]*+\}}|\\\\\*?(?:\[[^][\n]*+\])?|&"
    r"|\\iffalse\b(?:(?!\\fi\b|\\iffalse\b).)*+\\fi)"
    rf"|(?P<gap>\\href{_GROUP}|\\end\{{[^{{}}]*+\}}|~)|\\.",
    re.DOTALL,
)
_PARAGRAPH = re.compile(r"(?:[^\n]*\S[^\n]*\n?)+")
# The last argument of these is prose.
_STYLES = frozenset(
    "textbf textit textsl textsc textsf textrm textup textmd textnormal emph underline uline mbox "
    "textcolor colorbox hyperref enquote alert hl CJKunderline CJKunderdot".split()
)
_BLOCKS = frozenset(
    "part chapter section subsection subsubsection paragraph subparagraph title subtitle caption "
    "frametitle multicolumn multirow parbox abstract".split()
)
_NOTES = frozenset("footnote footnotetext marginpar thanks".split())
_BREAKS = frozenset("item par newline newpage clearpage maketitle hline toprule midrule bottomrule".split())
_SILENT = frozenset("label index cite citep upcite parencite footcite color hspace vspace footnotemark".split())
# Declarations: a group after one is not its argument.
_SWITCHES = frozenset(
    "bf it em rm sf bfseries itshape normalfont heiti kaishu songti fangsong small large Large "
    "footnotesize centering noindent indent quad qquad".split()
)


def read_latex(prose: Prose) -> None:
    prose.mask(_OPAQUE)
    # A paragraph at a time, so that an unclosed brace costs no more than its own.
    for paragraph in _PARAGRAPH.finditer(prose.source):
        if HAS_HAN.search(paragraph[0]):
            _paragraph(prose, paragraph[0], paragraph.start())


def _paragraph(prose: Prose, text: str, base: int) -> None:
    if "\\" in text or "{" in text or "}" in text:
        walker = latexwalker.LatexWalker(text, macrospec.LatexContextDb(), tolerant_parsing=True)
        done = 0
        while done < len(text):
            nodes, start, length = walker.get_latex_nodes(done)
            _nodes(prose, nodes, base)
            done = max(start + length, done + 1)
    else:
        prose.text(base, base + len(text))
    prose.split()


def _nodes(prose: Prose, nodes: list[Any], base: int) -> None:
    done, index = 0, 0
    while index < len(nodes):
        node = nodes[index]
        start, end = max(base + node.pos, done), base + node.pos + node.len
        index += 1
        if isinstance(node, latexwalker.LatexCharsNode):
            prose.text(start, end)
        elif isinstance(node, latexwalker.LatexGroupNode):
            _nodes(prose, node.nodelist, base)
        elif isinstance(node, latexwalker.LatexMacroNode) and node.macroname not in _SWITCHES:
            index, done, last = _arguments(prose.source, nodes, index, base)
            _command(prose, node.macroname, (start, done), last, base)
        elif not isinstance(node, latexwalker.LatexMacroNode | latexwalker.LatexCommentNode):
            prose.object(start, end)


_OPTIONS = re.compile(r"\*?(?:[ \t]*+\[(?:[^][]|\[[^][]*+\])*+\]|<[-+\d,]++>)*+(?:\s++(?=\{))?")


def _arguments(source: str, nodes: list[Any], index: int, base: int) -> tuple[int, int, Any]:
    """Past a command's arguments: the next node, the offset, and the last braced argument."""
    command, last = nodes[index - 1], None
    done = base + command.pos + command.len
    while command.macroname.isalpha():
        options = _OPTIONS.match(source, done)
        done = options.end() if options else done
        while index < len(nodes) and base + nodes[index].pos + nodes[index].len <= done:
            index += 1
        if index == len(nodes) or base + nodes[index].pos != done or source[done] != "{":
            break
        last, done, index = nodes[index], done + nodes[index].len, index + 1
        if command.macroname in _STYLES - {"textcolor", "colorbox"}:
            break
    return index, done, last


def _command(prose: Prose, name: str, span: tuple[int, int], last: Any, base: int) -> None:
    content = getattr(last, "nodelist", [])
    if name in _STYLES:
        _nodes(prose, content, base)
    elif name in _BLOCKS or name in _BREAKS:
        prose.split()
        _nodes(prose, content, base)
        if name in _BLOCKS:
            prose.split()
    elif name in _NOTES:
        with prose.aside():
            _nodes(prose, content, base)
    elif name in tuple("%&#_${}"):
        prose.stand_in(*span, name)
    elif name.isalpha() and name not in _SILENT:
        prose.object(*span)
