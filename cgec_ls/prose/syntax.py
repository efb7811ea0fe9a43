"""Tree-sitter parsing, with offsets in code points."""

import re

import numpy as np
from tree_sitter import Language, Node, Parser

from ..errors import CheckError

MAX_INDENT = 200  # columns; the grammars' scanners keep their nesting in a buffer of fixed size
_INDENT = re.compile(r"^(?:[ \t]*+(?:>|(?:[-+*]|\d{1,9}[.)]|\.\.)(?=[ \t])))++|^[ \t]++(?=[^\x00-\x7f])", re.MULTILINE)


def refuse_deep_nesting(text: str) -> None:
    if any(len(match[0].expandtabs(4)) > MAX_INDENT for match in _INDENT.finditer(text)):
        raise CheckError(f"its lists or quotes are nested more than {MAX_INDENT} columns deep")


def parse(language: Language, text: str) -> Node:
    """Markup is ASCII, so each other character becomes one inert byte."""
    points = np.frombuffer(text.encode("utf-32-le"), np.uint32)
    inert = np.where((points > 127) | (points < 9), 127, points).astype(np.uint8)
    return Parser(language).parse(inert.tobytes()).root_node
