"""Fits the judge of `cgec-ls diagnose`, on CGED units and learners' pairs that the tagger has not seen."""

from functools import partial

from tqdm import tqdm

from cgec_ls.diagnose.marks import Mark
from cgec_ls.diagnose.tagger import PROFILE, QUESTION, as_place, candidates, chosen
from cgec_ls.model.confidence.forest import Row
from cgec_ls.model.confidence.judge import Judge
from cgec_ls.model.profiles import CORRECTORS, Profile
from cgec_ls.model.store import Models
from cgec_ls.parallel import in_order
from cgec_ls.score import cged

from ..data.cged import Overlap, Unit, as_unit, read_units, with_correct_units
from ..data.files import read_pairs
from ..manifest import write_manifest
from ..reading import THREADS, one_blas_thread
from ..workshop import Workshop
from .forests import Table, fit_forest

UNITS, PAIRS = 2500, 3000
PAIR_WEIGHT = 0.3  # their marks are derived by rule
THRESHOLDS = tuple(n / 100 for n in range(14, 42, 2))
Read = list[tuple[Unit, dict[Mark, Row]]]


def _examples(read: Read, weight: float) -> list[tuple[Row, bool, float]]:
    return [(row, as_place(mark) in unit.places, weight) for unit, rows in read for mark, row in rows.items()]


def fit(shop: Workshop, models: Models) -> Profile:
    """A quarter of the units calibrate it, and choose its threshold."""
    profile, seen = Profile(CORRECTORS), Overlap(text for pair in read_pairs(shop.data, "learner") for text in pair)
    units = [unit for unit in read_units(shop.data) if unit.text not in seen][: shop.scaled(UNITS)]
    dev_units, fitted_units = units[::4], [unit for n, unit in enumerate(units) if n % 4]
    kept_apart = Overlap(unit.text for unit in units)
    pairs = [pair for pair in read_pairs(shop.data, "learner", held_out=True) if pair[0] not in kept_apart]

    def read(units: list[Unit]) -> Read:
        found = in_order(partial(candidates, models, Judge.of(models, profile.judge)), (u.text for u in units), THREADS)
        with one_blas_thread():
            return list(zip(units, tqdm(found, "reading", len(units), mininterval=30), strict=True))

    dev, examples = read(with_correct_units(dev_units)), _examples(read(with_correct_units(fitted_units)), 1)
    examples += _examples(read(list(map(as_unit, pairs[: shop.scaled(PAIRS)]))), PAIR_WEIGHT)
    path = models.folder / "confidence" / f"{PROFILE}-{QUESTION}.safetensors"
    fit_forest(Table.of(examples), Table.of(_examples(dev, 1)), models.tagger.stamp, path)
    write_manifest(models.folder)
    forest, gold = models.forest(PROFILE, QUESTION), {str(n): unit.places for n, (unit, _) in enumerate(dev)}

    def merit(least: float) -> float:
        scores = cged.score({str(n): chosen(forest, rows, least) for n, (_, rows) in enumerate(dev)}, gold)
        figures = " | ".join(f"{100 * counts.f(1):.1f}" for counts in scores.levels.values())
        print(f"| diagnosis of {len(dev)} units | {least} | {figures} |", flush=True)
        return scores.levels["position"].f(1)

    return Profile(CORRECTORS, hint=max(THRESHOLDS, key=merit))
