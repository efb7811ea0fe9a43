"""`python -m training all`, and one command for each model. docs/training.md explains them."""

import argparse
import math
import os
import sys
from datetime import timedelta
from importlib import import_module
from pathlib import Path

import torch
from torch import distributed

from cgec_ls.errors import CheckError

from .data.corpus import MIXES
from .manifest import write_manifest
from .transformer.loop import device, rank
from .transformer.recipe import BERT, Recipe, make
from .transformer.schedule import Schedule
from .workshop import Workshop

SMALL_MODELS = {  # the module that has each one's `make(shop)`
    "speller": "speller",
    "rules": "rule_tables",
    "gate": "gate",
    "confidence": "confidence.judges",
    "profiles": "confidence.profiles",
    "diagnoser": "diagnoser.models",
}


def _add_network_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--base", default=BERT, help="a BERT, a checkpoint, or a model folder's `tagger`")
    add("--minutes", type=float, default=math.inf, help="the time budget")
    add("--distil", type=int, nargs=2, metavar=("WIDTH", "LAYERS"), help="train a smaller student")


def _add_tagger_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--name", default="tagger", help="of the checkpoint in the work folder")
    add("--mix", default="full", choices=MIXES, help="the kinds of pair to draw")
    add("--pairs", type=Path, nargs="+", default=[], help="files of `source TAB correction`")
    add("--steps", type=float, default=math.inf)
    add("--rows", type=int, default=12, help="of about 128 tokens, in each process's batch")
    add("--rate", type=float, default=Schedule.rate, help="of the encoder")
    add("--head-rate", type=float, default=Schedule.head_rate, help="of the heads and the decoder")
    add("--frozen", type=int, default=0, help="lowest layers left as they are")
    add("--workers", type=int, default=0, help="processes that make batches")
    add("--no-export", action="store_true", help="write only the checkpoint")


def _parser() -> argparse.ArgumentParser:
    parser, common = argparse.ArgumentParser(prog="python -m training"), argparse.ArgumentParser(add_help=False)
    common.add_argument("--data", type=Path, required=True)
    common.add_argument("--work", type=Path, default=Path("work"), help="checkpoints and caches")
    common.add_argument("--models", type=Path, default=Path("models"), help="the folder to write")
    common.add_argument("--scale", type=float, default=1.0, help="of every amount of text: 0.01 for a rehearsal")
    commands = parser.add_subparsers(dest="command", required=True)
    everything, tagger, *_ = (commands.add_parser(name, parents=[common]) for name in ("all", "tagger", *SMALL_MODELS))
    _add_network_options(everything)
    everything.add_argument("--skip", nargs="+", default=[], choices=SMALL_MODELS, help="keep the base folder's")
    _add_network_options(tagger)
    _add_tagger_options(tagger)
    return parser


def _run(shop: Workshop, a: argparse.Namespace) -> None:
    if a.command == "all":
        from .plan import make_all

        make_all(shop, a.base, a.minutes, a.skip, a.distil)
    elif a.command == "tagger":
        recipe = Recipe(a.name, a.base, a.mix, a.rows, a.frozen, a.pairs, a.distil, None, not a.no_export, a.workers)
        make(shop, recipe, Schedule(a.rate, a.head_rate, a.minutes, a.steps).scaled(shop.scale))
    else:
        import_module(f"training.{SMALL_MODELS[a.command]}").make(shop)  # late, as each has libraries of its own


def _join_processes() -> None:
    if device().type == "cuda":
        torch.cuda.set_device(device())
    if "RANK" in os.environ:  # the others wait while the first builds a small model
        distributed.init_process_group("nccl" if device().type == "cuda" else "gloo", timeout=timedelta(hours=2))


def main() -> None:
    arguments = _parser().parse_args()
    shop = Workshop(arguments.data, arguments.work, arguments.models, arguments.scale)
    for folder in (shop.work, shop.models):
        folder.mkdir(parents=True, exist_ok=True)
    _join_processes()
    try:
        _run(shop, arguments)
    except (OSError, ValueError, CheckError) as error:
        sys.exit(f"training: {error}")
    if rank() == 0:
        write_manifest(shop.models)
    if distributed.is_initialized():
        distributed.destroy_process_group()


if __name__ == "__main__":
    main()
