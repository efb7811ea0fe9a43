"""Makes the tagger and the rewriter, which are one network: start, shrink, train, export."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import torch

from ..data.corpus import MIXES, Corpus
from ..data.files import read_rows
from ..workshop import Workshop
from . import network as networks
from .batches import Batches
from .dev_scores import dev_score
from .export import export, exported_vocabulary, restore
from .loop import Run, rank
from .losses import Objective
from .network import Network
from .schedule import Progress, Schedule
from .shrinking import shrunk
from .vocabulary import Vocabulary

BERT = "google-bert/bert-base-chinese"
PAIRS_IN_A_ROW = 3.7  # of 128 tokens


@dataclass(frozen=True)
class Recipe:
    name: str  # of the checkpoint
    start: str
    mix: str
    rows: int
    frozen: int = 0
    pairs: Sequence[Path] = ()
    distil: tuple[int, int] | None = None  # the student's width and encoder layers
    teacher: str | None = None  # of a student that has already been cut
    exported: bool = True
    workers: int = 0


def starting_point(shop: Workshop, start: str) -> tuple[Network, Vocabulary]:
    """`start` is one of our checkpoints, an exported tagger, or a BERT's name or folder."""
    path = Path(start)
    if path.is_file():
        return networks.load(path), Vocabulary.read(path.with_name("vocabulary.json"))
    if (path / "shape.json").is_file():
        return restore(path), exported_vocabulary(path)
    from .starting import from_bert  # `transformers` is slow to import

    vocabulary = shop.new_vocabulary()
    return from_bert(start, vocabulary), vocabulary


def make(shop: Workshop, recipe: Recipe, schedule: Schedule) -> None:
    pairs = [(row[0], row[1]) for path in recipe.pairs for row in read_rows(path)]
    if "pairs" in MIXES[recipe.mix] and not pairs:
        raise ValueError(f"the mix {recipe.mix} needs --pairs")
    torch.manual_seed(0)
    network, vocabulary = starting_point(shop, recipe.start)
    teacher = starting_point(shop, recipe.teacher)[0] if recipe.teacher else None
    if recipe.distil:
        network, teacher = shrunk(network, *recipe.distil), network
    if recipe.frozen:
        network.freeze(recipe.frozen)
    batches = Batches(vocabulary, Corpus(shop, pairs).mix(MIXES[recipe.mix]), round(recipe.rows * PAIRS_IN_A_ROW))
    run = Run(Objective(network, teacher), schedule, shop.work / f"{recipe.name}.state")

    def score(average: Network, progress: Progress) -> float:
        return dev_score(shop, average, vocabulary, f"{progress.tokens:,} tokens")

    run.train(batches, score, recipe.workers)
    if rank() == 0:
        networks.save(run.average, shop.work / f"{recipe.name}.safetensors")
        vocabulary.write(shop.work / "vocabulary.json")
        if recipe.exported:
            export(run.average, vocabulary, shop.models)
