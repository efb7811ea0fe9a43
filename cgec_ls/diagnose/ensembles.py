"""Three ways to join the models' errors, after Yang et al. (IJCNLP 2017)."""

from collections import Counter
from collections.abc import Callable

from .formats import Place

Scored = list[dict[Place, float]]  # one model's errors in each unit
Ensemble = Callable[[list[Scored]], list[set[Place]]]
DROPPED, VOTES = 0.2, 2


def union(models: list[Scored]) -> list[set[Place]]:
    return [set().union(*unit) for unit in zip(*models, strict=True)]


def ranked(models: list[Scored]) -> list[set[Place]]:
    """The union, after each model drops the lowest-scoring fifth of its errors in the whole input."""

    def pruned(units: Scored) -> Scored:
        scores = sorted(score for unit in units for score in unit.values())
        return [{p: s for p, s in unit.items() if s >= scores[int(DROPPED * len(scores))]} for unit in units]

    return union(list(map(pruned, models)))


def vote(models: list[Scored]) -> list[set[Place]]:
    tallies = (Counter(place for places in unit for place in places) for unit in zip(*models, strict=True))
    return [{place for place, votes in tally.items() if votes >= VOTES} for tally in tallies]


ENSEMBLES: dict[str, Ensemble] = {"union": union, "ranked": ranked, "vote": vote}
