"""The zip file of XML parts that a Word document is (ECMA-376 Part 2)."""

import io
import lzma
import posixpath
import shutil
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import count
from typing import Any, BinaryIO, TypeAlias
from urllib.parse import unquote
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from lxml import etree

from ..errors import CheckError

Element: TypeAlias = Any
MAX_UNPACKED = 100_000_000  # bytes of XML
MAX_COPIED = 500_000_000  # bytes, with the pictures
_TYPES = "/[content_types].xml"
_RELATIONSHIPS = "http://schemas.openxmlformats.org/package/2006/relationships"
# RuntimeError is an encrypted entry or an unknown compression, and OSError a bad offset.
_DAMAGE = (BadZipFile, EOFError, KeyError, OSError, RuntimeError, ValueError, lzma.LZMAError, zlib.error)


@contextmanager
def opened(file: BinaryIO) -> Iterator["Package"]:
    try:
        with ZipFile(file) as archive:
            yield Package(archive)
    except (*_DAMAGE, etree.XMLSyntaxError):
        raise CheckError("it is not a Word document, or is damaged or encrypted; save it again as .docx") from None


def zipped(parts: dict[str, str]) -> BinaryIO:
    with ZipFile(file := io.BytesIO(), "w") as archive:
        for name, xml in parts.items():
            archive.writestr(name, xml)
    return file


class Package:
    """Its parts can be changed in memory, and saved as a copy."""

    def __init__(self, archive: ZipFile) -> None:
        self._archive, self._unpacked = archive, 0
        self._entries = {_part_name("/", entry.filename): entry for entry in archive.infolist()}
        self._parsed: dict[str, Element] = {}
        self._changed: set[str] = set()

    def related(self, source: str, kind: str) -> list[str]:
        links = (link for link in self._links(source, kind) if link.get("TargetMode") != "External")
        names = {_part_name(posixpath.dirname(source), link.get("Target", "")) for link in links}
        return sorted(names, key=lambda name: (len(name), name))  # header2 before header10

    def _links(self, source: str, kind: str) -> Iterable[Element]:
        links = self.part(_listing(source)) if _listing(source) in self._entries else ()
        return (link for link in links if link.get("Type", "").endswith(f"/{kind}"))

    def part(self, name: str) -> Element:
        if name not in self._parsed:
            self._parsed[name] = self._parse(self._entries[name])
        return self._parsed[name]

    def _parse(self, entry: ZipInfo) -> Element:
        self._unpacked += entry.file_size
        if self._unpacked > MAX_UNPACKED:
            raise CheckError(f"it unpacks to more than {MAX_UNPACKED // 10**6} MB")
        with self._archive.open(entry) as part:
            parser = etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True)
            root = etree.fromstring(part.read(entry.file_size), parser)
        if root.getroottree().docinfo.doctype:  # the format forbids one, and its entities would go unread
            raise KeyError(entry.filename)
        return root

    def note_changes(self, roots: Iterable[Element]) -> None:
        """Any other part is copied byte for byte."""
        changed = set(roots)
        self._changed.update(name for name, root in self._parsed.items() if root in changed)

    def add(self, source: str, kind: str, content_type: str, root: Element) -> None:
        """A new part beside `source`, which links to it."""
        folder, listing = posixpath.dirname(source), _listing(source)
        names = (_part_name(folder, f"{kind}{n or ''}.xml") for n in count())
        name = next(name for name in names if name not in self._entries)
        self._create(name, root)
        if listing not in self._entries:
            self._create(listing, etree.Element(f"{{{_RELATIONSHIPS}}}Relationships", nsmap={None: _RELATIONSHIPS}))
        links, types = self.part(listing), self.part(_TYPES)
        used = {link.get("Id") for link in links}
        free = next(f"rId{n}" for n in count(1) if f"rId{n}" not in used)
        # Strict and Transitional documents name their links differently.
        family = next(iter(self._links("/", "officeDocument"))).get("Type").removesuffix("officeDocument")
        _append(links, "Relationship", Id=free, Type=family + kind, Target=posixpath.basename(name))
        types[:] = [known for known in types if known.get("PartName", "").lower() != name]
        _append(types, "Override", PartName=name, ContentType=content_type)
        self.note_changes([links, types])

    def _create(self, name: str, root: Element) -> None:
        self._entries[name], self._parsed[name] = ZipInfo(name.removeprefix("/")), root
        self._changed.add(name)

    def saved(self) -> bytes:
        """It holds no dates, so the same changes give the same bytes."""
        if sum(entry.file_size for entry in self._entries.values()) > MAX_COPIED:
            raise CheckError(f"with its pictures, it unpacks to more than {MAX_COPIED // 10**6} MB")
        with ZipFile(file := io.BytesIO(), "w") as copy:
            for name, entry in self._entries.items():
                listed = ZipInfo(entry.filename.replace("\\", "/"))
                is_stored = entry.compress_type == ZIP_STORED and name not in self._changed
                listed.compress_type = ZIP_STORED if is_stored else ZIP_DEFLATED
                if name in self._changed:
                    copy.writestr(listed, etree.tostring(self._parsed[name], encoding="UTF-8", standalone=True))
                elif not entry.is_dir():
                    with self._archive.open(entry) as old, copy.open(listed, "w") as new:
                        shutil.copyfileobj(old, new)
        return file.getvalue()


def _part_name(folder: str, target: str) -> str:
    """Part names are URIs that ignore case. Some zip writers use Windows' separator."""
    return posixpath.normpath(posixpath.join(folder, unquote(target).replace("\\", "/"))).lower()


def _listing(source: str) -> str:
    folder, name = posixpath.split(source)
    return _part_name(folder, f"_rels/{name}.rels")


def local_name(element: Element) -> str:
    return str(element.tag.rpartition("}")[2])


def namespace(element: Element) -> str:
    """In braces, as a tag starts with it."""
    return str(element.tag.removesuffix(local_name(element)))


def _append(parent: Element, name: str, **attributes: str) -> None:
    etree.SubElement(parent, namespace(parent) + name, attributes)
