"""What several commands read: settings, and text from a file or standard input."""

import sys
from argparse import Namespace
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from ..errors import CheckError
from ..files import MAX_BYTES, TextFile, decode, read_text
from ..lines import LINE_END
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


def warn(problem: str) -> None:
    print(f"cgec-ls: {problem}", file=sys.stderr)


def read_input(name: str) -> TextFile:
    return decode(sys.stdin.buffer.read(MAX_BYTES + 1)) if name == "-" else read_text(Path(name))


def parse_input(name: str, parse: Callable[[str], Parsed]) -> Parsed:
    try:
        return parse(read_input(name).text)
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
