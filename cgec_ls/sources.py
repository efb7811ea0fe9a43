"""The files that `check` is given: finding them, and reading them."""

import os
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple
from zipfile import BadZipFile, ZipFile

from pathspec import GitIgnoreSpec

from .errors import CheckError
from .files import TextFile, read_text
from .prose.languages import choose_language, language_of_file

MAX_UNPACKED = 100_000_000  # bytes of XML in a .docx
_NEVER = frozenset({".git", ".hg", ".svn", ".cgec-ls", ".venv", "node_modules"})
_Rules = list[tuple[Path, GitIgnoreSpec]]


class Source(NamedTuple):
    text: str
    language: str
    file: TextFile | None  # None where the text cannot be written back


def read_source(path: Path, language: str | None = None) -> Source:
    if path.suffix.lower() == ".docx":
        return Source(_docx_text(path), "docx", None)
    file = read_text(path)
    return Source(file.text, language or choose_language(path), file)


def _docx_text(path: Path) -> str:
    """A line for each paragraph, those in tables included, with tracked changes accepted."""
    from lxml import etree

    word = {"w": "http://schemas.openxmlformats.org/wordprocessingml/2006/main"}
    try:
        with ZipFile(path) as package:
            if package.getinfo("word/document.xml").file_size > MAX_UNPACKED:
                raise CheckError(f"it unpacks to more than {MAX_UNPACKED // 10**6} MB")
            body = etree.fromstring(package.read("word/document.xml"), etree.XMLParser(resolve_entities=False))
    except (BadZipFile, KeyError, etree.XMLSyntaxError):
        raise CheckError("it is not a Word document, or is damaged or encrypted") from None
    marks = {"tab": "\t", "br": "\n", "oMath": "\ufffc"}
    runs = "(w:r | *[not(self::w:del or self::w:moveFrom)]//w:r[count(ancestor::w:p) = $depth])/*"
    parts = etree.XPath(f"{runs} | *[local-name() = 'oMath']", namespaces=word)
    lines = []
    for paragraph in body.xpath("//w:p[not(ancestor::*[local-name() = 'Fallback'])]", namespaces=word):
        depth = 1 + len(list(paragraph.iterancestors(paragraph.tag)))
        named = ((etree.QName(part).localname, part.text or "") for part in parts(paragraph, depth=depth))
        lines.append("".join(text if name == "t" else marks.get(name, "") for name, text in named))
    return "\n".join(lines)


def _own_rules(folder: Path) -> _Rules:
    files = (path for path in (folder / ".git/info/exclude", folder / ".gitignore") if os.path.isfile(path))
    lines = [line for path in files for line in path.read_text("utf-8-sig", "replace").splitlines()]
    # Git passes over a pattern that ends in a backslash or is a lone "!"; pathspec refuses it.
    valid = (line for line in lines if not line.rstrip().endswith("\\") and line.strip() != "!")
    return [(folder, GitIgnoreSpec.from_lines(valid))] if lines else []


def _is_ignored(path: Path, is_folder: bool, rules: _Rules) -> bool:
    """The nearest .gitignore that speaks of a path decides."""
    for folder, spec in reversed(rules):
        verdict = spec.check_file(path.relative_to(folder).as_posix() + "/" * is_folder).include
        if verdict is not None:
            return verdict
    return False


def walk(top: Path, on_error: Callable[[OSError], None]) -> Iterator[Path]:
    """The files of known languages under a folder, less those that git ignores. Links are not followed."""
    whole = Path(os.path.abspath(top))
    repository = next((f for f in (whole, *whole.parents) if (f / ".git").exists()), whole)
    above = [rule for f in reversed(whole.parents) if f.is_relative_to(repository) for rule in _own_rules(f)]
    inherited = {whole: above}
    for name, folders, files in os.walk(whole, onerror=on_error):
        folder = Path(name)
        rules = inherited.pop(folder) + _own_rules(folder)
        folders[:] = sorted(f for f in folders if f not in _NEVER and not _is_ignored(folder / f, True, rules))
        inherited |= {folder / f: rules for f in folders}
        for path in (folder / file for file in sorted(files) if not file.startswith("~$")):  # Word's lock files
            if (
                language_of_file(path)
                and path.is_file()
                and not path.is_symlink()
                and not _is_ignored(path, False, rules)
            ):
                yield top / path.relative_to(whole)
