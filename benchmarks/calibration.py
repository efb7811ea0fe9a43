"""The reliability plot: of the fixes with some confidence, how many are right?"""

from pathlib import Path

import numpy as np
from matplotlib.figure import Figure

from cgec_ls import Checker
from cgec_ls.correct.chain import changes
from cgec_ls.correct.profiles import Profile
from cgec_ls.correct.tokens import symbols
from cgec_ls.correct.windows import LONGEST
from cgec_ls.parallel import in_order
from training.data import read_dev, read_rows
from training.labels import Answers

from .texts import head, row

BINS = 10


def report(data: Path, models: str, picture: Path) -> None:
    checker = Checker(models=models)
    loaded, profile = checker.load().models, Profile(("se", "sc"), threshold=1 / BINS)

    def judge(pair: tuple[str, ...]) -> list[tuple[float, bool]]:
        found = changes(loaded, profile, symbols(pair[0])) if len(pair[0]) <= LONGEST else []
        return [(change.confidence, Answers(pair).is_right(change.edit)) for change in found]

    sets = {
        "dev sets (fitted)": [pair for pairs in read_dev(data).values() for pair in pairs],
        "SIGHAN 2015 (unseen)": read_rows(data / "test/sighan15.tsv"),
    }
    axes = (figure := Figure(figsize=(4.5, 4.5), layout="tight")).subplots()
    axes.plot((0, 1), (0, 1), color="lightgrey")
    head("Set", "Fixes", "Mean gap between confidence and precision, points")
    for name, pairs in sets.items():
        confidence, right = np.array([x for xs in in_order(judge, pairs, checker.settings.workers) for x in xs]).T
        bins = np.unique((confidence * BINS).astype(int), return_inverse=True)[1]
        said, was = (np.bincount(bins, values) for values in (confidence, right))
        axes.plot(said / np.bincount(bins), was / np.bincount(bins), "o-", label=name)
        row(name, len(right), float(100 * np.abs(said - was).sum() / len(right)))
    axes.set(xlabel="Confidence", ylabel="Share of fixes that a reference agrees with")
    axes.legend()
    figure.savefig(picture, dpi=100)
