"""LaTeX. Text in a macro or an environment that is not known is checked, and never fixed unasked."""

import logging
import re
from collections.abc import Container, Iterator
from typing import Any

from pylatexenc import latexwalker, macrospec
from pylatexenc.latexwalker import LatexCharsNode, LatexEnvironmentNode, LatexGroupNode, LatexMacroNode

from ...text.spans import Span
from ..builder import HAS_HAN, Mark, Prose
from ..view import Rewrite, View
from .hiding import DEFINITION, hide_from_parser
from .vocabulary import CODE_FONTS, MACROS, PROSE_ENVIRONMENTS

logging.getLogger("pylatexenc").setLevel(logging.CRITICAL)  # its warnings quote the document

_TOKEN = re.compile(
    r"""\\begin\s*+\{(?P<environment>[^{}*]*+)\*?\} | \\end\s*+\{[^{}]*+\} | \\(?P<macro>[a-zA-Z]++) | \\.
    | (?P<space>[\s\x02]++) | [^][\\{}*](?P<text>[^][\\{}]++)""",
    re.VERBOSE,
)
_OPTION = re.compile(r"\*?(\[(?:[^][{}\\]|\\[a-zA-Z]|\{[^{}]*+\})*+\])")
_NEW_THEOREM = re.compile(r"\\newtheorem\*?\s*+\{(\w++)\}")
_DEFINED = re.compile(rf"{DEFINITION}\{{?\\?([a-zA-Z]++)")
_QUOTES = re.compile("``|''|`")
_DELIMITED = re.compile(r"([!+@/=:;#])(?:(?!\1).){1,500}+\1")  # \code!a!


def _argspec(signature: str) -> str:
    return "".join({"*": "*", "[": "[", "t": "["}.get(letter, "{") for letter in signature)


_CONTEXT = macrospec.LatexContextDb()
_CONTEXT.add_context_category(
    "known",
    macros=[macrospec.MacroSpec(name, _argspec(macro.signature)) for name, macro in MACROS.items()],
    environments=[
        macrospec.EnvironmentSpec(name + star, _argspec(signature))
        for name, signature in PROSE_ENVIRONMENTS.items()
        for star in ("", "*")
        if not star or name + star not in PROSE_ENVIRONMENTS
    ],
)


def _is_unknown(name: str | None, known: Container[str]) -> bool:
    return name is not None and name not in known


def _rewrites(source: str) -> Iterator[Rewrite]:
    """The parser takes a character at a time, so text is shortened. An unknown name's options become groups."""
    for token in _TOKEN.finditer(source):
        if token["space"]:
            yield *token.span(), " "
        elif token["text"]:
            yield *token.span("text"), "x"
        elif _is_unknown(token["macro"], MACROS) or _is_unknown(token["environment"], PROSE_ENVIRONMENTS):
            options = token.end()
            while option := _OPTION.match(source, options):
                yield from ((option.start(1), option.start(1) + 1, "{"), (option.end() - 1, option.end(), "}"))
                options = option.end()


def read_latex(prose: Prose) -> None:
    if HAS_HAN.search(prose.source):
        _Reader(prose).read()


