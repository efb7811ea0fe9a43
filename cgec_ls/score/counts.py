"""Precision, recall and F, and the choice among several references."""

from collections.abc import Sequence
from typing import NamedTuple

from ..errors import CheckError


class Counts(NamedTuple):
    right: int = 0
    proposed: int = 0
    gold: int = 0

    def plus(self, other: "Counts") -> "Counts":
        return Counts(self.right + other.right, self.proposed + other.proposed, self.gold + other.gold)

    @property
    def precision(self) -> float:
        return self.right / self.proposed if self.proposed else 1.0

    @property
    def recall(self) -> float:
        return self.right / self.gold if self.gold else 1.0

    def f(self, beta: float = 0.5) -> float:
        weighted = self.proposed + beta**2 * self.gold
        return (1 + beta**2) * self.right / weighted if weighted else 1.0

    def percentages(self, beta: float = 0.5) -> tuple[float, float, float]:
        return 100 * self.precision, 100 * self.recall, 100 * self.f(beta)


def best_reference(total: Counts, options: Sequence[Counts]) -> int:
    """The one that gives the best running F0.5, as the standard scorers choose."""
    ranks = [(total.plus(c).f(), c.right, -c.proposed - c.gold / 4) for c in options]
    return ranks.index(max(ranks))


def require_same_length(output: Sequence[object], gold: Sequence[object]) -> None:
    if len(output) != len(gold):
        raise CheckError(f"the output has {len(output)} sentences, and the reference {len(gold)}")
