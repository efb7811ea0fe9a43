"""The CGED training units."""

import re
import zlib
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from cgec_ls.diagnose.formats import Place
from cgec_ls.diagnose.marks import Mark, mark_of
from cgec_ls.diagnose.tagger import as_place
from cgec_ls.model.symbols import symbols
from cgec_ls.text.edits import extract_edits

from .files import Pair, read_lines

SHARED_RUN = 10  # symbols in a row that mark two texts as one sentence

# The files are not well-formed XML.
_UNIT = re.compile(r"<TEXT[^>]*>(.*?)</TEXT>\s*<CORRECTION>(.*?)</CORRECTION>(.*?)</DOC>", re.DOTALL)
_ERROR = re.compile(r'start_off="(\d+)"\s*end_off="(\d+)"\s*type="([RMSW])"')


class Unit(NamedTuple):
    text: str
    correction: str
    places: set[Place]

    @property
    def is_held_out(self) -> bool:
        return zlib.crc32(self.text.encode()) % 10 == 0


class Overlap:
    """Holds every text that shares a sentence with one of `texts`."""

    def __init__(self, texts: Iterable[str]) -> None:
        self._runs = {run for text in texts for run in self._cut(text)}

    def __contains__(self, text: str) -> bool:
        return not self._runs.isdisjoint(self._cut(text))

    @staticmethod
    def _cut(text: str) -> list[str]:
        plain = symbols(text)
        return [plain[at : at + SHARED_RUN] for at in range(max(len(plain) - SHARED_RUN, 0) + 1)]


def as_unit(pair: Pair) -> Unit:
    marks: list[Mark] = []
    for mark in (mark_of(pair[0], edit) for edit in extract_edits(*pair)):
        if marks and mark.start <= marks[-1].end:  # two edits of one word: 相爱 → 爱情
            marks[-1] = Mark(min(marks[-1].start, mark.start), max(marks[-1].end, mark.end), "S")
        else:
            marks.append(mark)
    return Unit(*pair, set(map(as_place, marks)))


def read_units(data: Path) -> list[Unit]:
    return [
        Unit(text.strip(), correction.strip(), {Place(int(a), int(b), name) for a, b, name in _ERROR.findall(errors)})
        for path in sorted(data.glob("train/cged/*.xml.xz"))
        for text, correction, errors in _UNIT.findall("\n".join(read_lines(path)))
    ]


def with_correct_units(units: list[Unit]) -> list[Unit]:
    """Nearly every training unit has an error, and a third of a test's units have none."""
    return units + [Unit(unit.correction, unit.correction, set()) for unit in units[::2]]
