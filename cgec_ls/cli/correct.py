"""`cgec-ls correct`."""

import io
import sys
from argparse import Namespace
from collections import deque
from collections.abc import Iterator
from itertools import takewhile
from typing import cast

from tqdm import tqdm

from ..checker import Checker
from ..errors import CheckError
from ..files.charsets import CHINESE, UTF8, Charset
from ..files.disk import MAX_BYTES, absolute
from ..prose import MAX_CHARACTERS
from ..prose.script import Script
from ..text.scripts import traditional_lead
from . import CLEAN
from .inputs import configured, lines_of, parse_input, standard_input
from .output import PROGRESS_AFTER, emit, warn

CHUNK = 1 << 16
REMEMBERED = 1000  # lines of a stream, of those that show its script


def _arriving() -> Iterator[bytes]:
    """Whole lines as soon as they come, so that another program can ask for one at a time."""
    stdin, rest = cast(io.BufferedReader, standard_input()), bytearray()
    while chunk := stdin.read1(CHUNK):
        whole, newline, part = chunk.rpartition(b"\n")
        if newline:
            yield bytes(rest + whole + newline)
            rest.clear()
        rest += part
        if len(rest) > MAX_BYTES:
            raise CheckError(f"a line is longer than {MAX_BYTES // 10**6} MB")
    yield bytes(rest)


def _decoded(data: bytes, charset: Charset) -> Iterator[list[str]]:
    """The lines, up to one that cannot be decoded."""
    try:
        yield lines_of(charset.decode(data).removeprefix("\ufeff"))
    except UnicodeDecodeError as error:
        yield from _decoded(data[: data.rfind(b"\n", 0, error.start) + 1], charset)
        raise CheckError(f"standard input is not valid {charset.name}; give its --encoding") from None


def _batches(name: str, charset: Charset | None) -> Iterator[list[str]]:
    if name == "-" and charset in (None, *CHINESE):
        for data in _arriving():
            yield from _decoded(data, charset or UTF8)
    else:
        yield parse_input(name, lines_of, charset)


def run(arguments: Namespace) -> int:
    settings, overrules, problems, _ = configured(absolute(arguments.file).parent, arguments)
    for problem in problems:
        warn(problem)
    checker = Checker.configured(settings, overrules, raw=bool(arguments.chain and not arguments.profile))
    done, earlier = 0, deque[str](maxlen=REMEMBERED)
    with tqdm(unit=" lines", delay=PROGRESS_AFTER, leave=False, disable=sys.stdout.isatty() or None) as bar:
        for lines in _batches(arguments.file, arguments.encoding):
            fitting = list(takewhile(lambda line: len(line) <= MAX_CHARACTERS, lines))
            for line in checker.correct_lines(fitting, script=Script([*earlier, *fitting])):
                emit(line)
                bar.update()
            done += len(fitting)
            earlier.extend(filter(traditional_lead, fitting))
            if len(fitting) < len(lines):
                raise CheckError(f"line {done + 1} has more than {MAX_CHARACTERS:,} characters")
    return CLEAN