class _Reader:
    def __init__(self, prose: Prose) -> None:
        self._prose, self._theorems = prose, frozenset(_NEW_THEOREM.findall(prose.source))
        self._own = frozenset(_DEFINED.findall(prose.source))  # a file may give a known name its own meaning
        hide_from_parser(prose)
        view = View(prose.source, _rewrites(prose.source))
        self._text, self._origins = view.text, view.origins.tolist()

    def read(self) -> None:
        walker, done = latexwalker.LatexWalker(self._text, _CONTEXT, tolerant_parsing=True), 0
        while done < len(self._text):
            nodes, start, length = walker.get_latex_nodes(done)
            self._nodes(nodes)
            done = max(start + length, done + 1)

    def _span(self, node: Any) -> Span:
        return self._origins[node.pos], self._origins[min(node.pos + node.len, len(self._text))]

    def _nodes(self, nodes: list[Any]) -> None:
        index = 0
        while index < len(nodes):
            node, index = nodes[index], index + 1
            if isinstance(node, LatexCharsNode):
                self._characters(*self._span(node))
            elif isinstance(node, LatexGroupNode):
                self._group(node)
            elif isinstance(node, LatexEnvironmentNode):
                self._environment(node)
            elif isinstance(node, LatexMacroNode) and node.macroname in MACROS:
                self._known_macro(node)
            elif isinstance(node, LatexMacroNode) and node.macroname.isalpha():
                self._unknown_macro(node, nodes[-1])
                index = self._unknown_arguments(nodes, index)
            elif isinstance(node, LatexMacroNode) and node.macroname in tuple("%&#_${}"):
                self._prose.stand_in(*self._span(node), node.macroname)

    def _characters(self, start: int, end: int) -> None:
        for quote in _QUOTES.finditer(self._prose.source, start, end):
            self._prose.text(start, quote.start())
            self._prose.stand_in(*quote.span(), {"``": "“", "''": "”", "`": "'"}[quote[0]])
            start = quote.end()
        self._prose.text(start, end)

    def _group(self, node: Any) -> None:
        r"""In {\name 文字}, the macro may be a declaration that holds for all of it."""
        nodes = getattr(node, "nodelist", [node])
        first = getattr(nodes[0], "macroname", "") if nodes else ""
        if first in CODE_FONTS:
            return self._prose.object(*self._span(node))
        if first.isalpha() and first not in MACROS and not any(isinstance(n, LatexGroupNode) for n in nodes[1:2]):
            self._prose.doubt(*self._span(node))
        self._nodes(nodes)

    def _known_macro(self, node: Any) -> None:
        signature, counts_as = MACROS[node.macroname]
        if node.macroname in self._own:
            self._prose.doubt(*self._span(node))
        if counts_as == Mark.OBJECT:
            self._prose.object(*self._span(node))
        elif counts_as == Mark.SPLIT:
            self._prose.split()
        self._arguments(node, signature)

    def _arguments(self, node: Any, signature: str) -> None:
        for letter, argument in zip(signature, getattr(node.nodeargd, "argnlist", None) or (), strict=False):
            if argument is None or letter in "*[-":
                continue
            if letter in "qht":
                self._prose.doubt(*self._span(argument))
            if letter in "pq":
                self._group(argument)
            else:
                with self._prose.aside():
                    self._group(argument)

    def _environment(self, node: Any) -> None:
        name = node.environmentname
        signature = PROSE_ENVIRONMENTS.get(name, PROSE_ENVIRONMENTS.get(name.rstrip("*")))
        if name in self._own or (signature is None and name not in self._theorems):
            self._prose.doubt(*self._span(node))
        elif name == "document":
            self._prose.doubt(self._span(node)[1], len(self._prose.source))
        with self._prose.block():
            self._arguments(node, signature or "")
            has_titles = signature is None or name == "frame"  # \begin{frame}{标题}{副标题}
            self._nodes(node.nodelist[self._unknown_arguments(node.nodelist, 0) if has_titles else 0 :])

    def _unknown_macro(self, node: Any, last: Any) -> None:
        start, end = self._span(node)
        self._prose.object(start, end)
        if node.macroname in CODE_FONTS:
            self._prose.doubt(start, self._span(last)[1])
        elif delimited := _DELIMITED.match(self._prose.source, end):
            self._prose.doubt(*delimited.span())

    def _unknown_arguments(self, nodes: list[Any], index: int) -> int:
        """Reads the groups and options that follow, each by itself, and gives the index after them."""
        while index < len(nodes):
            node = nodes[index]
            if isinstance(node, LatexCharsNode) and node.chars.strip() in ("", "*"):
                if not isinstance(nodes[min(index + 1, len(nodes) - 1)], LatexGroupNode):
                    break
            elif isinstance(node, LatexGroupNode):
                self._prose.doubt(*self._span(node))
                with self._prose.aside():
                    self._nodes(node.nodelist)
            else:
                break
            index += 1
        return index
