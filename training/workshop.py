"""The three folders of a training run, and what is prepared once for every model."""

import math
import pickle
import random
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock

from cgec_ls.model.store import Models
from cgec_ls.model.symbols import symbols

from .data import noise_tables
from .data.files import PAIR_SETS, read_clean, read_lines, read_pairs
from .data.flagged import find_flagged
from .data.noise import Noise
from .reading import THREADS
from .transformer.vocabulary import Vocabulary

SAMPLED_SENTENCES, SEARCHED = 300_000, 75_000


@dataclass(frozen=True)
class Workshop:
    data: Path
    work: Path  # checkpoints and caches
    models: Path
    scale: float = 1.0  # of every amount of text; a rehearsal uses little

    def noise(self) -> Noise:
        path = self.work / "noise.pickle"
        with FileLock(self.work / "lock"):
            if not path.exists():
                real = {name: read_pairs(self.data, name) for name in PAIR_SETS}
                tables = noise_tables.build(real, self._sample(), noise_tables.read_shapes(self.data))
                path.write_bytes(pickle.dumps(tables))
        return Noise(pickle.loads(path.read_bytes()))

    def flagged(self, draw: Callable[[], str]) -> list[str]:
        """Clean sentences that the models doubt when training begins; none if there are no models yet."""
        path = self.work / "flagged.txt"
        with FileLock(self.work / "lock"):
            if not path.exists():
                has_models = (self.models / "gate.safetensors").exists()
                found = find_flagged(Models(self.models, THREADS), draw, self.scaled(SEARCHED)) if has_models else []
                path.write_text("\n".join(found), "utf-8")
        return read_lines(path)

    def scaled(self, count: int) -> int:
        return math.ceil(count * self.scale)

    def new_vocabulary(self) -> Vocabulary:
        pairs = [pair for name in PAIR_SETS for pair in read_pairs(self.data, name)]
        return Vocabulary.build([*self._sample(), *map("".join, pairs)], pairs)

    def _sample(self) -> list[str]:
        lines = [line for lines in read_clean(self.data).values() for line in lines]
        chosen = random.Random(0).sample(lines, min(SAMPLED_SENTENCES, len(lines)))
        return [symbols(line) for line in chosen]
