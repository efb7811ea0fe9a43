"""The tagger network: for each symbol, what to do with it and what to add after it."""

import json
import math
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

import ctranslate2
import numpy as np
from safetensors.numpy import load_file

from ..stamp import vocabulary_stamp
from ..symbols import BOS, EOS, PAD, UNK, Operation
from .heads import Floats, Linear, Transform, choices, softmax

STEP = 16  # widths are multiples of this


@dataclass(frozen=True)
class Tags:
    """Probabilities. Gap `i` lies before symbol `i`, so there is one more gap than symbols."""

    operations: Floats  # by symbol and operation
    missing: Floats  # by gap
    replacements: dict[int, Floats]  # by symbol and token, given that the symbol is replaced
    phrases: dict[int, Floats]  # by gap and phrase, given that something is missing
    wrong: Floats  # by symbol
    states: Floats  # the encoder's, from [CLS] to [SEP], which the rewriter reads too

    @property
    def doubt(self) -> float:
        """How many of its symbols and gaps are expected to be wrong."""
        return float(self.wrong.sum() + self.missing.sum())


class Tagger:
    def __init__(self, folder: Path, threads: int, device: str) -> None:
        # The extra worker keeps a typed sentence from queueing behind a backlog.
        self._encoder = ctranslate2.Encoder(
            str(folder), device, compute_type="int8", inter_threads=threads + 1, intra_threads=1
        )
        self.tokens: list[str] = json.loads((folder / "vocabulary.json").read_bytes())
        self.phrases: list[str] = json.loads((folder / "phrases.json").read_bytes())
        self.token_ids = {token: i for i, token in enumerate(self.tokens)}
        self.phrase_ids = {phrase: i for i, phrase in enumerate(self.phrases)}
        self.stamp = vocabulary_stamp(self.tokens)
        heads = load_file(folder / "heads.safetensors")
        self._weight, self._bias = heads["operation.weight"].T.astype(np.float32), heads["operation.bias"]
        self._replace = Transform(heads, "replace", Linear(heads["embedding.weight"], heads["replace_bias"]))
        self._add = Transform(heads, "add", Linear.named(heads, "phrase"))

    def ids(self, text: str) -> list[int]:
        return [self.token_ids.get(symbol, UNK) for symbol in text]

    def read(self, texts: Collection[str]) -> dict[str, Tags]:
        """A text is padded to the same width in any batch, since the width changes int8 results."""
        ordered, states = sorted(texts, key=len), list[Floats]()
        for width, group in groupby(ordered, lambda text: math.ceil((len(text) + 2) / STEP) * STEP):
            batch = list(group)
            states += (rows[: len(text) + 2] for text, rows in zip(batch, self._encode(batch, width), strict=True))
        return dict(zip(ordered, self._tags(states), strict=True)) if texts else {}

    def _encode(self, texts: list[str], width: int) -> Floats:
        ids = np.full((len(texts), width), PAD, np.int32)
        for row, text in zip(ids, texts, strict=True):
            row[: len(text) + 2] = [BOS, *self.ids(text), EOS]
        lengths = np.array([len(text) + 2 for text in texts], np.int32)
        output = self._encoder.forward_batch(*map(ctranslate2.StorageView.from_array, (ids, lengths)))
        return np.array(output.last_hidden_state.to_device(ctranslate2.Device.cpu).to(ctranslate2.DataType.float32))

    def _tags(self, states: list[Floats]) -> Iterator[Tags]:
        logits = [rows[:-1] @ self._weight + self._bias for rows in states]
        operations, missing = [softmax(x[1:, :4]) for x in logits], [1 / (1 + np.exp(-x[:, 4])) for x in logits]
        replaced = choices(self._replace, [rows[1:] for rows in states], [p[:, Operation.REPLACE] for p in operations])
        wrong = [1 - p[:, Operation.KEEP] for p in operations]
        return map(Tags, operations, missing, replaced, choices(self._add, states, missing), wrong, states)
