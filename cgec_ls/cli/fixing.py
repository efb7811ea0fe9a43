"""`--fix`: putting the fixed text in the place of the text that was checked."""

import sys
from pathlib import Path

from ..errors import CheckError
from ..files.decoding import TextFile
from ..files.disk import write_atomically
from .output import emit_file
from .project import Project


def save_fixed(project: Project, path: Path, checked: TextFile, data: bytes, text: str) -> None:
    if unread := [file for file, is_read in project.stored(path.parent).files.items() if not is_read]:
        raise CheckError(f"{unread[0]} cannot be read, and may hold words or files to leave alone")
    if project.is_stdin(path):
        emit_file(data, text, sys.stdout)
    elif not path.is_file():
        raise CheckError("it is not an ordinary file")
    elif path.read_bytes() != checked.data:
        raise CheckError("it changed while it was being checked")
    else:
        write_atomically(path, data)
