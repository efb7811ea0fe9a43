"""The three folders of a training run, and what is prepared once for every model."""

import pickle
import random
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock

from cgec_ls.correct.tokens import symbols

from . import noise_tables
from .data import PAIR_SETS, read_clean, read_pairs
from .noise import Noise
from .vocabulary import Vocabulary

SAMPLED_SENTENCES = 300_000


@dataclass(frozen=True)
class Workshop:
    data: Path
    work: Path  # checkpoints and caches
    models: Path

    def noise(self) -> Noise:
        path = self.work / "noise.pickle"
        with FileLock(self.work / "lock"):
            if not path.exists():
                learner, native, typos = (read_pairs(self.data, name) for name in PAIR_SETS)
                shapes = noise_tables.read_shapes(self.data)
                tables = noise_tables.build(learner + native, typos, self._sample(), shapes)
                path.write_bytes(pickle.dumps(tables))
        return Noise(pickle.loads(path.read_bytes()))

    def new_vocabulary(self) -> Vocabulary:
        pairs = [pair for name in PAIR_SETS for pair in read_pairs(self.data, name)]
        return Vocabulary.build([*self._sample(), *map("".join, pairs)], pairs)

    def _sample(self) -> list[str]:
        lines = [line for lines in read_clean(self.data).values() for line in lines]
        chosen = random.Random(0).sample(lines, min(SAMPLED_SENTENCES, len(lines)))
        return [symbols(line) for line in chosen]
