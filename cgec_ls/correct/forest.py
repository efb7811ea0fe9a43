"""Boosted trees, stored as flat arrays."""

from pathlib import Path

import numpy as np
from safetensors.numpy import load_file

from .heads import Floats


class Forest:
    """A leaf is its own child, so every tree can take the same number of steps."""

    def __init__(self, path: Path) -> None:
        arrays = load_file(path)
        self._roots, self._children = arrays["roots"], arrays["children"]
        self._feature, self._threshold = arrays["feature"], arrays["threshold"]
        self._value, self._depth = arrays["value"], int(arrays["depth"][0])

    def probabilities(self, rows: Floats) -> list[float]:
        nodes, row = np.tile(self._roots, (len(rows), 1)), np.arange(len(rows))[:, None]
        for _ in range(self._depth):
            nodes = self._children[2 * nodes + (rows[row, self._feature[nodes]] > self._threshold[nodes])]
        return list((1 / (1 + np.exp(-self._value[nodes].sum(1)))).tolist())
