"""The training loop: one process, or many under torchrun; it resumes where it stopped."""

import math
import os
import time
from dataclasses import dataclass
from pathlib import Path

import torch
from torch import Tensor, distributed, nn
from torch.nn.parallel import DistributedDataParallel
from torch.utils.data import DataLoader
from tqdm import tqdm

from .batches import Stream
from .losses import Objective

WARM_UP = 0.04
_PRETRAINED = ("network.encoder", "network.embedding", "network.replace")


@dataclass(frozen=True)
class Schedule:
    """The run ends after `minutes` or `steps`, whichever comes first."""

    rate: float
    head_rate: float
    minutes: float = math.inf
    steps: float = math.inf
    average: float = 0.0  # the weights are averaged over this last share of the run
    save_minutes: float = 5.0
    workers: int = 0


def device() -> torch.device:
    if torch.cuda.is_available():
        return torch.device("cuda", int(os.environ.get("LOCAL_RANK", "0")))
    return torch.device("cpu")


def has_fast_bfloat16(where: torch.device) -> bool:
    """On a CPU with the instructions it trains four times as fast; on others it is emulated."""
    return where.type == "cuda" or torch.cpu._is_avx512_bf16_supported()


def rank() -> int:
    return int(os.environ.get("RANK", "0"))


def train(objective: Objective, stream: Stream, schedule: Schedule, state_file: Path) -> None:
    """Leaves the trained weights in `objective.network`."""
    where, shared = device(), "RANK" in os.environ
    half = has_fast_bfloat16(where)
    torch.set_flush_denormal(True)
    if where.type == "cuda":
        torch.cuda.set_device(where)
    objective.to(where).train()
    learning = {n: p for n, p in objective.named_parameters() if p.requires_grad}
    groups = [[p for n, p in learning.items() if n.startswith(_PRETRAINED) == old] for old in (True, False)]
    optimizer = torch.optim.AdamW([{"params": g} for g in groups], betas=(0.9, 0.98), fused=True)
    step, seconds, averaged = 0, 0.0, 0
    mean: dict[str, Tensor] = {}
    if state_file.exists():
        state = torch.load(state_file, map_location=where)
        objective.load_state_dict(state["weights"], strict=False)
        optimizer.load_state_dict(state["optimizer"])
        step, seconds, averaged, mean = state["progress"]
    model: nn.Module = objective
    if shared:
        distributed.init_process_group("nccl" if where.type == "cuda" else "gloo")
        model = DistributedDataParallel(objective)
    torch.manual_seed(step * 1024 + rank())
    started, saved = time.monotonic() - seconds, seconds
    recent: dict[str, float] = {}
    bar = tqdm(total=100, disable=rank() > 0, mininterval=10, bar_format="{l_bar}{bar:10}| {elapsed}{postfix}")
    for batch in DataLoader(stream, batch_size=None, num_workers=schedule.workers):
        clock = torch.tensor(time.monotonic() - started, device=where)
        if shared:
            distributed.broadcast(clock, 0)  # every process must stop at the same step
        seconds = clock.item()
        done = max(seconds / 60 / schedule.minutes, step / schedule.steps)
        if rank() == 0 and (done >= 1 or seconds - saved > 60 * schedule.save_minutes):
            weights = {name: p.detach() for name, p in learning.items()}
            state = {
                "weights": weights,
                "optimizer": optimizer.state_dict(),
                "progress": (step, seconds, averaged, mean),
            }
            torch.save(state, partial := state_file.with_suffix(".partial"))
            partial.replace(state_file)
            saved = seconds
        if done >= 1:
            break
        for group, peak in zip(optimizer.param_groups, (schedule.rate, schedule.head_rate), strict=True):
            group["lr"] = peak * min(done / WARM_UP + 0.01, (1 - done) / (1 - WARM_UP))
        with torch.autocast(where.type, torch.bfloat16, enabled=half):
            losses = model({name: value.to(where) for name, value in batch.items()})
        torch.autograd.backward(list(losses.values()))
        nn.utils.clip_grad_norm_(learning.values(), 1.0)
        optimizer.step()
        optimizer.zero_grad()
        step += 1
        if done > 1 - schedule.average and step % 10 == 0:
            averaged += 1
            mean = {n: mean.get(n, p).detach().lerp(p.detach(), 1 / averaged) for n, p in learning.items()}
        recent = {n: recent.get(n, 0) + (v.item() - recent.get(n, 0)) * max(0.01, 1 / step) for n, v in losses.items()}
        bar.set_postfix(recent, step=step, refresh=False)
        bar.update(100 * done - bar.n)
    bar.close()
    objective.load_state_dict(mean, strict=False)
    if shared:
        distributed.destroy_process_group()
