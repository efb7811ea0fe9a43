"""What several commands read: settings, and text from a file or standard input."""

import sys
from argparse import Namespace
from collections.abc import Callable
from pathlib import Path
from typing import BinaryIO, TypeVar

from ..errors import CheckError
from ..files.charsets import Charset
from ..files.decoding import TextFile
from ..files.disk import read_stream, read_text
from ..text.lines import LINE_END
from ..user.folders import Stored, stored_for
from ..user.settings import SCHEMA

Parsed = TypeVar("Parsed")


def configured(folder: Path, arguments: Namespace) -> Stored:
    """What holds in a folder, with the command's options on top."""
    stored = stored_for(folder)
    options = {key: value for key, value in vars(arguments).items() if key in SCHEMA}
    settings, problems = stored.settings.updated(options, Path.cwd())
    if problems:
        raise CheckError("; ".join(problems))
    return stored._replace(settings=settings)


def standard_input() -> BinaryIO:
    if not sys.stdin:
        raise CheckError("standard input is closed")
    return sys.stdin.buffer


def read_input(name: str, charset: Charset | None) -> TextFile:
    return read_stream(standard_input(), charset) if name == "-" else read_text(Path(name), charset)


def parse_input(name: str, parse: Callable[[str], Parsed], charset: Charset | None) -> Parsed:
    try:
        return parse(read_input(name, charset).text)
    except CheckError as error:
        raise CheckError(f"{name}: {error}") from None


def lines_of(text: str) -> list[str]:
    lines = LINE_END.split(text)
    return lines if lines[-1] else lines[:-1]


def rows_of(text: str) -> list[list[str]]:
    """`source TAB target…` lines."""
    rows = [(number, line.rstrip(" ").split("\t")) for number, line in enumerate(lines_of(text), 1) if line.strip()]
    for number, row in rows:
        if len(row) < 2:
            raise CheckError(f"line {number} has no tab between a source and its correction")
    return [row for _, row in rows]
