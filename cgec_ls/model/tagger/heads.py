"""The small layers on top of the encoder, in NumPy."""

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


class Linear:
    """It multiplies whole numbers, so that no rounding can make a row's result depend on its batch."""

    def __init__(self, weight: Floats, bias: Floats) -> None:
        (self._weight, self._units), self._bias = _in_whole_numbers(weight.astype(np.float32)), bias

    @classmethod
    def named(cls, weights: Mapping[str, Floats], name: str) -> "Linear":
        return cls(weights[f"{name}.weight"], weights[f"{name}.bias"])

    def __call__(self, rows: Floats) -> Floats:
        whole, units = _in_whole_numbers(rows)
        return np.ascontiguousarray((self._weight @ whole.T * self._units).T * units + self._bias)


class Transform:
    """The shape of BERT's masked-word head: a linear layer, GELU, a norm, and then `last`."""

    def __init__(self, weights: Mapping[str, Floats], name: str, last: Linear) -> None:
        self._first, self._last = Linear.named(weights, f"{name}.0"), last
        self._scale, self._shift = weights[f"{name}.2.weight"], weights[f"{name}.2.bias"]

    def __call__(self, rows: Floats) -> Floats:
        x = self._first(rows)
        x = 0.5 * x * (1 + np.tanh(math.sqrt(2 / math.pi) * (x + 0.044715 * x * x * x)))
        x -= x.mean(-1, keepdims=True)
        x /= np.sqrt((x * x).mean(-1, keepdims=True))
        return self._last(x * self._scale + self._shift)


def choices(head: Transform, states: list[Floats], needs: list[Floats]) -> list[dict[int, Floats]]:
    """For each sentence: the probabilities at each place that may need a choice."""
    places = [np.flatnonzero(need >= FLOOR) for need in needs]
    chances = iter(softmax(head(np.concatenate([rows[at] for rows, at in zip(states, places, strict=True)]))))
    return [{place: next(chances) for place in at.tolist()} for at in places]
