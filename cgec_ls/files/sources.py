"""The files that `check` is given: finding them, and reading them."""

import os
from collections.abc import Callable, Iterator
from enum import Enum
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from ..errors import CheckError
from ..prose.languages import choose_language, language_named, language_of_file
from .catalogue import decode_catalogue
from .charsets import Charset
from .decoding import TextFile
from .disk import read_bytes, read_text

if TYPE_CHECKING:
    from .gitignore import Ignored

_WORD = (".docx", ".docm", ".dotx", ".dotm")
_OTHER_DOCUMENTS = (".doc", ".dot", ".wps", ".wpt", ".odt", ".rtf", ".pages")
_BOOKKEEPING = frozenset({".git", ".hg", ".svn", ".cgec-ls", ".ipynb_checkpoints"})
_LIBRARIES = frozenset({".venv", "node_modules"})


class Reason(Enum):
    """Why a file or folder is passed over."""

    OTHER_DOCUMENT = "to be saved as .docx first"
    UNKNOWN = "of no known language"
    FOREIGN = "not in an encoding for Chinese (see --encoding)"
    EXCLUDED = "excluded by the settings"
    IGNORED = "ignored by git"
    LIBRARY = "installed libraries"
    LINK = "links and special files"
    LOCK = "Word's lock files"


class Source(NamedTuple):
    text: str
    language: str
    file: TextFile | None  # None where the text cannot be written back


def read_source(path: Path, language: str | None = None, charset: Charset | None = None) -> Source:
    if path.suffix.lower() in _WORD:
        from .word import read_word

        return Source(read_word(path), "docx", None)
    if path.suffix.lower() in _OTHER_DOCUMENTS and not language:
        raise CheckError(f"{path.suffix} files are not read; save it as .docx")
    language = language or choose_language(path)
    if language_named(language) == "po" and not charset:
        file = decode_catalogue(read_bytes(path))
    else:
        file = read_text(path, charset)
    return Source(file.text, language, file)


def walk(
    top: Path, on_error: Callable[[OSError], None], on_pass: Callable[[Path, bool, Reason], None] | None = None
) -> Iterator[Path]:
    """The files to check under a folder. `on_pass` hears of each other entry, and whether it is a folder."""
    from .gitignore import Ignored

    pending = [(top, Ignored.at(top, on_error))]
    while pending:
        folder, ignored = pending.pop()
        try:
            with os.scandir(folder) as listing:
                entries = sorted((e for e in listing if e.name not in _BOOKKEEPING), key=lambda entry: entry.name)
            verdicts = [(folder / e.name, e.is_dir(follow_symlinks=False), _reason(e, ignored)) for e in entries]
        except OSError as error:
            on_error(error)
            continue
        for path, is_folder, reason in verdicts:
            if reason and on_pass:
                on_pass(path, is_folder, reason)
            elif not reason and not is_folder:
                yield path
        below = [path for path, is_folder, reason in verdicts if is_folder and not reason]
        pending += ((path, ignored.inside(path, on_error)) for path in reversed(below))


def _reason(entry: os.DirEntry[str], ignored: "Ignored") -> Reason | None:
    is_folder, path = entry.is_dir(follow_symlinks=False), Path(entry.name)
    if ignored.covers(entry.name, is_folder):
        return Reason.IGNORED
    if is_folder:
        return Reason.LIBRARY if entry.name in _LIBRARIES else None
    if not entry.is_file(follow_symlinks=False):
        return Reason.LINK
    if entry.name.startswith("~$"):
        return Reason.LOCK
    if path.suffix.lower() in _OTHER_DOCUMENTS:
        return Reason.OTHER_DOCUMENT
    return None if language_of_file(path) else Reason.UNKNOWN
