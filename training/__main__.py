"""`python -m training MODEL`: one command for each model. docs/training.md explains them."""

import argparse
import math
import sys
from pathlib import Path

from .corpus import MIXES
from .loop import Schedule, rank
from .manifest import write_manifest
from .starting import BERT
from .workshop import Workshop


def _add_transformer_options(parser: argparse.ArgumentParser, name: str) -> None:
    add = parser.add_argument
    add("--base", default=BERT, help="a BERT, a checkpoint, or an exported model's folder")
    add("--name", default=name, help="of the checkpoint in the work folder")
    add("--mix", default="rules", choices=MIXES, help="the kinds of pair to draw")
    add("--pairs", type=Path, nargs="+", default=[], help="files of `source TAB correction`")
    add("--minutes", type=float, default=math.inf)
    add("--steps", type=float, default=math.inf)
    add("--rows", type=int, default=128, help="of 128 tokens, in each process's batch")
    add("--rate", type=float, default=1e-4, help="of the encoder")
    add("--head-rate", type=float, default=3e-4, help="of the heads and the decoder")
    add("--frozen", type=int, default=0, help="lowest layers left as they are")
    add("--smoothing", type=float, default=0.1, help="of the rewriter's labels")
    add("--average", type=float, default=0.1, help="last share of the run whose weights are averaged")
    add("--workers", type=int, default=0, help="processes that make batches")
    add("--distil", type=int, nargs=2, metavar=("WIDTH", "LAYERS"), help="train a student of --base")
    add("--no-export", action="store_true", help="write only the checkpoint")


def _parser() -> argparse.ArgumentParser:
    parser, folders = argparse.ArgumentParser(prog="python -m training"), argparse.ArgumentParser(add_help=False)
    folders.add_argument("--data", type=Path, required=True)
    folders.add_argument("--work", type=Path, default=Path("work"), help="checkpoints and caches")
    folders.add_argument("--models", type=Path, default=Path("models"), help="the folder to write")
    commands = parser.add_subparsers(dest="command", required=True)
    names = ("tagger", "rewriter", "back-translate", "speller", "gate", "confidence", "profiles", "diagnoser")
    tagger, rewriter, back, _, gate, confidence, profiles, diagnoser = (
        commands.add_parser(n, parents=[folders]) for n in names
    )
    _add_transformer_options(tagger, "tagger")
    _add_transformer_options(rewriter, "rewriter")
    tagger.set_defaults(small=None)
    rewriter.add_argument("--small", type=int, nargs=2, metavar=("WIDTH", "LAYERS"), help="start small, by copying")
    back.add_argument("--base", required=True, help="a rewriter trained with --mix reversed")
    back.add_argument("--sentences", type=int, default=1_000_000)
    gate.add_argument("--sentences", type=int, default=220_000, help="with synthetic errors")
    gate.add_argument("--epochs", type=int, default=4)
    confidence.add_argument("--sentences", type=int, default=12_000, help="the most from each held-out set")
    profiles.add_argument("--sentences", type=int, default=2000, help="the most from each dev set")
    diagnoser.add_argument("--epochs", type=int, default=4)
    diagnoser.add_argument("--sentences", type=int, default=300_000, help="for statistics and embeddings")
    return parser


def _run(shop: Workshop, a: argparse.Namespace) -> None:
    """Imports late: each model has libraries that the others do not need."""
    match a.command:
        case "tagger" | "rewriter":
            from .transformer import Recipe, make

            if a.minutes == a.steps == math.inf:
                raise ValueError("give --minutes or --steps")
            recipe = Recipe(
                a.name, a.command == "rewriter", a.base, a.mix, a.pairs, a.rows, a.frozen,
                a.smoothing, a.distil, a.small, not a.no_export,
            )  # fmt: skip
            make(shop, recipe, Schedule(a.rate, a.head_rate, a.minutes, a.steps, a.average, workers=a.workers))
        case "back-translate":
            from .back_translation import back_translate

            back_translate(shop, a.base, a.sentences)
        case "speller":
            from . import speller

            speller.build(shop.data, shop.models / "speller")
        case "gate":
            from . import gate

            gate.train(shop, a.sentences, a.epochs)
        case "confidence":
            from .confidence import fit

            fit(shop, a.sentences)
        case "profiles":
            from .profiles import tune

            tune(shop, a.sentences)
        case "diagnoser":
            from . import diagnoser

            diagnoser.make(shop, a.sentences, a.epochs)


def main() -> None:
    arguments = _parser().parse_args()
    shop = Workshop(arguments.data, arguments.work, arguments.models)
    for folder in (shop.work, shop.models):
        folder.mkdir(parents=True, exist_ok=True)
    try:
        _run(shop, arguments)
    except (OSError, ValueError) as error:
        sys.exit(f"training: {error}")
    if rank() == 0:
        write_manifest(shop.models)


if __name__ == "__main__":
    main()
