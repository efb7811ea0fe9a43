"""The CGED shared tasks' metrics."""

from collections.abc import Callable, Hashable, Mapping
from typing import NamedTuple

from ..diagnose.formats import Place
from ..errors import CheckError
from .counts import Counts

Results = Mapping[str, set[Place]]  # by unit; an empty set says that it is correct
LEVELS: dict[str, Callable[[Place], Hashable]] = {
    "detection": lambda _: True,
    "identification": lambda place: place.type,
    "position": lambda place: place,
}


class Scores(NamedTuple):
    false_positive_rate: float
    levels: dict[str, Counts]
    accuracy: dict[str, float]


def score(output: Results, gold: Results) -> Scores:
    """Only the reference's units count: the official truth of 2017 leaves out four of its input."""
    if missing := sorted(gold.keys() - output.keys()):
        raise CheckError(f"the output lacks {len(missing)} of the reference's units, such as {missing[0]}")
    output = {unit: output[unit] for unit in gold}
    correct = [unit for unit, places in gold.items() if not places]
    left_alone = sum(not output[unit] for unit in correct)
    passed = sum(not places for places in output.values())
    levels, accuracy = {}, {}
    for level, view in LEVELS.items():
        ours, theirs = ({(u, view(p)) for u, places in side.items() for p in places} for side in (output, gold))
        levels[level] = Counts(len(ours & theirs), len(ours), len(theirs))
        accuracy[level] = (len(ours & theirs) + left_alone) / max(len(ours) + passed, 1)
    return Scores(1 - left_alone / len(correct) if correct else 0.0, levels, accuracy)
