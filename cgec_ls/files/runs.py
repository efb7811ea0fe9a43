"""Cutting a Word document's runs, so that a mark can start and end at any character."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from copy import deepcopy
from itertools import count, pairwise

from .package import Element, local_name, namespace
from .word import Piece

_REVISIONS = ("ins", "moveTo", "del")  # that hold runs


class Markup:
    """Makes a document's elements. No two of its revisions, comments and bookmarks may have one identifier."""

    def __init__(self, roots: list[Element]) -> None:
        self._root, self.word = roots[0], namespace(roots[0])
        used = {element.get(f"{self.word}id") for root in roots for element in root.iter()}
        self.identifiers: Iterator[str] = (n for n in map(str, count()) if n not in used)

    def new(self, name: str, *children: Element, **attributes: str) -> Element:
        element = self._root.makeelement(self.word + name, {self.word + key: v for key, v in attributes.items()})
        element.extend(children)
        return element

    def text(self, text: str) -> Element:
        element = self.new("t")
        element.text = text
        element.set("{http://www.w3.org/XML/1998/namespace}space", "preserve")
        return element

    def empty_copy(self, holder: Element) -> Element:
        """Of a run with its formatting, or of a revision."""
        copy = holder.makeelement(holder.tag, holder.attrib)
        copy.extend(deepcopy(child) for child in holder[:1] if local_name(child) == "rPr")
        for element in copy.iter():
            if f"{self.word}id" in element.attrib:
                element.set(f"{self.word}id", next(self.identifiers))
        return copy


def is_editable(piece: Piece) -> bool:
    """Not a picture, a formula, or a word with pinyin above it."""
    if (element := piece.element) is None or local_name(element) not in ("t", "tab", "noBreakHyphen"):
        return False
    return local_name(element.getparent()) == "r" and "ruby" not in map(local_name, element.iterancestors())


def with_revisions(run: Element) -> Element:
    """What is put beside this is no part of another author's revision."""
    while local_name(run.getparent()) in _REVISIONS:
        run = run.getparent()
    return run


def cut(pieces: list[Piece], offsets: Iterable[int], markup: Markup) -> list[Piece]:
    """The same text, with a piece that can be edited starting at each offset."""
    cuts, parts, start = sorted(set(offsets)), list[Piece](), 0
    for piece in pieces:
        end = start + len(piece.text)
        inside = cuts[bisect_right(cuts, start) : bisect_left(cuts, end)]
        if inside and piece.element is not None and is_editable(piece):
            texts = [piece.text[low - start : high - start] for low, high in pairwise((start, *inside, end))]
            parts += (new := [Piece(text, markup.text(text)) for text in texts])
            for part in reversed(new):
                piece.element.addnext(part.element)
            piece.element.getparent().remove(piece.element)
        else:
            parts.append(piece)
        start = end
    return parts


def isolate(elements: Iterable[Element], markup: Markup) -> None:
    """Gives each a run of its own, and the run a copy of its own of any revision that holds it."""
    holders = dict.fromkeys(element.getparent() for element in elements)
    while holders:
        for holder in holders:
            for child in reversed([child for child in holder if local_name(child) != "rPr"][1:]):
                holder.addnext(copy := markup.empty_copy(holder))
                copy.append(child)
        holders = dict.fromkeys(h.getparent() for h in holders if local_name(h.getparent()) in _REVISIONS)
