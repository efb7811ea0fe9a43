"""The reliability plot: of the fixes with some confidence, how many are right?"""

from dataclasses import replace
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure

from cgec_ls import Checker
from cgec_ls.model.chain import changes
from cgec_ls.model.reading import Readings
from cgec_ls.parallel import in_order
from training.confidence.judges import CALIBRATED_ON
from training.confidence.labels import Answers
from training.data.files import is_for_calibration, read_dev

from .texts import head, row

BINS, LEAST = 10, 0.3


def _judged(checker: Checker, rows: list[tuple[str, ...]]) -> list[tuple[float, bool]]:
    """Each fix that the profile's chain makes with a low threshold: its confidence, and whether it is right."""
    grammar = checker.load()
    profile = replace(grammar.profile, threshold=LEAST, hint=1)

    def judge(pair: tuple[str, ...]) -> list[tuple[float, bool]]:
        found = (change for change in changes(Readings(grammar.models), profile, pair[0]) if not change.is_hint)
        return [(change.confidence, Answers(pair).is_right(change.edit)) for change in found]

    return [fix for fixes in in_order(judge, rows, checker.settings.workers) for fix in fixes]


def report(data: Path, models: str, picture: Path) -> None:
    dev = read_dev(data)
    axes = (figure := Figure(figsize=(4.5, 4.5), layout="tight")).subplots()
    axes.plot((0, 1), (0, 1), color="lightgrey")
    head("Profile", "Dev sets, the half that did not fit it", "Fixes", "Mean gap between confidence and precision")
    for name, sets in CALIBRATED_ON.items():
        rows = [pair for part in sets for pair in dev[part] if not is_for_calibration(pair)]
        confidence, right = np.array(_judged(Checker(name, models=models), rows)).T
        bins = np.unique((confidence * BINS).astype(int), return_inverse=True)[1]
        said, was = (np.bincount(bins, values) for values in (confidence, right))
        axes.plot(said / np.bincount(bins), was / np.bincount(bins), "o-", label=name)
        row(f"`{name}`", ", ".join(sets), len(right), float(100 * np.abs(said - was).sum() / len(right)))
    axes.set(xlabel="Confidence", ylabel="Share of fixes that a reference agrees with")
    axes.legend()
    figure.savefig(picture, dpi=100)
