"""How a stored file names another file."""

import json
import os
from pathlib import Path


def relative_name(path: Path, folder: Path) -> str:
    """The same on every system and through any link, for as long as the two move together."""
    real = os.path.realpath(path)
    try:
        return Path(os.path.relpath(real, os.path.realpath(folder))).as_posix()
    except ValueError:  # on another of Windows' drives
        return Path(real).as_posix()


def json_bytes(value: object, indent: int | None = None) -> bytes:
    """With a line end. A name that is not UTF-8 comes with surrogates, which are written as JSON's escapes."""
    return f"{json.dumps(value, ensure_ascii=False, indent=indent)}\n".encode(errors="backslashreplace")
