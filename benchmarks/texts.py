"""The texts that are measured, and the tables that are printed."""

from collections.abc import Iterable
from pathlib import Path

from cgec_ls.files.disk import read_text
from cgec_ls.files.sources import read_source, walk
from cgec_ls.prose import extract
from cgec_ls.text.characters import is_han

FEWEST_CHARACTERS = 8


def lines(path: Path) -> list[str]:
    return [line for line in read_text(path).text.split("\n") if line.strip()]


def rows(path: Path) -> list[list[str]]:
    return [line.split("\t") for line in lines(path)]


def sentences(path: Path) -> list[str]:
    """The distinct, finished sentences of a document, or of a folder of them."""
    sources = map(read_source, walk(path, print) if path.is_dir() else [path])
    found = (s for source in sources for s in extract(source.text, source.language).sentences if s.is_finished)
    return list(dict.fromkeys(s.text for s in found if sum(map(is_han, s.text)) >= FEWEST_CHARACTERS))


def head(*cells: str) -> None:
    print()
    row(*cells)
    print("|" + "---|" * len(cells))


def row(*cells: object) -> None:
    print("| " + " | ".join(f"{c:.1f}" if isinstance(c, float) else str(c) for c in cells) + " |", flush=True)


def per_cent(flags: Iterable[object]) -> float:
    counted = list(map(bool, flags))
    return 100 * sum(counted) / max(len(counted), 1)
