"""The tagger's heads that choose a character or a phrase, in NumPy."""

import math
from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]
FLOOR = 0.025  # below this probability, a choice is not worked out
_LENGTH = 4000  # its square is under 2**24, so float32 holds every partial sum of a dot product exactly


def softmax(logits: Floats) -> Floats:
    powers = np.exp(logits - logits.max(-1, keepdims=True))
    return np.asarray(powers / powers.sum(-1, keepdims=True))


def _in_whole_numbers(rows: Floats) -> tuple[Floats, Floats]:
    units = np.linalg.norm(rows, axis=1, keepdims=True) / _LENGTH + 1e-12
    return np.rint(rows / units), units


class _Linear:
    """It multiplies whole numbers, so that no rounding can make a row's result depend on its batch."""

    def __init__(self, weight: Floats, bias: Floats) -> None:
        (self._weight, self._units), self._bias = _in_whole_numbers(weight.astype(np.float32)), bias

    def __call__(self, rows: Floats) -> Floats:
        whole, units = _in_whole_numbers(rows)
        return np.ascontiguousarray((self._weight @ whole.T * self._units).T * units + self._bias)


class Chooser:
    def __init__(self, weights: Mapping[str, Floats], head: str, table: str, bias: str) -> None:
        self._first = _Linear(weights[f"{head}.0.weight"], weights[f"{head}.0.bias"])
        self._scale, self._shift = weights[f"{head}.2.weight"], weights[f"{head}.2.bias"]
        self._last = _Linear(weights[table], weights[bias])

    def choices(self, states: list[Floats], needs: list[Floats]) -> list[dict[int, Floats]]:
        """For each sentence: the probabilities at each place that may need a choice."""
        places = [np.flatnonzero(need >= FLOOR) for need in needs]
        x = self._first(np.concatenate([rows[at] for rows, at in zip(states, places, strict=True)]))
        x = 0.5 * x * (1 + np.tanh(math.sqrt(2 / math.pi) * (x + 0.044715 * x * x * x)))
        x -= x.mean(-1, keepdims=True)
        x /= np.sqrt((x * x).mean(-1, keepdims=True))
        chances = iter(softmax(self._last(x * self._scale + self._shift)))
        return [{place: next(chances) for place in at.tolist()} for at in places]
