"""Makes the tagger and the rewriter: start, shrink, train, export."""

from dataclasses import dataclass
from pathlib import Path

import torch

from . import network as networks
from .batches import Stream
from .corpus import MIXES, Corpus
from .data import read_rows
from .export import export, exported_vocabulary, restore
from .loop import Schedule, rank, train
from .losses import Objective
from .network import Network, Shape
from .shrinking import shrunk
from .starting import copying_rewriter, from_bert, with_decoder
from .vocabulary import Vocabulary
from .workshop import Workshop

DECODER_LAYERS = 3


@dataclass(frozen=True)
class Recipe:
    name: str  # of the checkpoint, and of the exported folder
    rewrites: bool
    start: str
    mix: str
    pairs: list[Path]
    rows: int
    frozen: int
    smoothing: float
    distil: tuple[int, int] | None  # the student's width and encoder layers
    small: tuple[int, int] | None  # the same, of a rewriter that starts by copying
    exported: bool


def starting_point(shop: Workshop, start: str) -> tuple[Network, Vocabulary]:
    """`start` is one of our checkpoints, an exported model, or a BERT's name or folder."""
    path = Path(start)
    if path.is_file():
        return networks.load(path), Vocabulary.read(path.with_name("vocabulary.json"))
    if (path / "shape.json").is_file():
        return restore(path), exported_vocabulary(path.with_name("tagger"))
    vocabulary = shop.new_vocabulary()
    return from_bert(start, vocabulary), vocabulary


def _student_and_teacher(network: Network, recipe: Recipe) -> tuple[Network, Network | None]:
    if recipe.small:
        width, layers = recipe.small
        return copying_rewriter(network, Shape(network.shape.vocabulary, 0, width, 3 * width, layers, 2)), None
    if not recipe.rewrites:
        network = network.reshaped(decoder=0)
    elif not network.shape.decoder:
        network = with_decoder(network, min(DECODER_LAYERS, network.shape.encoder)).reshaped(phrases=0)
    return (shrunk(network, *recipe.distil), network) if recipe.distil else (network, None)


def make(shop: Workshop, recipe: Recipe, schedule: Schedule) -> None:
    torch.manual_seed(0)
    start, vocabulary = starting_point(shop, recipe.start)
    network, teacher = _student_and_teacher(start, recipe)
    if recipe.frozen:
        encoder = network.encoder
        for module in (network.embedding, encoder.positions, encoder.norm, encoder.layers[: recipe.frozen]):
            module.requires_grad_(False)
    pairs = [(row[0], row[1]) for path in recipe.pairs for row in read_rows(path)]
    if "pairs" in MIXES[recipe.mix] and not pairs:
        raise ValueError(f"the mix {recipe.mix} needs --pairs")
    stream = Stream(vocabulary, Corpus(shop, pairs).mix(MIXES[recipe.mix]), recipe.rows)
    train(Objective(network, teacher, recipe.smoothing), stream, schedule, shop.work / f"{recipe.name}.state")
    if rank() == 0:
        networks.save(network, shop.work / f"{recipe.name}.safetensors")
        vocabulary.write(shop.work / "vocabulary.json")
        if recipe.exported:
            export(network, vocabulary, shop.models / ("rewriter" if recipe.rewrites else "tagger"))
