"""Fits the confidence models: trees on held-out training text, then a calibration on the dev sets."""

import random
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import lightgbm
import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import save_file
from tqdm import tqdm

from cgec_ls.correct.evidence import evidence
from cgec_ls.correct.heads import Floats
from cgec_ls.correct.models import Models
from cgec_ls.correct.reading import Reading
from cgec_ls.correct.tokens import symbols
from cgec_ls.correct.windows import LONGEST
from cgec_ls.parallel import in_order
from cgec_ls.user.settings import Settings

from .data import PAIR_SETS, read_clean, read_dev, read_pairs, split_held_out
from .labels import Answers
from .workshop import Workshop

QUESTIONS = ("fix", "place")
TREES = {
    "objective": "binary", "learning_rate": 0.06, "num_leaves": 40, "max_depth": 8, "min_data_in_leaf": 30,
    "feature_fraction": 0.4, "bagging_fraction": 0.8, "bagging_freq": 1, "lambda_l2": 10, "verbose": -1,
}  # fmt: skip
ROUNDS = 300
CLEAN_WEIGHT = 3.0  # most of what people write is right
QUIET = 0.04  # the gate's doubt below which no profile would read a clean sentence
REWRITTEN_SHARE = 6  # the rewriter, which is slow, reads one sentence in so many
MISTYPED_SHARE = 5  # one clean sentence in so many is also shown with a slip in it


class Sample(NamedTuple):
    rows: Floats
    labels: NDArray[np.bool_]  # a column for each question
    is_clean: NDArray[np.bool_]


def _held_out(shop: Workshop, most: int) -> Iterator[tuple[str, ...]]:
    random.seed(0)
    for name in PAIR_SETS:
        yield from read_pairs(shop.data, name, held_out=True)[:most]
    noise = shop.noise()
    for n, line in enumerate(split_held_out(read_clean(shop.data, held_out=True))[1][:most]):
        # Editors also show headings and list items, which have no full stop.
        text = symbols(random.choice(line[:-1].split("，")) if n % 6 == 1 else line)
        yield text, text
        if text and n % MISTYPED_SHARE == 0:
            yield noise.native(text), text


def _sample(models: Models, row: tuple[str, ...]) -> Sample | None:
    reading, is_clean = Reading(models, row[0]), set(row) == {row[0]}
    if not 0 < len(row[0]) <= LONGEST or (is_clean and reading.doubts.max() < QUIET):
        return None
    heard = zlib.adler32(row[0].encode()) % REWRITTEN_SHARE == 0
    edits = sorted({edit for edit, _ in reading.se + reading.sc + (reading.nmt if heard else [])})
    if not edits:
        return None
    answers = Answers(row)
    labels = np.array([(answers.is_right(edit), answers.is_rightly_placed(edit)) for edit in edits])
    return Sample(evidence(reading, edits, with_rewriter=heard), labels, np.full(len(edits), is_clean))


def gather(models: Models, rows: list[tuple[str, ...]], threads: int) -> Sample:
    samples = tqdm(in_order(lambda row: _sample(models, row), rows, threads), "reading", len(rows), mininterval=10)
    return Sample(*map(np.concatenate, zip(*filter(None, samples), strict=True)))


def _calibration(logits: Floats, labels: NDArray[np.bool_]) -> tuple[float, float]:
    """Platt's slope and offset, by Newton's method. From any start but zero it may diverge."""
    design, weights = np.stack([logits, np.ones_like(logits)], 1), np.zeros(2)
    for _ in range(25):
        chances = 1 / (1 + np.exp(-design @ weights))
        weights += np.linalg.solve(
            (design.T * chances * (1 - chances)) @ design + np.eye(2), design.T @ (labels - chances)
        )
    return float(weights[0]), float(weights[1])


def _write_forest(booster: lightgbm.Booster, slope: float, offset: float, path: Path) -> None:
    nodes: list[tuple[int, float, float, int, int]] = []

    def add(node: dict[str, Any]) -> int:
        at = len(nodes)
        nodes.append((0, 0.0, slope * node.get("leaf_value", 0) + offset / booster.num_trees(), at, at))
        if "split_feature" in node:
            nodes[at] = node["split_feature"], node["threshold"], 0.0, add(node["left_child"]), add(node["right_child"])
        return at

    roots = [add(tree["tree_structure"]) for tree in booster.dump_model()["tree_info"]]
    feature, threshold, value, left, right = map(np.array, zip(*nodes, strict=True))
    whole = {
        "roots": roots,
        "feature": feature,
        "children": np.stack([left, right], 1).ravel(),
        "depth": [TREES["max_depth"]],
    }
    arrays: dict[str, Any] = {name: np.array(column, np.int32) for name, column in whole.items()}
    path.parent.mkdir(exist_ok=True)
    save_file(arrays | {"threshold": threshold.astype(np.float32), "value": value.astype(np.float32)}, path)


def fit_forests(held_out: Sample, dev: Sample, folder: Path) -> None:
    for column, question in enumerate(QUESTIONS):
        weights = np.where(held_out.is_clean, CLEAN_WEIGHT, 1.0)
        booster = lightgbm.train(
            TREES, lightgbm.Dataset(held_out.rows, held_out.labels[:, column], weight=weights), ROUNDS
        )
        slope, offset = _calibration(np.asarray(booster.predict(dev.rows, raw_score=True)), dev.labels[:, column])
        _write_forest(booster, slope, offset, folder / "confidence" / f"{question}.safetensors")


def fit(shop: Workshop, most: int) -> None:
    threads = Settings().workers
    models = Models(shop.models, threads)
    dev = [row for rows in read_dev(shop.data).values() for row in rows[:most]]
    fit_forests(gather(models, list(_held_out(shop, most)), threads), gather(models, dev, threads), shop.models)
