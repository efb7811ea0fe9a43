"""`all`: every model in order. A finished step is noted in the work folder, and a later run skips it."""

import json
import math
import shutil
import time
from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from torch import distributed

from . import gate, rule_tables, speller
from .confidence import judges, profiles
from .diagnoser import models as diagnoser
from .manifest import write_manifest
from .transformer import recipe as transformer
from .transformer.loop import device, rank
from .transformer.recipe import Recipe
from .transformer.schedule import Schedule
from .workshop import Workshop

STUDENT = (512, 12)  # width and layers
GPU_TOKENS = 300e6  # of synthetic pairs, for the teacher and again for the student
_RESERVED = 0.3  # of a time budget, for the steps after the network
_LOADING = 0.75  # minutes that a run needs before its first step and after its last


@dataclass(frozen=True)
class Step:
    name: str
    run: Callable[[], None]
    is_shared: bool = False  # between torchrun's processes; the first alone runs any other step


def _network_runs(shop: Workshop, base: str, student: tuple[int, int] | None) -> list[tuple[Recipe, Schedule, float]]:
    """Each with its share of the network's time."""
    if not student:
        return [(Recipe("tagger", base, "full", rows=12, frozen=3), Schedule(), 1.0)]
    workers = 0 if device().type == "cpu" else 6
    broad, teacher, cut = (str(shop.work / f"{name}.safetensors") for name in ("broad", "teacher", "student"))
    # Scoring takes far longer than a GPU needs for an interval, so these runs have a fixed length.
    long, short = (
        Schedule(1e-4, 3e-4, most=GPU_TOKENS, interval=math.inf),
        Schedule(5e-5, 2e-4, most=20e6, interval=math.inf),
    )
    common = partial(Recipe, workers=workers, exported=False)
    return [
        (common("broad", base, "rules", rows=shop.scaled(128)), long, 0.35),
        (common("teacher", broad, "full", rows=shop.scaled(32)), short, 0.08),
        (common("student", teacher, "rules", rows=shop.scaled(128), distil=student), long, 0.47),
        (common("tagger", cut, "full", rows=shop.scaled(32), teacher=teacher, exported=True), short, 0.1),
    ]


def _steps(shop: Workshop, base: str, minutes: float, student: tuple[int, int] | None) -> list[Step]:
    network = []
    for recipe, schedule, share in _network_runs(shop, base, student):
        allowed = max(minutes * share - _LOADING, minutes * share / 2)
        run = partial(transformer.make, shop, recipe, replace(schedule.scaled(shop.scale), minutes=allowed))
        network.append(Step(recipe.name, run, is_shared=True))
    return [
        Step("speller", partial(speller.make, shop)),
        *network,
        Step("gate", partial(gate.make, shop)),
        Step("confidence", partial(judges.make, shop)),
        Step("profiles", partial(profiles.make, shop)),
        Step("rules", partial(rule_tables.make, shop)),
        Step("diagnoser", partial(diagnoser.make, shop)),
    ]


def make_all(
    shop: Workshop, base: str, minutes: float, skipped: Collection[str], student: tuple[int, int] | None
) -> None:
    """The network is shortened to fit `minutes`, and no step begins after them."""
    deadline, record = time.monotonic() + 60 * minutes, shop.work / "finished.json"
    finished: list[str] = json.loads(record.read_bytes()) if record.exists() else []
    if rank() == 0 and (Path(base) / "shape.json").is_file() and not any(shop.models.iterdir()):
        shutil.copytree(Path(base).parent, shop.models, dirs_exist_ok=True)  # what a skipped step leaves
    student = student or (STUDENT if device().type == "cuda" else None)
    later_steps = {"gate", "confidence", "profiles", "rules", "diagnoser"} - set(skipped)
    steps = _steps(shop, base, minutes * (1 - _RESERVED * bool(later_steps)), student)
    for step in (step for step in steps if step.name not in (*finished, *skipped)):
        if step.is_shared and distributed.is_initialized():
            distributed.barrier()
        if not step.is_shared and time.monotonic() > deadline:
            print(f"Out of time before `{step.name}`. The same command goes on from there.")
            return
        if step.is_shared or rank() == 0:
            step.run()
        if rank() == 0:
            write_manifest(shop.models)
            finished.append(step.name)
            record.write_text(json.dumps(finished), "utf-8")
