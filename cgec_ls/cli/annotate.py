"""`cgec-ls annotate`."""

from argparse import Namespace

from ..errors import CheckError
from ..score.errant import annotate
from ..score.m2 import format_m2
from . import CLEAN
from .inputs import lines_of, parse_input, rows_of
from .output import emit


def run(arguments: Namespace) -> int:
    if arguments.targets:
        names = [arguments.source, *arguments.targets]
        columns = [parse_input(name, lines_of, arguments.encoding) for name in names]
        for name, column in zip(names, columns, strict=True):
            if len(column) != len(columns[0]):
                raise CheckError(f"{name} has {len(column)} lines, and {arguments.source} has {len(columns[0])}")
        rows = list(map(list, zip(*columns, strict=True)))
    else:
        pairs = parse_input(arguments.source, rows_of, arguments.encoding)
        rows = [[source, *filter(None, targets)] for source, *targets in pairs]
    for source, *targets in rows:
        emit(format_m2(annotate(source, targets or [""])))
    return CLEAN
