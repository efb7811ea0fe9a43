"""Chooses each profile's chain, thresholds and gate, and prints what it tried."""

import json
from collections.abc import Iterable
from dataclasses import asdict, dataclass, replace
from functools import cache, partial
from typing import Any

from cgec_ls.diagnose import tagger
from cgec_ls.model.chain import changes
from cgec_ls.model.draft import SymbolChange
from cgec_ls.model.profiles import PROFILES_FILE, Profile, parse_chain
from cgec_ls.model.reading import Readings
from cgec_ls.model.store import Models
from cgec_ls.parallel import in_order
from cgec_ls.score import errant
from cgec_ls.score.counts import Counts
from cgec_ls.text.edits import apply_edits

from ..data.files import read_dev
from ..reading import THREADS, one_blas_thread
from ..workshop import Workshop
from . import diagnosis
from .labels import Answers

CHAINS = ("se", "se,sc", "se,sc,nmt", "se,nmt,sc,se")  # cheapest first
THRESHOLDS = (0.48, 0.56, 0.64, 0.72, 0.8)
NUDGES = (-0.06, -0.04, -0.02, 0, 0.02, 0.04)
GATES = (0.04, 0.06, 0.08, 0.1, 0.125, 0.15, 0.2, 0.25, 0.3)
GLANCES = (0.15, 0.2, 0.25, 0.3, 0.4)
TOLERANCE = 0.2  # the F0.5 that each saving may cost: a cheaper chain, fewer rereadings, the gate
SURE_PRECISION = 0.96  # a little above the 95% that is promised for unseen text
SENTENCES = 2000  # the most from each dev set


@dataclass(frozen=True)
class Aim:
    sets: tuple[str, ...]  # whose F0.5 is to be highest
    flagged: float  # the most clean sentences that may be flagged
    hint: float
    chains: tuple[str, ...] = CHAINS


AIMS = {
    "writer": Aim(("typos", "commits"), flagged=0.008, hint=0.9),
    "learner": Aim(("learner",), flagged=0.045, hint=0.85, chains=CHAINS[2:]),
}


class Trials:
    """Runs profiles on the dev sets, and keeps every reading, since they share most. That takes up to 16 GB."""

    def __init__(self, shop: Workshop, models: Models) -> None:
        self._readings = Readings(models)
        self.dev = {name: rows[: shop.scaled(SENTENCES)] for name, rows in read_dev(shop.data).items()}
        self._gold = {name: [errant.annotate(row[0], row[1:]) for row in rows] for name, rows in self.dev.items()}
        self._found: dict[tuple[Profile, str], list[list[SymbolChange]]] = {}

    def run(self, profile: Profile, name: str) -> list[list[SymbolChange]]:
        if (profile, name) not in self._found:
            found = in_order(partial(changes, self._readings, profile), (row[0] for row in self.dev[name]), THREADS)
            with one_blas_thread():
                self._found[profile, name] = list(found)
        return self._found[profile, name]

    def counts(self, profile: Profile, *sets: str) -> Counts:
        total = Counts()
        for name in sets:
            found = zip(self.dev[name], self.run(profile, name), strict=True)
            output = [apply_edits(row[0], (c.edit for c in made if not c.is_hint)) for row, made in found]
            total = total.plus(errant.score(output, self._gold[name])[errant.ALL])
        return total

    def flagged(self, profile: Profile) -> float:
        return sum(map(bool, self.run(profile, "clean"))) / len(self.dev["clean"])

    def merit(self, profile: Profile) -> float:
        """F0.5, less a point for each clean sentence in a thousand that is flagged beyond the aim."""
        aim = AIMS[profile.judge]
        counts, flagged = self.counts(profile, *aim.sets), self.flagged(profile)
        settings = profile.judge, ",".join(profile.chain), profile.threshold, profile.glance, profile.gate
        figures = (f"{x:.1f}" for x in (*counts.percentages(), 100 * flagged))
        print("|", " | ".join(map(str, (*settings, *figures))), "|", flush=True)
        return 100 * counts.f() - 1000 * max(flagged - aim.flagged, 0)


def _tune(trials: Trials, name: str) -> Profile:
    """The threshold for the fullest chain; each saving, as far as it costs little; and the threshold again."""
    aim, merit = AIMS[name], cache(trials.merit)
    fullest = Profile(parse_chain(aim.chains[-1]), hint=aim.hint, judge=name, gate=GATES[0])
    best = max((replace(fullest, threshold=threshold) for threshold in THRESHOLDS), key=merit)
    savings: dict[str, Iterable[Any]] = {
        "chain": map(parse_chain, aim.chains),
        "glance": GLANCES[::-1],
        "gate": GATES[::-1],
    }
    for setting, values in savings.items():
        options, least = [replace(best, **{setting: value}) for value in values], merit(best) - TOLERANCE
        best = next(option for option in options if merit(option) >= least)
    best = max((replace(best, threshold=round((best.threshold or 0) + nudge, 2)) for nudge in NUDGES), key=merit)
    return replace(best, sure=_sure(trials, best))


def _sure(trials: Trials, profile: Profile) -> float:
    """The lowest confidence from which fixes on all the dev sets together are precise enough."""
    judged = [
        (change.confidence, Answers(row).is_right(change.edit))
        for name, rows in trials.dev.items()
        for row, found in zip(rows, trials.run(profile, name), strict=True)
        for change in found
        if not change.is_hint
    ]
    right, sure = 0, 1.0
    for count, (confidence, is_right) in enumerate(sorted(judged, reverse=True), 1):
        right += is_right
        sure = confidence if right / count >= SURE_PRECISION else sure
    return round(sure, 3)


def make(shop: Workshop) -> None:
    models = Models(shop.models, THREADS)
    print("| Profile | Chain | Threshold | Glance | Gate | P | R | F0.5 | Clean flagged |")
    profiles = {name: _tune(Trials(shop, models), name) for name in AIMS}
    profiles[tagger.PROFILE] = diagnosis.fit(shop, models)
    (shop.models / PROFILES_FILE).write_text(json.dumps({n: asdict(p) for n, p in profiles.items()}, indent=1) + "\n")
