"""Trains the eight BiLSTM-CRF models, and prints what each feature is worth."""

import random
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import torch
from safetensors.torch import save_file
from torch import Tensor, nn
from tqdm import tqdm

from cgec_ls.diagnose.ensembles import vote
from cgec_ls.diagnose.features import Tables, parsed
from cgec_ls.diagnose.formats import Place, parse_input
from cgec_ls.diagnose.lstm_crf import BIGRAM_SCALE, BIGRAMS, FOLDER, TABLES
from cgec_ls.diagnose.network import FEATURES, Diagnoser, batches_by_length, to_tags
from cgec_ls.score import cged

from ..data.cged import Overlap, Unit, as_unit, read_units, with_correct_units
from ..data.files import read_clean, read_lines, read_pairs
from ..workshop import Workshop
from .tables import build_tables, embeddings

# The feature that a setting leaves out. The last two are trained only for the table.
SHIPPED, MEASURED, SEEDS = ("", "dependency", "pmi", "probability"), ("tag", "bigram"), (0, 1)
SENTENCES, PAIRS, UNITS = 300_000, 100_000, 20_000  # the most: for statistics, pre-training and training
PRETRAINING_EPOCHS, EPOCHS = 3, 2
RATE, LATER_RATE, BATCH = 6e-3, 2.5e-3, 32
RECALL_BIASES = (1.5, 1.8, 2.1, 2.4)  # one is added to the B tags' scores; a model otherwise says little
Examples = list[tuple[Unit, Tensor]]


@dataclass(frozen=True)
class Material:
    tables: Tables
    characters: Tensor
    bigrams: Tensor  # int8
    pairs: Examples
    training: Examples
    held_out: Examples

    def model(self, omitted: str = "") -> Diagnoser:
        model = Diagnoser(self.tables, self.bigrams / BIGRAM_SCALE, [f for f in FEATURES if f != omitted])
        model.character.weight.data.copy_(self.characters)
        return model


def pretraining_units(data: Path) -> list[Unit]:
    """The learners' pairs as position labels, less every sentence of a CGED unit or test."""
    tests = (text for path in data.glob("test/cged*/input.txt") for _, text in parse_input("\n".join(read_lines(path))))
    taken = Overlap([*tests, *(unit.text for unit in read_units(data))])
    pairs = (pair for held_out in (False, True) for pair in read_pairs(data, "learner", held_out=held_out))
    return [as_unit(pair) for pair in pairs if not any(text in taken for text in pair)]


def _prepare(shop: Workshop) -> Material:
    """Kept in the work folder, as each finished model is, so that a stopped run resumes."""
    path = shop.work / "diagnoser-material.pt"
    if not path.exists():
        torch.manual_seed(0)
        clean = [line for lines in read_clean(shop.data).values() for line in lines]
        clean = random.Random(0).sample(clean, min(shop.scaled(SENTENCES), len(clean)))
        tables, units = build_tables(clean), read_units(shop.data)[: shop.scaled(UNITS)]
        characters, bigrams = (embeddings(clean, i, tables.characters) for i in (tables.characters, tables.bigrams))
        stored = (bigrams * BIGRAM_SCALE).round().clamp(-127, 127).to(torch.int8)
        pairs = pretraining_units(shop.data)[: shop.scaled(PAIRS)]
        split = (with_correct_units([u for u in units if u.is_held_out == held_out]) for held_out in (False, True))
        torch.save(Material(tables, characters, stored, *(encoded(tables, part) for part in (pairs, *split))), path)
    material: Material = torch.load(path, weights_only=False)
    return material


def encoded(tables: Tables, units: list[Unit]) -> Examples:
    documents = tqdm(parsed(unit.text for unit in units), "parsing", len(units), mininterval=30)
    return list(zip(units, map(tables.encode, documents), strict=True))


