"""Trains the eight BiLSTM-CRF models, and prints what each feature is worth."""

import random
from dataclasses import dataclass

import torch
from safetensors.torch import save_file
from torch import Tensor, nn
from tqdm import tqdm

from cgec_ls.diagnose.features import Tables, parsed
from cgec_ls.diagnose.lstm_crf import BIGRAM_SCALE, BIGRAMS, FOLDER, TABLES
from cgec_ls.diagnose.network import FEATURES, Diagnoser, batches_by_length, to_tags
from cgec_ls.score import cged

from .cged import Unit, read_units, with_correct_units
from .data import read_clean
from .diagnoser_tables import build_tables, embeddings
from .workshop import Workshop

# The feature that a setting leaves out. The last two are trained only for the table.
SHIPPED, MEASURED, SEEDS = ("", "dependency", "pmi", "probability"), ("tag", "bigram"), (0, 1)
RATE, BATCH = 6e-3, 32
RECALL_BIAS = 1.9  # added to the B tags' scores; with so few units, a model otherwise says little


@dataclass(frozen=True)
class Material:
    tables: Tables
    characters: Tensor
    bigrams: Tensor  # int8
    units: list[Unit]
    rows: list[Tensor]


def _prepare(shop: Workshop, sentences: int) -> Material:
    """Kept in the work folder, as each finished model is, so that a stopped run resumes."""
    path = shop.work / "diagnoser-material.pt"
    if not path.exists():
        clean = [line for lines in read_clean(shop.data).values() for line in lines]
        clean = random.Random(0).sample(clean, min(sentences, len(clean)))
        tables, units = build_tables(clean), read_units(shop.data)
        characters, bigrams = (embeddings(clean, i, tables.characters) for i in (tables.characters, tables.bigrams))
        units = [u for held in (False, True) for u in with_correct_units([u for u in units if u.is_held_out == held])]
        rows = [tables.encode(d) for d in tqdm(parsed(u.text for u in units), "parsing", len(units), mininterval=10)]
        stored = (bigrams * BIGRAM_SCALE).round().clamp(-127, 127).to(torch.int8)
        torch.save(Material(tables, characters, stored, units, rows), path)
    material: Material = torch.load(path, weights_only=False)
    return material


def train(model: Diagnoser, rows: list[Tensor], units: list[Unit], epochs: int) -> None:
    tags = [to_tags(len(row), unit.places) for row, unit in zip(rows, units, strict=True)]
    batches = batches_by_length(rows, BATCH)
    optimizer = torch.optim.AdamW(model.parameters(), fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, RATE, epochs * len(batches), pct_start=0.1)
    model.train()
    for batch in tqdm([b for _ in range(epochs) for b in random.sample(batches, len(batches))], mininterval=10):
        emissions = model(torch.stack([rows[i] for i in batch]))
        (-model.crf(emissions, torch.stack([tags[i] for i in batch])) / BATCH).backward()
        nn.utils.clip_grad_norm_(model.parameters(), 5.0)
        optimizer.step()
        optimizer.zero_grad()
        schedule.step()


def make(shop: Workshop, sentences: int, epochs: int) -> None:
    material, folder = _prepare(shop, sentences), shop.models / FOLDER
    folder.mkdir(exist_ok=True)
    material.tables.write(folder / TABLES)
    save_file({"bigrams": material.bigrams.contiguous()}, folder / BIGRAMS)
    cut = len(with_correct_units([unit for unit in read_units(shop.data) if not unit.is_held_out]))
    gold = {str(n): unit.places for n, unit in enumerate(material.units[cut:])}
    print("| Left out | Seed | Detection | Identification | Position |\n|---|--:|--:|--:|--:|")
    for omitted, seed in [(o, s) for o in SHIPPED for s in SEEDS] + [(o, SEEDS[0]) for o in MEASURED]:
        random.seed(seed)
        torch.manual_seed(seed)
        features, name = [f for f in FEATURES if f != omitted], f"model-{omitted and 'no-'}{omitted or 'all'}-{seed}"
        model = Diagnoser(material.tables, material.bigrams / BIGRAM_SCALE, features)
        model.character.weight.data.copy_(material.characters)
        if not (finished := shop.work / f"{name}.pt").exists():
            train(model, material.rows[:cut], material.units[:cut], epochs)
            torch.save(model.state_dict(), finished)
        model.load_state_dict(torch.load(finished))
        model.out.bias.data[1::2] += RECALL_BIAS
        found = {str(n): set(places) for n, places in enumerate(model.diagnose(material.rows[cut:]))}
        scores = " | ".join(f"{100 * counts.f(1):.1f}" for counts in cged.score(found, gold).levels.values())
        print(f"| {omitted or 'nothing'} | {seed} | {scores} |", flush=True)
        if omitted in SHIPPED:
            weights = {key: value.half().contiguous() for key, value in model.state_dict().items()}
            save_file(weights, folder / f"{name}.safetensors", {"features": " ".join(features)})
