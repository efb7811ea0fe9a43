"""Chooses each profile's chain, thresholds and gate, and prints what it tried."""

import json
from collections.abc import Iterable
from dataclasses import asdict, dataclass, replace
from functools import cache, partial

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
from .data import read_dev, read_pairs
from .labels import Answers
from .workshop import Workshop

THREADS = Settings().workers
CHAINS = ("se", "sc,se", "se,sc", "se,se,sc", "nmt,se,sc")  # cheapest first
THRESHOLDS = tuple(n / 100 for n in range(35, 95, 5))
GATES = (0.04, 0.06, 0.08, 0.1, 0.125, 0.15, 0.2, 0.25, 0.3)
TOLERANCE = 0.3  # the F0.5 that a cheaper chain, or the gate, may cost
SURE_PRECISION = 0.96  # a little above the 95% that is promised for unseen text


@dataclass(frozen=True)
class Aim:
    sets: tuple[str, ...]  # whose F0.5 is to be highest
    flagged: float  # the most clean sentences that may be flagged
    precision: float  # the least
    hint: float


AIMS = {
    "writer": Aim(("typos",), flagged=0.012, precision=0.85, hint=0.9),
    "learner": Aim(("learner",), flagged=0.08, precision=0.0, hint=0.65),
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

    def counts(self, profile: Profile, aim: Aim) -> Counts:
        total = Counts()
        for name in aim.sets:
            found = zip(self.dev[name], self.run(profile, name), strict=True)
            output = [apply_edits(row[0], (c.edit for c in made if not c.is_hint)) for row, made in found]
            total = total.plus(errant.score(output, self._gold[name])[errant.ALL])
        return total

    def flagged(self, profile: Profile) -> float:
        return sum(map(bool, self.run(profile, "clean"))) / len(self.dev["clean"])

    def merit(self, profile: Profile, aim: Aim) -> float:
        """F0.5, less a hundred if the profile misses its aim."""
        counts, flagged = self.counts(profile, aim), self.flagged(profile)
        figures = " | ".join(f"{x:.1f}" for x in (*counts.percentages(), 100 * flagged))
        print(
            f"| {','.join(profile.chain)} | {profile.threshold} | {profile.gate} | {figures} |",
            flush=True,
        )
        return 100 * counts.f() - 100 * (flagged > aim.flagged or counts.precision < aim.precision)


def _tune(trials: Trials, aim: Aim) -> Profile:
    print("| Chain | Threshold | Gate | P | R | F0.5 | Clean flagged |")
    merit = cache(lambda profile: trials.merit(profile, aim))
    start = Profile(parse_chain("sc,se"), hint=aim.hint)
    best = max((replace(start, threshold=threshold) for threshold in reversed(THRESHOLDS)), key=merit)
    chains = [replace(best, chain=parse_chain(chain)) for chain in CHAINS]
    highest = max(map(merit, chains))
    best = next(profile for profile in chains if merit(profile) >= highest - TOLERANCE)
    least = merit(best) - TOLERANCE
    return next((p for gate in reversed(GATES) if merit(p := replace(best, gate=gate)) >= least), best)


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
    profiles = {name: _tune(trials, aim) for name, aim in AIMS.items()}
    sure = _sure(trials, profiles["learner"])
    profiles = {name: replace(profile, sure=sure) for name, profile in profiles.items()}
    profiles[tagger.PROFILE] = _tune_diagnosis(shop, trials.models, most)
    (shop.models / PROFILES_FILE).write_text(json.dumps({n: asdict(p) for n, p in profiles.items()}, indent=1) + "\n")