def train(model: Diagnoser, examples: Examples, epochs: int, rate: float = RATE) -> None:
    rows, tags = [row for _, row in examples], [to_tags(len(row), unit.places) for unit, row in examples]
    batches = batches_by_length(rows, BATCH)
    optimizer = torch.optim.AdamW(model.parameters(), fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, rate, epochs * len(batches), pct_start=0.1)
    model.train()
    for batch in tqdm([b for _ in range(epochs) for b in random.sample(batches, len(batches))], mininterval=30):
        emissions = model(torch.stack([rows[i] for i in batch]))
        (-model.crf(emissions, torch.stack([tags[i] for i in batch])) / BATCH).backward()
        nn.utils.clip_grad_norm_(model.parameters(), 5.0)
        optimizer.step()
        optimizer.zero_grad()
        schedule.step()


def _trained(model: Diagnoser, path: Path, teach: Callable[[Diagnoser], None]) -> Diagnoser:
    if not path.exists():
        teach(model)
        torch.save(model.state_dict(), path)
    model.load_state_dict(torch.load(path))
    return model


def _started_from(full: Diagnoser, model: Diagnoser) -> Diagnoser:
    """`model` takes the weights of `full`, less the LSTM's for the feature that it leaves out."""
    kept = torch.tensor([name in model.widths for name, width in full.widths.items() for _ in range(width)])
    model.load_state_dict({n: w[:, kept] if "weight_ih" in n else w for n, w in full.state_dict().items()})
    return model


def _diagnosed(model: Diagnoser, held_out: Examples, bias: float) -> list[dict[Place, float]]:
    model.out.bias.data[1::2] += bias
    found = model.diagnose([row for _, row in held_out])
    model.out.bias.data[1::2] -= bias
    return found


def _position_f1(found: list[set[Place]], held_out: Examples, label: str) -> float:
    """Prints the F1 at each level."""
    gold = {str(n): unit.places for n, (unit, _) in enumerate(held_out)}
    levels = cged.score(dict(zip(gold, found, strict=True)), gold).levels
    print(f"| {label} | {' | '.join(f'{100 * counts.f(1):.1f}' for counts in levels.values())} |", flush=True)
    return levels["position"].f(1)


def make(shop: Workshop) -> None:
    material, folder, models = _prepare(shop), shop.models / FOLDER, {}
    pretrain = partial(train, examples=material.pairs, epochs=PRETRAINING_EPOCHS)
    finish = partial(train, examples=material.training, epochs=EPOCHS, rate=LATER_RATE)
    for seed in SEEDS:
        random.seed(seed)
        torch.manual_seed(seed)
        full = _trained(material.model(), shop.work / f"diagnoser-pretrained-{seed}.pt", pretrain)
        for omitted in SHIPPED + MEASURED * (seed == SEEDS[0]):
            name = f"model-{omitted and 'no-'}{omitted or 'all'}-{seed}"
            models[name] = _trained(_started_from(full, material.model(omitted)), shop.work / f"{name}.pt", finish)
    shipped = {name: model for name, model in models.items() if set(model.features) >= set(MEASURED)}
    held_out = material.held_out

    def merit(bias: float) -> float:
        return _position_f1(vote([_diagnosed(m, held_out, bias) for m in shipped.values()]), held_out, f"vote, {bias}")

    print("| Model | Detection | Identification | Position |\n|---|--:|--:|--:|")
    bias = max(RECALL_BIASES, key=merit)
    for name, model in models.items():
        _position_f1(list(map(set, _diagnosed(model, held_out, bias))), held_out, name)
    folder.mkdir(exist_ok=True)
    material.tables.write(folder / TABLES)
    save_file({"bigrams": material.bigrams.contiguous()}, folder / BIGRAMS)
    for name, model in shipped.items():
        model.out.bias.data[1::2] += bias
        weights = {key: value.half().contiguous() for key, value in model.state_dict().items()}
        save_file(weights, folder / f"{name}.safetensors", {"features": " ".join(model.features)})
