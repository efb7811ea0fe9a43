"""Where a command's words go. Text is exact for another program, and harmless where a person reads it."""

import os
import stat
import sys
from contextlib import suppress
from typing import TextIO

from tqdm import tqdm

from ..printable import printable

PROGRESS_AFTER = 2  # seconds
_WORKFLOWS = ("GITHUB_ACTIONS", "TF_BUILD")  # set where a log obeys commands


def is_shown(stream: TextIO) -> bool:
    """A workflow's log is a pipe like any other, so in a workflow only a file is taken for a program's."""
    if any(map(os.environ.get, _WORKFLOWS)):
        with suppress(OSError):
            return not stat.S_ISREG(os.fstat(stream.fileno()).st_mode)
    return stream.isatty()


def emit(text: str) -> None:
    """A line or more of a command's result."""
    print(printable(text, keep="\t\n") if is_shown(sys.stdout) else text, flush=True)


def emit_file(data: bytes, text: str, out: TextIO) -> None:
    """A program gets the `data`, in its own encoding. A person gets its `text`."""
    harmless = printable(plain := text.replace("\r\n", "\n"), keep="\t\n")
    out.flush()
    out.buffer.write(harmless.encode() if out.isatty() or (harmless != plain and is_shown(out)) else data)


def tell(line: str) -> None:
    tqdm.write(printable(line), sys.stderr)


def warn(problem: str) -> None:
    tell(f"cgec-ls: {problem}")
