"""Boosted trees, stored as flat arrays with the names of their features."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file

from ..stamp import check_stamp

Row = dict[str, float]  # features by name
TYPE = "type"  # the feature by whose value, from 0 to 3, a forest is calibrated


def feature_stamp(row: Row) -> dict[str, str]:
    return {"features": " ".join(row)}


class Forest:
    """A leaf is its own child, so every tree can take the same number of steps."""

    def __init__(self, path: Path, stamp: Mapping[str, str]) -> None:
        check_stamp(path, stamp)
        arrays = load_file(path)
        self._roots, self._children = arrays["roots"], arrays["children"]
        self._feature, self._threshold = arrays["feature"], arrays["threshold"]
        self._value, self._depth = arrays["value"], int(arrays["depth"][0])
        self._calibration = arrays["calibration"]
        self._path, self._is_checked = path, False

    def probabilities(self, rows: Sequence[Row]) -> list[float]:
        if not rows:
            return []
        if not self._is_checked:
            check_stamp(self._path, feature_stamp(rows[0]))
            self._is_checked = True
        values = np.array([list(row.values()) for row in rows], np.float32)
        nodes, row = np.tile(self._roots, (len(rows), 1)), np.arange(len(rows))[:, None]
        for _ in range(self._depth):
            nodes = self._children[2 * nodes + (values[row, self._feature[nodes]] > self._threshold[nodes])]
        slope, offset = self._calibration[[int(row[TYPE]) for row in rows]].T
        return list((1 / (1 + np.exp(-slope * self._value[nodes].sum(1) - offset))).tolist())
