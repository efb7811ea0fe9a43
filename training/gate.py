"""Trains the gate: where in a sentence is anything wrong?"""

import random
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import torch
from safetensors.torch import save_file
from torch import Tensor, nn
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence
from tqdm import tqdm

from cgec_ls.model.gate import CLUES, DILATIONS, PARTS_OF_SPEECH
from cgec_ls.model.reading import Reading
from cgec_ls.model.store import Models
from cgec_ls.model.symbols import MAX_TOKENS, symbols
from cgec_ls.text.edits import extract_edits

from .data.files import PAIR_SETS, Pair, read_clean, read_pairs, split_held_out
from .data.noise import Noise
from .transformer.export import restore
from .transformer.loop import has_fast_bfloat16
from .workshop import Workshop

WIDTH, HIDDEN, BATCH, RATE = 64, 128, 96, 4e-3
SYNTHETIC, EPOCHS = 220_000, 4
Example = tuple[Tensor, Tensor, Tensor, Tensor]


class GateNetwork(nn.Module):
    """`cgec_ls.correct.gate.Gate` runs these weights without PyTorch."""

    def __init__(self, table: Tensor) -> None:
        super().__init__()
        self.tokens = nn.Embedding(len(table), WIDTH, _weight=table)
        self.parts = nn.Embedding(4 * len(PARTS_OF_SPEECH), WIDTH)
        nn.init.normal_(self.parts.weight, std=0.1)
        self.clues = nn.Linear(CLUES, WIDTH, bias=False)
        self.up = nn.ModuleList(nn.Linear(3 * WIDTH, HIDDEN) for _ in DILATIONS)
        self.down = nn.ModuleList(nn.Linear(HIDDEN, WIDTH, bias=False) for _ in DILATIONS)
        self.out = nn.Linear(WIDTH, 1)

    def forward(self, ids: Tensor, parts: Tensor, clues: Tensor, real: Tensor) -> Tensor:
        x = self.tokens(ids) + self.parts(parts) + self.clues(clues)
        for step, up, down in zip(DILATIONS, self.up, self.down, strict=True):
            x = x * real[..., None]
            padded = functional.pad(x, (0, 0, step, step))
            x = x + down(up(torch.cat([padded[:, : -2 * step], x, padded[:, 2 * step :]], -1)).relu())
        logits: Tensor = self.out(x)[..., 0]
        return logits


def _pairs(data: Path, noise: Noise, synthetic: int) -> Iterator[Pair]:
    """The clean text is held out from the n-gram model, which would find it too familiar."""
    for name in PAIR_SETS:
        yield from read_pairs(data, name)
    clean = split_held_out(read_clean(data, held_out=True))[0]
    for n in range(synthetic):
        text, how = symbols(clean[n % len(clean)]), random.random()
        text = text.rstrip("。") or text if random.random() < 0.15 else text
        yield noise.native(text, 0.015) if how < 0.7 else noise.learner(text) if how < 0.85 else text, text


def _example(models: Models, source: str, target: str) -> Example:
    ids, parts, clues = Reading(models, source).gate_input
    wrong = np.zeros(len(source), np.float32)
    for start, end, _ in extract_edits(source, target):
        wrong[min(start, len(source) - 1) : max(end, start + 1)] = 1
    return torch.tensor(ids), torch.from_numpy(parts), torch.from_numpy(clues), torch.from_numpy(wrong)


def make(shop: Workshop) -> None:
    data, noise, folder = shop.data, shop.noise(), shop.models
    random.seed(0)
    torch.manual_seed(0)
    models = Models(folder)
    pairs = [pair for pair in _pairs(data, noise, shop.scaled(SYNTHETIC)) if 0 < len(pair[0]) <= MAX_TOKENS]
    random.shuffle(pairs)
    pairs.sort(key=lambda pair: len(pair[0]))
    batches = []
    for first in tqdm(range(0, len(pairs), BATCH), "reading", mininterval=10):
        columns = zip(*(_example(models, *pair) for pair in pairs[first : first + BATCH]), strict=True)
        batches.append([pad_sequence(list(column), batch_first=True) for column in columns])
    table = restore(folder / "tagger").embedding.weight.detach()
    components = torch.linalg.svd(table - table.mean(0), full_matrices=False).U[:, :WIDTH]
    network = GateNetwork((0.3 * components / components.std(1, keepdim=True)).contiguous())
    optimizer = torch.optim.AdamW(network.parameters(), weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, RATE, EPOCHS * len(batches), pct_start=0.05)
    order = [batch for _ in range(EPOCHS) for batch in random.sample(batches, len(batches))]
    for ids, parts, clues, wrong in tqdm(order, "training", mininterval=10):
        real = (ids > 0).float()
        with torch.autocast("cpu", torch.bfloat16, enabled=has_fast_bfloat16(torch.device("cpu"))):
            logits = network(ids, parts, clues, real).float()
        loss = functional.binary_cross_entropy_with_logits(logits, wrong, real, reduction="sum")
        torch.autograd.backward(loss / (BATCH * 32))
        nn.utils.clip_grad_norm_(network.parameters(), 1.0)
        optimizer.step()
        optimizer.zero_grad()
        schedule.step()
    save_file({name: value.half() for name, value in network.state_dict().items()}, folder / "gate.safetensors")
