"""Sentence pairs packed into rows of even length, so that a step spends little on padding."""

import random
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import accumulate

import torch
from rapidfuzz.distance import Prefix
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence
from torch.utils.data import Dataset

from cgec_ls.model.symbols import BOS, EOS, MAX_TOKENS, PAD
from cgec_ls.text.edits import extract_edits
from cgec_ls.text.edits.classify import classify

from ..data.files import Pair
from .vocabulary import Vocabulary, tag

Batch = dict[str, Tensor]
UNLABELLED = -1
ROW_TOKENS = 170  # longer rows pad less, and cost more attention
_INPUTS = ("source", "source_at", "source_of", "target", "target_at", "target_of")


def alignment(source: str, target: str) -> list[int]:
    """For each target symbol, then the end: the source position to look at, where 0 is [CLS]."""
    places: list[int] = []
    done = 0
    for start, end, new in extract_edits(source, target):
        old = source[start:end]
        offsets = _reordered(old, new) if classify(old, new) == "W" else (min(n, len(old)) for n in range(len(new)))
        places += [*range(done, start), *(start + offset for offset in offsets)]
        done = end
    return [place + 1 for place in (*places, *range(done, len(source) + 1))]


def _reordered(old: str, new: str) -> list[int]:
    """Where each symbol of `new` was. A run goes on while it can, and else the longest begins."""
    offsets: list[int] = []
    for n, symbol in enumerate(new):
        free = [at for at, other in enumerate(old) if other == symbol and at not in offsets]
        runs = {at: Prefix.similarity(old[at:], new[n:]) for at in free}
        following = offsets[-1] + 1 if offsets else 0
        offsets.append(following if following in free else max(free, key=runs.__getitem__))
    return offsets


def _columns(vocabulary: Vocabulary, pair: Pair, number: int, first: int) -> dict[str, list[int]]:
    """One pair's inputs and labels. Its source begins at `first` in its row."""
    (source, target), tags = pair, tag(*pair)
    ids, positions, places = vocabulary.encode(target), range(len(source) + 2), alignment(source, target)
    return {
        "source": [BOS, *vocabulary.encode(source), EOS],
        "source_at": list(positions),
        "source_of": [number] * len(positions),
        "operation": list(tags.operations),
        "add": [at in tags.added for at in positions],
        "replaced": [
            vocabulary.encode(tags.replaced[at])[0] if at in tags.replaced else UNLABELLED for at in positions
        ],
        "added": [vocabulary.phrase_id(tags.added[at]) if at in tags.added else UNLABELLED for at in positions],
        "target": [PAD, BOS, *ids],  # CTranslate2's prompt has two tokens
        "target_at": list(range(len(ids) + 2)),
        "target_of": [number] * (len(ids) + 2),
        "next": [UNLABELLED, *ids, EOS],
        "looks_at": [UNLABELLED, *(first + place for place in places)],
        "goes_on_at": [UNLABELLED, *(first + min(place + 1, len(source) + 1) for place in (0, *places[:-1]))],
    }


def pack(vocabulary: Vocabulary, pairs: Iterable[Pair]) -> Batch:
    usable = [pair for pair in pairs if pair[0] and max(map(len, pair)) <= MAX_TOKENS]
    rows: list[list[Pair]] = [[] for _ in range(sum(len(source) + 2 for source, _ in usable) // ROW_TOKENS + 1)]
    used = [0] * len(rows)
    for pair in sorted(usable, key=lambda pair: -len(pair[0])):
        lightest = used.index(min(used))
        rows[lightest].append(pair)
        used[lightest] += len(pair[0]) + 2
    grids: dict[str, list[Tensor]] = {}
    for row in filter(None, rows):
        firsts = accumulate((len(source) + 2 for source, _ in row), initial=0)
        parts = [
            _columns(vocabulary, pair, n, first) for n, (pair, first) in enumerate(zip(row, firsts, strict=False), 1)
        ]
        for name in parts[0]:
            grids.setdefault(name, []).append(torch.tensor([int(value) for part in parts for value in part[name]]))
    return {name: pad_sequence(grid, True, PAD if name in _INPUTS else UNLABELLED) for name, grid in grids.items()}


@dataclass
class Batches(Dataset[Batch]):
    """A batch depends only on the number of its first pair, so no process or resumed run repeats one."""

    vocabulary: Vocabulary
    pair: Callable[[int], Pair]
    size: int  # in pairs

    def __getitem__(self, first: int) -> Batch:
        random.seed(first)
        return pack(self.vocabulary, map(self.pair, range(first, first + self.size)))
