"""The CGED files."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ..errors import CheckError
from ..text.lines import LINE_END

LONGEST_UNIT = 5000
_INPUT = re.compile(r"\(sid=([^)\s,]+)\)\s*(.*)|([^\t,]+)\t(.*)", re.DOTALL)
_RESULT = re.compile(
    r"([^,\t]+?) ?[,\t]\s*+(?:correct|(\d{1,9})[,\s]++(\d{1,9})[,\s]++([RMSW])(?:[,\s].*)?)", re.DOTALL
)


class Place(NamedTuple):
    """Characters count from 1, and both ends are included. M names the character after the gap."""

    first: int
    last: int
    type: str


def _lines(text: str) -> Iterator[tuple[int, str]]:
    return ((number, line) for number, line in enumerate(LINE_END.split(text), 1) if line.strip())


def parse_input(text: str) -> list[tuple[str, str]]:
    units = []
    for number, line in _lines(text):
        if not (match := _INPUT.fullmatch(line)):
            raise CheckError(f"line {number} is neither `id TAB text` nor `(sid=id) TAB text`")
        if len(line) > LONGEST_UNIT:
            raise CheckError(f"line {number} has more than {LONGEST_UNIT} characters")
        units.append(((match[1] or match[3]).strip(), (match[2] or match[4] or "").rstrip()))
    return units


def parse_results(text: str) -> dict[str, set[Place]]:
    results: dict[str, set[Place]] = {}
    for number, line in _lines(text):
        if not (match := _RESULT.fullmatch(line.strip())):
            raise CheckError(f"line {number} is neither `id, correct` nor `id, start, end, type`")
        places = results.setdefault(match[1], set())
        if match[2]:
            places.add(Place(int(match[2]), int(match[3]), match[4]))
    return results


def format_results(unit: str, places: Iterable[Place]) -> str:
    return "\n".join(f"{unit}, {p.first}, {p.last}, {p.type}" for p in sorted(places)) or f"{unit}, correct"
