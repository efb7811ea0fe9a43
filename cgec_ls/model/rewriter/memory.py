"""What the rewriter's decoder attends to, made from the states of the tagger's encoder."""

from collections.abc import Mapping

import numpy as np

from ..symbols import Operation
from ..tagger.heads import Floats, Linear, Transform

# A source position's channels, in order. The first four wire the decoder to copy.
CODE = 128  # a random code for its token, faded where the token is doubted
SHORT = 64  # enough of a code to recognise the token before it; and, after PLACE, the one before that
PLACE = 64
MEANING = 192  # of the token that would replace it, or go before it
OPINIONS = 5  # the log probabilities of the four operations, and that something is missing before it
REST = 251  # whatever else the decoder has learnt to take from the state
MEMORY = CODE + 2 * SHORT + PLACE + MEANING + OPINIONS + REST
SHIFT = 3  # centres the log probabilities


def _earlier(rows: Floats, steps: int = 1) -> Floats:
    return np.concatenate([np.zeros_like(rows[:steps]), rows[:-steps]])


class Memory:
    def __init__(self, weights: Mapping[str, Floats]) -> None:
        self._codes, self._places = weights["codes"], weights["places"]
        self._operation, self._direct = (Linear.named(weights, name) for name in ("operation", "direct"))
        self._replacing, self._adding = (
            Transform(weights, name, Linear.named(weights, f"{name}.3")) for name in ("replacing", "adding")
        )

    def __call__(self, ids: list[int], states: Floats) -> Floats:
        """`ids` and `states` run from [CLS] to [SEP]."""
        code, logits = self._codes[ids].astype(np.float32), self._operation(states)
        operations = logits[:, :-1] - np.logaddexp.reduce(logits[:, :-1], 1, keepdims=True)
        replaced, missing = operations[:, Operation.REPLACE, None], _earlier(-np.logaddexp(0, -logits[:, -1:]))
        share = (1 + np.tanh((replaced - missing) / 2)) / 2
        new = share * self._replacing(states) + (1 - share) * _earlier(self._adding(states))
        kept, short = code * (1 - np.exp(replaced)) * (1 - 0.5 * np.exp(missing)), code[:, :SHORT]
        copying = kept, _earlier(short), self._places[: len(ids)], _earlier(short, 2)
        parts = [*copying, new, operations + SHIFT, missing + SHIFT, self._direct(states)]
        return np.concatenate(parts, 1, dtype=np.float32)
