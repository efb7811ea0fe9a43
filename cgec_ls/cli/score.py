"""`cgec-ls score`."""

from argparse import Namespace
from collections.abc import Mapping
from functools import partial

from ..diagnose.formats import parse_results
from ..score import cged, errant, maxmatch, spelling
from ..score.counts import Counts
from ..score.m2 import parse_m2
from . import CLEAN
from .inputs import lines_of, parse_input, rows_of
from .output import warn


def _print_table(rows: Mapping[str, Counts], beta: float, accuracy: Mapping[str, float] | None = None) -> None:
    heads = ["Precision", "Recall", f"F{beta:g}", *(["Accuracy"] if accuracy else [])]
    print(" " * 14 + "".join(f"{head:>10}" for head in heads))
    for name, counts in rows.items():
        figures = [*counts.percentages(beta), *([100 * accuracy[name]] if accuracy else [])]
        print(f"{name:14}" + "".join(f"{figure:10.2f}" for figure in figures))


def run(arguments: Namespace) -> int:
    read = partial(parse_input, charset=arguments.encoding)
    if arguments.metric == "cged":
        scores = cged.score(*(read(name, parse_results) for name in (arguments.output, arguments.reference)))
        _print_table(scores.levels, 1, scores.accuracy)
        print(f"False positive rate: {100 * scores.false_positive_rate:.2f}")
        return CLEAN
    output = [line.strip() for line in read(arguments.output, lines_of)]
    if arguments.metric == "spelling":
        _print_table(spelling.score(output, read(arguments.reference, rows_of)), 1)
    elif arguments.metric == "errant":
        _print_table(errant.score(output, read(arguments.reference, parse_m2)), 0.5)
    else:
        _print_table({"maxmatch": maxmatch.score(output, read(arguments.reference, parse_m2))}, 0.5)
        if not maxmatch.is_segmented(output):
            warn("the output was cut into words like the source, which scores about one point above PKUNLP's cuts")
    return CLEAN
