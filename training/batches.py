"""Sentence pairs packed into rows, so that a step spends little on padding."""

import random
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor
from torch.utils.data import IterableDataset

from cgec_ls.correct.tokens import BOS, EOS, MAX_TOKENS, PAD

from .data import Pair
from .network import POSITIONS
from .vocabulary import Vocabulary, tag

Batch = dict[str, Tensor]
_GRIDS = ("source", "source_at", "source_of", "operation", "add", "target", "target_at", "target_of", "next")
_MISFITS = 12  # pairs that may fail to fit before a batch counts as full


def pack(vocabulary: Vocabulary, pairs: Iterable[Pair], rows: int) -> Batch:
    grids = {name: np.zeros((rows, POSITIONS), np.int64) for name in _GRIDS}
    used, misfits = np.zeros((rows, 2), np.int64), 0
    replaced: list[tuple[int, int]] = []
    added: list[tuple[int, int]] = []
    for number, (source, target) in enumerate(pairs, 1):
        lengths = len(source) + 2, len(target) + 1
        fits = (used + lengths <= POSITIONS).all(1)
        if not source or len(target) > MAX_TOKENS or not fits.any():
            if (misfits := misfits + 1) > _MISFITS:
                break
            continue
        row, tags, ids = int(fits.argmax()), tag(source, target), vocabulary.encode(target)
        left, right = ((row, slice(at, at + n)) for at, n in zip(used[row], lengths, strict=True))
        grids["source"][left] = [BOS, *vocabulary.encode(source), EOS]
        grids["target"][right], grids["next"][right] = [BOS, *ids], [*ids, EOS]
        grids["source_at"][left], grids["target_at"][right] = map(range, lengths)
        grids["source_of"][left] = grids["target_of"][right] = number
        grids["operation"][left] = tags.operations
        first = row * POSITIONS + used[row, 0]
        replaced += [(first + at, vocabulary.encode(c)[0]) for at, c in tags.replaced.items()]
        added += [(first + at, vocabulary.phrase_id(p)) for at, p in tags.added.items()]
        used[row] += lengths
    grids["add"].flat[[at for at, _ in added]] = 1
    # A negative label marks a filler, so that both heads take part in every step.
    for name, labels in (("replaced", replaced), ("added", added)):
        grids[f"{name}_at"], grids[name] = np.array(labels or [(0, -1)], np.int64).T
    grids["next"][grids["next"] == PAD] = -1
    for name in ("operation", "add"):
        grids[name][grids["source"] == PAD] = -1
    return {name: torch.from_numpy(grid.copy()) for name, grid in grids.items()}


@dataclass
class Stream(IterableDataset[Batch]):
    vocabulary: Vocabulary
    draw: Callable[[], Pair]
    rows: int

    def __iter__(self) -> Iterator[Batch]:
        random.seed(torch.initial_seed())  # differs by process, loader worker and resumed step
        while True:
            yield pack(self.vocabulary, iter(self.draw, None), self.rows)
