"""Chooses each profile's chain, thresholds and gate, and prints what it tried."""

import json
from collections.abc import Iterable
from dataclasses import asdict, dataclass, replace
from functools import cache, partial
from statistics import mean

from cgec_ls.correct.chain import Change, changes, reader
from cgec_ls.correct.models import Models
from cgec_ls.correct.profiles import PROFILES_FILE, Profile, parse_chain
from cgec_ls.correct.tokens import symbols
from cgec_ls.corrector import Corrector
from cgec_ls.diagnose import tagger
from cgec_ls.edits import apply_edits
from cgec_ls.parallel import in_order
from cgec_ls.prose import extract
from cgec_ls.score import cged, errant
from cgec_ls.score.counts import Counts
from cgec_ls.user.settings import Settings

from .cged import read_units, with_correct_units
from .data import PAIR_SETS, read_dev, read_pairs
from .labels import Answers
from .workshop import Workshop

THREADS = Settings().workers
CHAINS = ("se", "sc,se", "se,sc", "se,se,sc", "nmt,se,sc")  # cheapest first
THRESHOLDS = tuple(n / 100 for n in range(34, 92, 2))
GATES = (0.04, 0.06, 0.08, 0.1, 0.125, 0.15, 0.2, 0.25, 0.3)
TOLERANCE = 0.3  # the F0.5 that a cheaper chain, or the gate, may cost
SURE_PRECISION = 0.96  # a little above the 95% that is promised for unseen text


@dataclass(frozen=True)
class Aim:
    sets: tuple[str, ...]  # whose F0.5 is to be highest
    flagged: float  # the most clean sentences that may be flagged
    precision: float  # the least
    recall: float  # the least
    hint: float


AIMS = {
    "writer": Aim(("typos",), flagged=0.012, precision=0.85, recall=0.5, hint=0.9),
    "learner": Aim(("learner",), flagged=0.08, precision=0.0, recall=0.0, hint=0.65),
}


class Trials:
    """Runs profiles on the dev sets, and keeps every reading, since profiles share most of them."""

    def __init__(self, shop: Workshop, most: int) -> None:
        self.models = Models(shop.models, THREADS)
        self._read = reader(self.models, Profile(()))
        self.dev = {name: rows[:most] for name, rows in read_dev(shop.data).items()}
        self._gold = {name: [errant.annotate(row[0], row[1:]) for row in rows] for name, rows in self.dev.items()}
        self.run = cache(self._run)

    def changes(self, profile: Profile, texts: Iterable[str]) -> list[list[Change]]:
        return list(in_order(lambda text: changes(self.models, profile, text, self._read), texts, THREADS))

    def _run(self, profile: Profile, name: str) -> list[list[Change]]:
        return self.changes(profile, (row[0] for row in self.dev[name]))

    def counts(self, profile: Profile, *sets: str) -> Counts:
        total = Counts()
        for name in sets:
            found = zip(self.dev[name], self.run(profile, name), strict=True)
            output = [apply_edits(row[0], (c.edit for c in made if not c.is_hint)) for row, made in found]
            total = total.plus(errant.score(output, self._gold[name])[errant.ALL])
        return total

    def mean_f(self, profile: Profile) -> float:
        return 100 * mean(self.counts(profile, name).f() for name in PAIR_SETS)

    def flagged(self, profile: Profile) -> float:
        return sum(map(bool, self.run(profile, "clean"))) / len(self.dev["clean"])

    def merit(self, name: str, profile: Profile) -> float:
        """F0.5, less a hundred if the profile misses its aim."""
        aim = AIMS[name]
        counts, flagged = self.counts(profile, *aim.sets), self.flagged(profile)
        figures = " | ".join(f"{x:.1f}" for x in (*counts.percentages(), 100 * flagged))
        print(f"| {name} | {','.join(profile.chain)} | {profile.threshold} | {profile.gate} | {figures} |", flush=True)
        misses = flagged > aim.flagged or counts.precision < aim.precision or counts.recall < aim.recall
        return 100 * counts.f() - 100 * misses


def _tune(trials: Trials) -> dict[str, Profile]:
    """A threshold for each aim; the cheapest chain that is near the best for all; then each gate."""
    print("| Profile | Chain | Threshold | Gate | P | R | F0.5 | Clean flagged |")
    merit = cache(trials.merit)
    chained = {}
    for name, aim in AIMS.items():
        options = (Profile(parse_chain("sc,se"), threshold, hint=aim.hint) for threshold in reversed(THRESHOLDS))
        best = max(options, key=partial(merit, name))
        chained[name] = [replace(best, chain=parse_chain(chain)) for chain in CHAINS]
    least = {name: max(merit(name, p) for p in options) - TOLERANCE for name, options in chained.items()}
    shortfalls = [max(0, *(least[name] - merit(name, chained[name][n]) for name in AIMS)) for n in range(len(CHAINS))]
    tuned = {}
    for name in AIMS:
        ungated = chained[name][shortfalls.index(min(shortfalls))]
        gated = (replace(ungated, gate=gate) for gate in reversed(GATES))
        floor = trials.mean_f(ungated) - TOLERANCE
        tuned[name] = next((p for p in gated if merit(name, p) > 0 and trials.mean_f(p) >= floor), ungated)
    return tuned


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


def _tune_diagnosis(shop: Workshop, models: Models, most: int) -> Profile:
    """On CGED training units of which the tagger has seen no sentence."""
    seen = {text for pair in read_pairs(shop.data, "learner") for text in pair}
    unseen = (
        u for u in read_units(shop.data) if not any(symbols(s.text) in seen for s in extract(u.text, "text").sentences)
    )
    units = with_correct_units(list(unseen)[:most])
    gold = {str(n): unit.places for n, unit in enumerate(units)}
    profile = Profile(parse_chain("sc,se"), threshold=1.0, hint=0.1)
    found = list(in_order(partial(tagger.places, Corrector(models, profile)), (unit.text for unit in units), THREADS))

    def position_f1(least: float) -> float:
        places = {
            str(n): {p for p, confidence in scored.items() if confidence >= least} for n, scored in enumerate(found)
        }
        score = 100 * cged.score(places, gold).levels["position"].f(1)
        print(f"| diagnosis of {len(units)} units | {least} | {score:.1f} |", flush=True)
        return score

    return replace(profile, hint=max((n / 100 for n in range(10, 60, 4)), key=position_f1))


def tune(shop: Workshop, most: int) -> None:
    trials = Trials(shop, most)
    profiles = _tune(trials)
    sure = _sure(trials, profiles["learner"])
    profiles = {name: replace(profile, sure=sure) for name, profile in profiles.items()}
    profiles[tagger.PROFILE] = _tune_diagnosis(shop, trials.models, most)
    (shop.models / PROFILES_FILE).write_text(json.dumps({n: asdict(p) for n, p in profiles.items()}, indent=1) + "\n")
