"""The data folder, as symbol strings."""

import json
import lzma
import zlib
from pathlib import Path

from cgec_ls.model.symbols import symbols
from cgec_ls.text.scripts import to_simplified

Pair = tuple[str, str]
PAIR_SETS = ("learner", "native", "typos", "commits")
HELD_OUT_PAIRS, HELD_OUT_CLEAN = 8, 4  # per cent that no corrector sees; confidence is fitted on it


def read_lines(path: Path) -> list[str]:
    data = path.read_bytes()
    text = (lzma.decompress(data) if path.suffix == ".xz" else data).decode("utf-8-sig")
    return [line.rstrip("\r") for line in text.split("\n") if line.strip()]


def write_table(table: object, path: Path) -> None:
    path.write_bytes(lzma.compress(json.dumps(table, ensure_ascii=False, separators=(",", ":")).encode()))


def read_rows(path: Path) -> list[tuple[str, ...]]:
    """Each row is a source and one or more corrections."""
    rows = [tuple(map(symbols, line.strip().split("\t"))) for line in read_lines(path)]
    for row in rows:
        if len(row) < 2:
            raise ValueError(f"{path}: no tab between a source and its correction in {row[0]!r}")
    return rows


def read_dev(data: Path) -> dict[str, list[tuple[str, ...]]]:
    """A clean sentence is its own correction."""
    clean: list[tuple[str, ...]] = [(symbols(line),) * 2 for line in read_lines(data / "dev/clean.txt")]
    return {name: read_rows(data / "dev" / f"{name}.tsv") for name in PAIR_SETS} | {"clean": clean}


def _is_held_out(text: str, per_cent: int) -> bool:
    return zlib.crc32(text.encode()) % 100 < per_cent


def is_for_calibration(row: tuple[str, ...]) -> bool:
    """Half of a dev set calibrates the judges, and the other half shows how well."""
    return _is_held_out(row[0], 50)


def read_pairs(data: Path, name: str, *, held_out: bool = False) -> list[Pair]:
    rows = read_rows(data / "train" / f"{name}.tsv.xz")
    return [(r[0], r[1]) for r in rows if _is_held_out(r[1], HELD_OUT_PAIRS) == held_out]


def read_clean(data: Path, *, held_out: bool = False, folder: str = "clean") -> dict[str, list[str]]:
    """Sentences by domain, as written. `news-1.txt.xz` and `news-2.txt.xz` are one domain."""
    domains: dict[str, list[str]] = {}
    for path in sorted(data.glob(f"{folder}/*.txt.xz")):
        domains.setdefault(path.name.split(".")[0].split("-")[0], []).extend(
            line for line in read_lines(path) if _is_held_out(line, HELD_OUT_CLEAN) == held_out
        )
    return domains


def read_traditional(data: Path, *, held_out: bool = False) -> dict[str, list[str]]:
    """By region, in Simplified characters, as the models read them."""
    regions = read_clean(data, held_out=held_out, folder="traditional")
    return {region: list(map(to_simplified, lines)) for region, lines in regions.items()}


def split_held_out(domains: dict[str, list[str]]) -> tuple[list[str], list[str]]:
    """Held-out clean text for the gate, and the rest, for the confidence model."""
    lines = sorted((line for lines in domains.values() for line in lines), key=lambda x: zlib.adler32(x.encode()) % 997)
    cut = len(lines) * 3 // 4
    return lines[:cut], lines[cut:]
