"""The training loop: one process, or many under torchrun; it resumes where it stopped."""

import os
import time
from collections.abc import Callable
from copy import deepcopy
from dataclasses import asdict
from itertools import count
from pathlib import Path

import torch
from torch import distributed, nn
from torch.nn.parallel import DistributedDataParallel
from torch.utils.data import DataLoader

from cgec_ls.model.symbols import PAD

from .batches import Batches
from .losses import Objective
from .network import Network
from .schedule import Progress, Schedule

SAVE_SECONDS, REPORT_SECONDS = 300, 60
AVERAGE_EVERY, AVERAGE_OVER = 5, 300  # steps
_PRETRAINED = ("network.encoder", "network.embedding", "network.replace")
# The decoder's tables hold large numbers and are seldom touched; its norms and adapters begin nearly right.
_DECODER_PACES = {
    "embedding": 6.0, "positions": 6.0, "projection": 6.0, "norm.": 0.25, "operation": 0.25,
    "replacing.0": 0.25, "replacing.2": 0.25, "adding.0": 0.25, "adding.2": 0.25,
}  # fmt: skip


def device() -> torch.device:
    if torch.cuda.is_available():
        return torch.device("cuda", int(os.environ.get("LOCAL_RANK", "0")))
    return torch.device("cpu")


def has_fast_bfloat16(where: torch.device) -> bool:
    """On a CPU with the instructions it trains four times as fast; on others it is emulated."""
    return where.type == "cuda" or torch.cpu._is_avx512_bf16_supported()


def rank() -> int:
    return int(os.environ.get("RANK", "0"))


def _peak_rate(name: str, schedule: Schedule) -> float:
    if name.startswith(_PRETRAINED):
        return schedule.rate
    paces = (pace for part, pace in _DECODER_PACES.items() if name.startswith(f"network.decoder.{part}"))
    return schedule.head_rate * next(paces, 1.0)


class Run:
    """`average` follows the weights over the last steps. It is what gets scored, and the result."""

    def __init__(self, objective: Objective, schedule: Schedule, state_file: Path) -> None:
        self._where, self._schedule, self._state_file = device(), schedule, state_file
        self._objective, self.progress = objective.to(self._where), Progress()
        self.average = deepcopy(objective.network).requires_grad_(False)
        self._learning = {name: p for name, p in objective.named_parameters() if p.requires_grad}
        groups = [{"params": [p]} for p in self._learning.values()]
        self._optimizer = torch.optim.AdamW(groups, betas=(0.9, 0.98), fused=True)
        if state_file.exists():
            state = torch.load(state_file, map_location=self._where)
            objective.load_state_dict(state["weights"], strict=False)
            self.average.load_state_dict(state["average"])
            self._optimizer.load_state_dict(state["optimizer"])
            self.progress = Progress(**state["progress"])

    def train(self, batches: Batches, score: Callable[[Network, Progress], float], workers: int) -> None:
        torch.set_flush_denormal(True)
        shared = distributed.is_initialized()
        model: nn.Module = DistributedDataParallel(self._objective) if shared else self._objective
        stride = batches.size * (distributed.get_world_size() if shared else 1)
        firsts = count(self.progress.pairs + rank() * batches.size, stride)
        started = time.monotonic() - self.progress.seconds
        saved = reported = self.progress.seconds
        recent: list[dict[str, torch.Tensor]] = []
        for batch in DataLoader(batches, None, sampler=firsts, num_workers=workers):
            if self._schedule.done(self.progress) >= 1:
                break
            recent.append(self._step(model, batch))
            progress = self.progress
            progress.steps += 1
            progress.pairs += stride
            progress.tokens += int((batch["source"] != PAD).sum()) * stride // batches.size
            progress.seconds = time.monotonic() - started
            if rank() == 0:
                if self._schedule.is_score_due(progress):
                    progress.scores.append(score(self.average, progress))
                if progress.seconds - reported > REPORT_SECONDS:
                    self._report(recent)
                    reported, recent = progress.seconds, []
                if progress.seconds - saved > SAVE_SECONDS:
                    self._save()
                    saved = progress.seconds
            if shared:  # every process must stop at the same step
                distributed.broadcast_object_list(box := [progress], 0)
                self.progress = box[0]
        if rank() == 0:
            self._save()

    def _step(self, model: nn.Module, batch: dict[str, torch.Tensor]) -> dict[str, torch.Tensor]:
        pace, steps = self._schedule.pace(self.progress), self.progress.steps
        for name, group in zip(self._learning, self._optimizer.param_groups, strict=True):
            group["lr"] = _peak_rate(name, self._schedule) * pace
        with torch.autocast(self._where.type, torch.bfloat16, enabled=has_fast_bfloat16(self._where)):
            losses = model({name: value.to(self._where) for name, value in batch.items()})
        torch.autograd.backward(list(losses.values()))
        nn.utils.clip_grad_norm_(self._learning.values(), 1.0)
        self._optimizer.step()
        self._optimizer.zero_grad()
        if (steps + 1) % AVERAGE_EVERY == 0:
            share = min(1, AVERAGE_EVERY / min(AVERAGE_OVER, 1 + steps / 10))
            for mean, latest in zip(self.average.parameters(), self._objective.network.parameters(), strict=True):
                mean.lerp_(latest.detach(), share)
        return {name: loss.detach() for name, loss in losses.items()}

    def _report(self, recent: list[dict[str, torch.Tensor]]) -> None:
        losses = " ".join(f"{name} {sum(step[name] for step in recent) / len(recent):.3f}" for name in recent[0])
        print(f"{self.progress.seconds / 60:.0f} min, {self.progress.tokens:,} tokens: {losses}", flush=True)

    def _save(self) -> None:
        state = {
            "weights": {name: p.detach() for name, p in self._learning.items()},
            "average": self.average.state_dict(),
            "optimizer": self._optimizer.state_dict(),
            "progress": asdict(self.progress),
        }
        torch.save(state, partial := self._state_file.with_suffix(".partial"))
        partial.replace(self._state_file)
