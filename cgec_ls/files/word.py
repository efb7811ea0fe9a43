"""The text of a Word document (ECMA-376, Transitional or Strict), as it reads with its tracked changes accepted."""

import lzma
import posixpath
import re
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeAlias
from urllib.parse import unquote
from zipfile import BadZipFile, ZipFile

from lxml import etree

from ..errors import CheckError
from ..text.characters import OBJECT

Element: TypeAlias = Any
MAX_UNPACKED = 100_000_000  # bytes of XML
_STORIES = ("footnotes", "endnotes", "header", "footer")  # in this order, after the body
_NAMESPACES = (
    "http://schemas.openxmlformats.org/wordprocessingml/2006/main",
    "http://purl.oclc.org/ooxml/wordprocessingml/main",
)
# RuntimeError is an encrypted entry or an unknown compression, and OSError a bad offset.
_DAMAGE = (BadZipFile, EOFError, KeyError, OSError, RuntimeError, ValueError, lzma.LZMAError, zlib.error)
_CHARACTERS = {"tab": "\t", "ptab": "\t", "cr": "\n", "noBreakHyphen": "-"}
_OBJECTS = frozenset({"oMath", "sym", "symEx", "object", "inline", "imagedata"})  # each counts as one word
_UNREAD = frozenset({"del", "moveFrom", "rt", "pPr", "rPr", "sdtPr"})  # `rt` is the pinyin above a word
# WPS writes pinyin above a word as a field: EQ \* jc2 \o\ad(\s\up 9(hàn),汉)
_PHONETIC_GUIDE = re.compile(r"\\s\s*\\up\s*\d+\([^()]*\)[,;]([^()]*)\)")
_LINE_ENDS = str.maketrans("\r\n", "  ")


def read_word(path: Path) -> str:
    """A line for each paragraph: the body, then footnotes, endnotes, headers and footers."""
    with path.open("rb") as file:
        try:
            with ZipFile(file) as archive:
                parts = list(_Package(archive).stories())
        except (*_DAMAGE, etree.XMLSyntaxError):
            raise CheckError("it is not a Word document, or is damaged or encrypted; save it again as .docx") from None
    return "\n".join(line for part in parts for line in _Story(part).lines())


class _Package:
    def __init__(self, archive: ZipFile) -> None:
        self._archive, self._unpacked = archive, 0
        self._entries = {_part_name("/", entry.filename): entry for entry in archive.infolist()}

    def stories(self) -> Iterator[Element]:
        (main,) = self._related("/", "officeDocument")
        document = self._parse(main)
        if document.tag not in (f"{{{namespace}}}document" for namespace in _NAMESPACES):
            raise KeyError(main)
        yield document
        for kind in _STORIES:
            yield from map(self._parse, self._related(main, kind))

    def _related(self, source: str, kind: str) -> list[str]:
        folder, name = posixpath.split(source)
        if (listing := _part_name(folder, f"_rels/{name}.rels")) not in self._entries:
            return []
        links = (link for link in self._parse(listing) if link.get("Type", "").endswith(f"/{kind}"))
        names = {_part_name(folder, link.get("Target", "")) for link in links if link.get("TargetMode") != "External"}
        return sorted(names, key=lambda name: (len(name), name))  # header2 before header10

    def _parse(self, name: str) -> Element:
        entry = self._entries[name]
        self._unpacked += entry.file_size
        if self._unpacked > MAX_UNPACKED:
            raise CheckError(f"it unpacks to more than {MAX_UNPACKED // 10**6} MB")
        with self._archive.open(entry) as part:
            parser = etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True)
            root = etree.fromstring(part.read(entry.file_size), parser)
        if root.getroottree().docinfo.doctype:  # the format forbids one, and its entities would go unread
            raise KeyError(name)
        return root


def _part_name(folder: str, target: str) -> str:
    """Part names are URIs that ignore case. Some zip writers use Windows' separator."""
    return posixpath.normpath(posixpath.join(folder, unquote(target).replace("\\", "/"))).lower()


def _name(element: Element) -> str:
    return str(element.tag.rpartition("}")[2])


@dataclass
class _Field:
    """One that has begun. Its instruction comes first, and then what the reader sees."""

    instruction: list[str] = field(default_factory=list)
    shows_result: bool = False


class _Story:
    """A flow of paragraphs. A text box is one of its own, and follows the paragraph that holds it."""

    def __init__(self, root: Element) -> None:
        self._root, self._word = root, root.tag.removesuffix(_name(root))
        self._lines: list[str] = []
        self._paragraph: list[str] = []
        self._boxes: list[Element] = []
        self._fields: list[_Field] = []

    def lines(self) -> list[str]:
        self._read_children(self._root)
        self._end_joined()
        return self._lines

    def _read_children(self, element: Element) -> None:
        for child in element:
            if _name(child) not in _UNREAD:
                self._read(child)

    def _read(self, element: Element) -> None:
        name = _name(element)
        if name in _OBJECTS:
            self._show(OBJECT)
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
            elif _name(child) != "Fallback":
                self._find_boxes(child)

    def _read_wordprocessing(self, name: str, element: Element) -> None:
        kind = element.get(f"{self._word}type")
        match name:
            case "t":
                self._show((element.text or "").translate(_LINE_ENDS))
            case "br":
                self._show("" if kind in ("page", "column") else "\n")
            case "instrText" if self._fields:
                self._fields[-1].instruction.append(element.text or "")
            case "fldChar":
                self._mark_field(element.get(f"{self._word}fldCharType"))
            case "fldSimple" if not len(element):
                self._show_equation(element.get(f"{self._word}instr", ""))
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
                self._show(_CHARACTERS.get(name, ""))
                self._read_children(element)

    def _has(self, element: Element, path: str) -> bool:
        return element.find("/".join(self._word + step for step in path.split("/"))) is not None

    def _show(self, text: str) -> None:
        if not self._fields or self._fields[-1].shows_result:
            self._paragraph.append(text)

    def _mark_field(self, mark: str | None) -> None:
        if mark == "begin":
            self._fields.append(_Field())
        elif mark == "separate" and self._fields:  # a field within another's instruction is never seen
            self._fields[-1].shows_result = len(self._fields) == 1 or self._fields[-2].shows_result
        elif mark == "end" and self._fields and not (ended := self._fields.pop()).shows_result:
            self._show_equation("".join(ended.instruction))

    def _show_equation(self, instruction: str) -> None:
        if instruction.lstrip().upper().startswith("EQ"):
            guide = _PHONETIC_GUIDE.search(instruction)
            self._show(guide[1] if guide else OBJECT)

    def _end_paragraph(self) -> None:
        self._lines.append("".join(self._paragraph))
        self._lines += (line for box in self._boxes for line in _Story(box).lines())
        self._paragraph, self._boxes = [], []
        self._fields.clear()  # so that a field which never ends cannot hide the rest

    def _end_joined(self) -> None:
        """A paragraph whose mark is deleted joins the next, unless a table or the end comes first."""
        if any(self._paragraph) or self._boxes:
            self._end_paragraph()
