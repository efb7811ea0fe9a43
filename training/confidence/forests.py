"""Fits boosted trees, calibrates them by type of edit, and writes them as the product reads them."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import lightgbm
import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import save_file

from cgec_ls.model.confidence.forest import TYPE, Row, feature_stamp

TREES = {
    "objective": "binary", "learning_rate": 0.05, "num_leaves": 31, "max_depth": 7, "min_data_in_leaf": 30,
    "feature_fraction": 0.35, "bagging_fraction": 0.8, "bagging_freq": 1, "lambda_l2": 10, "verbose": -1,
    "deterministic": True, "num_threads": 1,
}  # fmt: skip
ROUNDS, TYPES = 300, 4
PULL = 8.0  # of each type's calibration toward that of all types, which matters where a type is rare
Numbers = NDArray[np.float64]


class Table(NamedTuple):
    names: list[str]
    values: NDArray[np.float32]
    labels: NDArray[np.bool_]
    weights: Numbers

    @classmethod
    def of(cls, examples: Sequence[tuple[Row, bool, float]]) -> "Table":
        rows, labels, weights = zip(*examples, strict=True)
        values = np.array([list(row.values()) for row in rows], np.float32)
        return cls(list(rows[0]), values, np.array(labels), np.array(weights))


def _platt(logits: Numbers, labels: NDArray[np.bool_], weights: Numbers, prior: Numbers, pull: float) -> Numbers:
    """A slope and an offset, by Newton's method. From any start but zero it may diverge."""
    design, line = np.stack([logits, np.ones_like(logits)], 1), np.zeros(2)
    for _ in range(25):
        chances = (1 + np.tanh(design @ line / 2)) / 2
        curvature = (design.T * weights * chances * (1 - chances)) @ design + pull * np.eye(2)
        line += np.linalg.solve(curvature, design.T @ (weights * (labels - chances)) + pull * (prior - line))
    return line


def _calibration(booster: lightgbm.Booster, dev: Table) -> Numbers:
    logits, types = np.asarray(booster.predict(dev.values, raw_score=True)), dev.values[:, dev.names.index(TYPE)]
    common = _platt(logits, dev.labels, dev.weights, np.array([1.0, 0.0]), PULL)
    return np.array([_platt(logits, dev.labels, dev.weights * (types == n), common, PULL) for n in range(TYPES)])


def _flattened(booster: lightgbm.Booster) -> dict[str, NDArray[Any]]:
    nodes: list[tuple[int, float, float, int, int]] = []

    def add(node: dict[str, Any]) -> int:
        at = len(nodes)
        nodes.append((0, 0.0, node.get("leaf_value", 0), at, at))
        if "split_feature" in node:
            nodes[at] = node["split_feature"], node["threshold"], 0.0, add(node["left_child"]), add(node["right_child"])
        return at

    roots = [add(tree["tree_structure"]) for tree in booster.dump_model()["tree_info"]]
    feature, threshold, value, left, right = map(np.array, zip(*nodes, strict=True))
    children, depth = np.stack([left, right], 1).ravel(), [TREES["max_depth"]]
    whole = {"roots": roots, "feature": feature, "children": children, "depth": depth}
    arrays: dict[str, NDArray[Any]] = {name: np.array(column, np.int32) for name, column in whole.items()}
    return arrays | {"threshold": threshold.astype(np.float32), "value": value.astype(np.float32)}


def fit_forest(held_out: Table, dev: Table, stamp: Mapping[str, str], path: Path) -> None:
    booster = lightgbm.train(TREES, lightgbm.Dataset(held_out.values, held_out.labels, weight=held_out.weights), ROUNDS)
    arrays = _flattened(booster) | {"calibration": _calibration(booster, dev).astype(np.float32)}
    path.parent.mkdir(exist_ok=True)
    save_file(arrays, path, {**stamp, **feature_stamp(dict.fromkeys(held_out.names, 0))})
