"""The tagger network: for each symbol, what to do with it and what to add after it."""

import json
import math
from dataclasses import dataclass
from pathlib import Path

import ctranslate2
import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load_file

from .tokens import SPECIALS, Operation

Floats = NDArray[np.float32]
FLOOR = 0.025  # below this probability, the costly heads are not consulted


def softmax(logits: Floats) -> Floats:
    powers = np.exp(logits - logits.max(-1, keepdims=True))
    return np.asarray(powers / powers.sum(-1, keepdims=True))


@dataclass(frozen=True)
class Tags:
    """Probabilities. Gap `i` lies before symbol `i`, so there is one more gap than symbols."""

    operations: Floats  # by symbol and operation
    missing: Floats  # by gap
    replacements: dict[int, Floats]  # by symbol and token, given that the symbol is replaced
    phrases: dict[int, Floats]  # by gap and phrase, given that something is missing
    wrong: Floats  # by symbol


class Tagger:
    def __init__(self, folder: Path, threads: int, device: str) -> None:
        self._encoder = ctranslate2.Encoder(
            str(folder), device, compute_type="int8", inter_threads=threads, intra_threads=1
        )
        self.tokens: list[str] = json.loads((folder / "vocabulary.json").read_bytes())
        self.phrases: list[str] = json.loads((folder / "phrases.json").read_bytes())
        self.token_ids = {token: i for i, token in enumerate(self.tokens)}
        self.phrase_ids = {phrase: i for i, phrase in enumerate(self.phrases)}
        self._heads = {n: v.astype(np.float32) for n, v in load_file(folder / "heads.safetensors").items()}

    def read(self, text: str) -> Tags:
        # One sentence a call: padding in a batch changes int8 results, and saves only a tenth.
        output = self._encoder.forward_batch([[SPECIALS[2], *text, SPECIALS[3]]]).last_hidden_state
        on_cpu = output.to_device(ctranslate2.Device.cpu).to(ctranslate2.DataType.float32)
        states = np.array(on_cpu)[0, :-1]
        logits = states @ self._heads["operation.weight"].T + self._heads["operation.bias"]
        operations, missing = softmax(logits[1:, :4]), 1 / (1 + np.exp(-logits[:, 4]))
        replaced = operations[:, Operation.REPLACE]
        return Tags(
            operations,
            missing,
            self._choices("replace", "embedding.weight", "replace_bias", states[1:], replaced),
            self._choices("add", "phrase.weight", "phrase.bias", states, missing),
            1 - operations[:, Operation.KEEP],
        )

    def _choices(self, head: str, weight: str, bias: str, states: Floats, needed: Floats) -> dict[int, Floats]:
        heads, places = self._heads, np.flatnonzero(needed >= FLOOR)
        if not places.size:
            return {}
        x = states[places] @ heads[f"{head}.0.weight"].T + heads[f"{head}.0.bias"]
        x = 0.5 * x * (1 + np.tanh(math.sqrt(2 / math.pi) * (x + 0.044715 * x * x * x)))
        x = (x - x.mean(-1, keepdims=True)) / x.std(-1, keepdims=True)
        x = x * heads[f"{head}.2.weight"] + heads[f"{head}.2.bias"]
        return dict(zip(places.tolist(), softmax((heads[weight] @ x.T).T + heads[bias]), strict=True))
