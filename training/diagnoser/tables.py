"""The diagnoser's statistics and pretrained embeddings, from clean text."""

import math
from collections import Counter
from itertools import pairwise

import numpy as np
import rjieba
import torch
from torch import Tensor
from tqdm import tqdm

from cgec_ls.diagnose.features import Tables, parsed, pmi_bin, probability_bin
from cgec_ls.diagnose.network import WIDTH

CHARACTERS, BIGRAMS, WORDS, WORD_PAIRS = 4000, 80_000, 8000, 500_000
TAGGED_SHARE = 8  # one sentence in so many goes through the tagger, which is slow


def _commonest(counts: Counter[str], most: int) -> list[str]:
    return [item for item, count in counts.most_common(most) if count > 1]


def build_tables(sentences: list[str]) -> Tables:
    words, pairs, tagged, tag_totals, relations = (Counter[str]() for _ in range(5))
    for sentence in tqdm(sentences, "counting", mininterval=10):
        cut = ["^", *rjieba.cut(sentence), "$"]
        words.update(cut)
        pairs.update(f"{a} {b}" for a, b in pairwise(cut) if " " not in (a, b))
    for document in tqdm(parsed(sentences[::TAGGED_SHARE], with_heads=False), "tagging", mininterval=10):
        tagged.update(f"{token.text} {token.tag_}" for token in document)
        tag_totals.update(token.text for token in document)
    for document in parsed(sentences[:500]):
        relations.update(token.dep_ for token in document)
    total = words.total()
    return Tables(
        _commonest(Counter("".join(sentences)), CHARACTERS),
        _commonest(Counter(a + b for sentence in sentences for a, b in pairwise(f"^{sentence}$")), BIGRAMS),
        _commonest(words, WORDS),
        sorted({key.rpartition(" ")[2] for key in tagged}),
        sorted(relations),
        {key: probability_bin(n / (tag_totals[key.rpartition(" ")[0]] + 1)) for key, n in tagged.items()},
        {
            pair: pmi_bin(math.log(pairs[pair] * total / math.prod(words[word] for word in pair.split(" "))))
            for pair in _commonest(pairs, WORD_PAIRS)
        },
    )


def embeddings(sentences: list[str], items: list[str], characters: list[str]) -> Tensor:
    """Of characters or bigrams: the singular vectors of their positive PMI with nearby characters."""
    text, length = "".join(f"^{sentence}$" for sentence in sentences), len(items[0])
    item_numbers, numbers = ({item: n for n, item in enumerate(listed, 1)} for listed in (items, characters))
    rows = np.array([item_numbers.get(text[i : i + length], 0) for i in range(len(text))])
    contexts, span = np.array([numbers.get(c, 0) for c in text]), len(characters) + 1
    shifts = (-2, -1, length, length + 1)
    columns = len(shifts) * span
    cells = np.concatenate([rows * columns + n * span + np.roll(contexts, -shift) for n, shift in enumerate(shifts)])
    cells, counts = np.unique(cells, return_counts=True)
    row, column = np.divmod(cells, columns)
    smoothed = np.bincount(column, counts) ** 0.75
    pmi = np.log(counts / np.bincount(row, counts)[row] / (smoothed[column] / smoothed.sum()))
    kept = pmi > 0
    places, values = torch.tensor(np.stack([row, column])[:, kept]), torch.tensor(pmi[kept]).float()
    matrix = torch.sparse_coo_tensor(places, values, (len(items) + 1, columns), check_invariants=True)
    vectors, weights, _ = torch.svd_lowrank(matrix, WIDTH)
    return torch.nn.functional.normalize(vectors * weights.sqrt()).mul(WIDTH**0.5)
