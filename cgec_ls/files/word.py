"""The text of a Word document (ECMA-376, Transitional or Strict), as it reads with its tracked changes accepted."""

import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import BinaryIO, NamedTuple

from ..errors import CheckError
from ..text.characters import OBJECT
from .package import Element, Package, local_name, namespace, opened

_STORIES = ("footnotes", "endnotes", "header", "footer")  # in this order, after the body
TRANSITIONAL = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
_NAMESPACES = (TRANSITIONAL, "http://purl.oclc.org/ooxml/wordprocessingml/main")
_CHARACTERS = {"tab": "\t", "ptab": "\t", "cr": "\n", "noBreakHyphen": "-"}
_OBJECTS = frozenset({"oMath", "sym", "symEx", "object", "inline", "imagedata"})  # each counts as one word
_UNREAD = frozenset({"del", "moveFrom", "rt", "pPr", "rPr", "sdtPr"})  # `rt` is the pinyin above a word
# WPS writes pinyin above a word as a field: EQ \* jc2 \o\ad(\s\up 9(hàn),汉)
_PHONETIC_GUIDE = re.compile(r"\\s\s*\\up\s*\d+\([^()]*\)[,;]([^()]*)\)")
_LINE_ENDS = str.maketrans("\r\n", "  ")


class Piece(NamedTuple):
    """Some text, and the element that shows it."""

    text: str
    element: Element | None  # None between paragraphs
    opening: Element | None = None  # of a field, which `element` closes


_PARAGRAPH_END = Piece("\n", None)


def read_word(path: Path) -> str:
    with path.open("rb") as file:
        return text_of_word(file)


def text_of_word(file: BinaryIO) -> str:
    with opened(file) as package:
        return "".join(piece.text for piece in pieces_of(stories_of(package)))


def main_part(package: Package) -> str:
    (main,) = package.related("/", "officeDocument")
    if package.part(main).tag not in (f"{{{known}}}document" for known in _NAMESPACES):
        raise KeyError(main)
    return main


def stories_of(package: Package) -> list[Element]:
    """The body, then footnotes, endnotes, headers and footers."""
    main = main_part(package)
    return [package.part(name) for name in (main, *(n for kind in _STORIES for n in package.related(main, kind)))]


def pieces_of(stories: list[Element]) -> list[Piece]:
    """A line for each paragraph."""
    return [piece for story in stories for piece in _Story(story).pieces()][:-1]


@dataclass
class _Field:
    """One that has begun. Its instruction comes first, and then what the reader sees."""

    opening: Element
    instruction: list[str] = field(default_factory=list)
    shows_result: bool = False


class _Story:
    """A flow of paragraphs. A text box is one of its own, and follows the paragraph that holds it."""

    def __init__(self, root: Element) -> None:
        self._root, self._word = root, namespace(root)
        self._pieces: list[Piece] = []
        self._paragraph: list[Piece] = []
        self._boxes: list[Element] = []
        self._fields: list[_Field] = []

    def pieces(self) -> list[Piece]:
        self._read_children(self._root)
        self._end_joined()
        return self._pieces

    def _read_children(self, element: Element) -> None:
        for child in element:
            if local_name(child) not in _UNREAD:
                self._read(child)

    def _read(self, element: Element) -> None:
        name = local_name(element)
        if name in _OBJECTS:
            self._show(OBJECT, element)
            if name in ("inline", "object"):
                self._find_boxes(element)
        elif name == "AlternateContent":  # the same thing several times, for programs of different ages
            for choice in element[:1]:
                self._read_children(choice)
        elif element.tag.startswith(self._word):
            self._read_wordprocessing(name, element)
        else:
            self._read_children(element)

    def _find_boxes(self, element: Element) -> None:
        for child in element:
            if child.tag == f"{self._word}txbxContent":
                self._boxes.append(child)
            elif local_name(child) != "Fallback":
                self._find_boxes(child)

    def _read_wordprocessing(self, name: str, element: Element) -> None:
        kind = element.get(f"{self._word}type")
        match name:
            case "t":
                self._show((element.text or "").translate(_LINE_ENDS), element)
            case "br":
                self._show("" if kind in ("page", "column") else "\n", element)
            case "instrText" if self._fields:
                self._fields[-1].instruction.append(element.text or "")
            case "fldChar":
                self._mark_field(element)
            case "fldSimple" if not len(element):
                self._show_equation(element.get(f"{self._word}instr", ""), element)
            case "txbxContent":
                self._boxes.append(element)
            case "altChunk":
                raise CheckError("it holds imported text that is not yet converted; open it in Word and save it")
            case "footnote" | "endnote" if kind not in (None, "normal"):  # the rule above the notes
                pass
            case "tr" | "tc" if self._has(element, "trPr/del") or self._has(element, "tcPr/cellDel"):
                pass
            case "tbl" | "tc" | "footnote" | "endnote":
                self._end_joined()
                self._read_children(element)
                self._end_joined()
            case "p":
                self._read_children(element)
                if not self._has(element, "pPr/rPr/del") and not self._has(element, "pPr/rPr/moveFrom"):
                    self._end_paragraph()
            case _:
                self._show(_CHARACTERS.get(name, ""), element)
                self._read_children(element)

    def _has(self, element: Element, path: str) -> bool:
        return element.find("/".join(self._word + step for step in path.split("/"))) is not None

    def _show(self, text: str, element: Element, opening: Element | None = None) -> None:
        if text and (not self._fields or self._fields[-1].shows_result):
            self._paragraph.append(Piece(text, element, opening))

    def _mark_field(self, element: Element) -> None:
        mark = element.get(f"{self._word}fldCharType")
        if mark == "begin":
            self._fields.append(_Field(element))
        elif mark == "separate" and self._fields:  # a field within another's instruction is never seen
            self._fields[-1].shows_result = len(self._fields) == 1 or self._fields[-2].shows_result
        elif mark == "end" and self._fields and not (ended := self._fields.pop()).shows_result:
            self._show_equation("".join(ended.instruction), element, ended.opening)

    def _show_equation(self, instruction: str, element: Element, opening: Element | None = None) -> None:
        if instruction.lstrip().upper().startswith("EQ"):
            guide = _PHONETIC_GUIDE.search(instruction)
            self._show(guide[1] if guide else OBJECT, element, opening)

    def _end_paragraph(self) -> None:
        self._pieces += *self._paragraph, _PARAGRAPH_END
        self._pieces += (piece for box in self._boxes for piece in _Story(box).pieces())
        self._paragraph, self._boxes = [], []
        self._fields.clear()  # so that a field which never ends cannot hide the rest

    def _end_joined(self) -> None:
        """A paragraph whose mark is deleted joins the next, unless a table or the end comes first."""
        if self._paragraph or self._boxes:
            self._end_paragraph()
