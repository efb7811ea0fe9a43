"""Files made from essays. A record beside them tells which are ours and untouched, and only those are replaced."""

import hashlib
import json
import os
from collections.abc import Iterator
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import NamedTuple

from ..errors import CheckError
from .disk import read_text, write_atomically
from .names import json_bytes, relative_name

RECORD, VERSION = ".cgec-ls-output.json", 1


class Made(NamedTuple):
    source: str  # from the record's folder; empty for a file that is made from many
    sha256: str  # as it was written


class Written(NamedTuple):
    path: Path
    is_kept: bool = False  # it has been edited, and there is nothing new to put in it
    edited: Path | None = None  # an earlier one that it would have replaced


def read_record(folder: Path) -> dict[str, Made]:
    if not os.path.lexists(path := folder / RECORD):
        return {}
    with suppress(ValueError, KeyError, TypeError, AttributeError, RecursionError, CheckError):
        stored = json.loads(read_text(path).text) if path.is_file() else {}
        if stored["version"] == VERSION:
            return {name: Made(*("" + made[key] for key in Made._fields)) for name, made in stored["files"].items()}
    raise CheckError(f"{path} is damaged, or from a later release; delete it, and no file there will be replaced")


class Outputs:
    def __init__(self) -> None:
        self._records: dict[Path, dict[str, Made]] = {}

    def write(self, wanted: Path, source: Path | None, data: bytes) -> Written:
        """At `wanted`, or else under the first numbered name that is free or that holds this source's own file."""
        wanted.parent.mkdir(parents=True, exist_ok=True)
        if (folder := Path(os.path.realpath(wanted.parent))) not in self._records:
            self._records[folder] = read_record(folder)
        record, edited = self._records[folder], None
        made = Made(relative_name(source, folder) if source else "", hashlib.sha256(data).hexdigest())
        for path in _numbered(wanted):
            if os.path.lexists(path):
                if not (earlier := record.get(path.name)) or earlier.source != made.source or path.is_symlink():
                    continue
                is_untouched = _digest(path) == earlier.sha256
                if earlier == made:
                    return Written(path, is_kept=not is_untouched)
                if not is_untouched:
                    edited = path
                    continue
            break
        write_atomically(path, data)
        record[path.name] = made
        return Written(path, edited=edited)

    def save_records(self) -> None:
        for folder, record in self._records.items():
            files = {name: made._asdict() for name, made in sorted(record.items()) if os.path.lexists(folder / name)}
            write_atomically(folder / RECORD, json_bytes({"version": VERSION, "files": files}, indent=1))


def _numbered(path: Path) -> Iterator[Path]:
    yield path
    yield from (path.with_stem(f"{path.stem} ({number})") for number in count(2))


def _digest(path: Path) -> str | None:
    if not path.is_file():
        return None
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def copies_among(paths: set[Path]) -> Iterator[Path]:
    """Those that were made from another of the paths, or from many."""
    real = {os.path.realpath(path) for path in paths}
    for folder in {path.parent for path in paths}:
        with suppress(OSError, ValueError, CheckError):  # writing there will name the fault
            for name, made in read_record(folder).items():
                if folder / name in paths and (not made.source or os.path.realpath(folder / made.source) in real):
                    yield folder / name
