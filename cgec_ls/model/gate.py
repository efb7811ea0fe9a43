"""A small convolutional network that says where the tagger is worth running."""

import math
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load_file

from ..text.words import Word
from .proposal import Proposal
from .speller.lexicon import Lexicon
from .tagger.heads import Floats

CLUES = 10
DILATIONS = (1, 1, 2, 4)
PARTS_OF_SPEECH = "?abcdfimnpqrstuvxz"
_PART = {letter: i for i, letter in enumerate(PARTS_OF_SPEECH)}


def clues(
    words: list[Word], scores: list[tuple[float, int]], spellings: list[Proposal], lexicon: Lexicon
) -> tuple[NDArray[np.int64], Floats]:
    """For each symbol: its part of speech and place in its word, and what the speller knows."""
    best = [0.0] * len(words)
    for (start, end, _), score in spellings:
        best[start:end] = [max(score, old) for old in best[start:end]]
    parts, rows = [], []
    for i, word in enumerate(words):
        (score, length), (next_score, next_length) = scores[i], scores[i + 1]
        parts.append(4 * _PART.get(word.tag[0], 0) + 2 * (i == word.start) + (i + 1 == word.end))
        rows.append((
            score / 3, next_score / 3, length == 1, length / 4, next_length == 1, next_length / 4,
            math.log1p(lexicon.words.get(word.text, 0)) / 8, word.tag in ("nr", "ns", "nz", "nrt"),
            best[i], math.log(best[i] + 0.02) / 4 + 1,
        ))  # fmt: skip
    return np.array(parts), np.array(rows, np.float32)


class Gate:
    def __init__(self, path: Path) -> None:
        self._weights = {name: value.astype(np.float32) for name, value in load_file(path).items()}

    def doubts(self, ids: list[int], parts: NDArray[np.int64], rows: Floats) -> Floats:
        """For each symbol, the probability that it is wrong or that something is missing before it."""
        w, length = self._weights, len(ids)
        x = w["tokens.weight"][ids] + w["parts.weight"][parts] + rows @ w["clues.weight"].T
        for n, step in enumerate(DILATIONS):
            padded = np.zeros((length + 2 * step, x.shape[1]), np.float32)
            padded[step:-step] = x
            seen = np.concatenate([padded[:length], x, padded[2 * step :]], 1)
            hidden = np.maximum(seen @ w[f"up.{n}.weight"].T + w[f"up.{n}.bias"], 0)
            x = x + hidden @ w[f"down.{n}.weight"].T
        logits = x @ w["out.weight"][0] + w["out.bias"]
        return np.asarray((1 + np.tanh(logits / 2)) / 2)
