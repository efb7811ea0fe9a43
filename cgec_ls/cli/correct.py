"""`cgec-ls correct`."""

import io
import sys
from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path
from typing import cast

from tqdm import tqdm

from ..checker import Checker
from ..errors import CheckError
from ..files import MAX_BYTES
from . import CLEAN
from .check import PROGRESS_AFTER
from .inputs import configured, lines_of, parse_input, warn

CHUNK = 1 << 16


def _arriving() -> Iterator[list[str]]:
    """Whole lines as soon as they come, so that another program can ask for one at a time."""
    stdin, rest = cast(io.BufferedReader, sys.stdin.buffer), bytearray()
    while chunk := stdin.read1(CHUNK):
        whole, newline, part = chunk.rpartition(b"\n")
        if newline:
            yield _decoded(rest + whole + newline)
            rest.clear()
        rest += part
        if len(rest) > MAX_BYTES:
            raise CheckError(f"a line is longer than {MAX_BYTES // 10**6} MB")
    yield _decoded(rest)


def _decoded(data: bytearray) -> list[str]:
    try:
        return lines_of(data.decode("utf-8-sig"))
    except UnicodeDecodeError:
        raise CheckError("standard input is not UTF-8; for another encoding, give the file's name") from None


def run(arguments: Namespace) -> int:
    settings, overrules, problems, _ = configured(Path(arguments.file).absolute().parent, arguments)
    for problem in problems:
        warn(problem)
    checker = Checker.configured(settings, overrules, raw=bool(arguments.chain and not arguments.profile))
    batches = _arriving() if arguments.file == "-" else [parse_input(arguments.file, lines_of)]
    with tqdm(unit=" lines", delay=PROGRESS_AFTER, leave=False, disable=sys.stdout.isatty() or None) as bar:
        for lines in batches:
            for line in checker.correct_lines(lines):
                print(line, flush=True)
                bar.update()
    return CLEAN
