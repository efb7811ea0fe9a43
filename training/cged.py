"""The CGED training units."""

import re
import zlib
from pathlib import Path
from typing import NamedTuple

from cgec_ls.diagnose.formats import Place

from .data import read_lines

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


def read_units(data: Path) -> list[Unit]:
    return [
        Unit(text.strip(), correction.strip(), {Place(int(a), int(b), name) for a, b, name in _ERROR.findall(errors)})
        for path in sorted(data.glob("train/cged/*.xml.xz"))
        for text, correction, errors in _UNIT.findall("\n".join(read_lines(path)))
    ]


def with_correct_units(units: list[Unit]) -> list[Unit]:
    """Nearly every training unit has an error, and a third of a test's units have none."""
    return units + [Unit(unit.correction, unit.correction, set()) for unit in units[::2]]
