"""Fits each profile's judge: trees on held-out training text, calibrated on half of the dev sets."""

import random
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import partial

from cgec_ls.model.confidence.forest import Row
from cgec_ls.model.confidence.judge import candidates
from cgec_ls.model.confidence.rereading import reread
from cgec_ls.model.profiles import CORRECTORS
from cgec_ls.model.reading import Reading, Readings
from cgec_ls.model.store import Models
from cgec_ls.model.symbols import symbols
from cgec_ls.model.windows import LONGEST
from cgec_ls.text.edits import Edit

from ..data.files import (
    PAIR_SETS,
    is_for_calibration,
    read_clean,
    read_dev,
    read_pairs,
    read_traditional,
    split_held_out,
)
from ..manifest import write_manifest
from ..reading import THREADS, gate_doubts, read_each
from ..workshop import Workshop
from .forests import Table, fit_forest
from .labels import Answers

# What each kind of text weighs when a judge's trees are fitted. Most of what people write is right.
FITTED_ON = {
    "writer": dict(learner=0.3, corrected=0.5, native=1, typos=1, commits=3, mistyped=1, clean=3),
    "learner": dict(learner=1, corrected=1, native=0.5, typos=0.5, commits=1, mistyped=0.5, clean=3),
}
CALIBRATED_ON = {"writer": ("typos", "native", "commits", "clean"), "learner": ("learner", "clean")}
PAIRS, CLEAN, TRADITIONAL, MISTYPED, CORRECTED = 7000, 8000, 1200, 2400, 1200  # the most sentences of each kind
QUIET = 0.04  # the gate's doubt below which no profile would read a clean sentence
LEAST_GLANCE, MOST_REREAD = 0.12, 3  # of a sentence's edits


@dataclass
class Case:
    kind: str
    row: tuple[str, ...]  # a source and its corrections
    first_sight: dict[Edit, Row] = field(default_factory=dict)
    reread: dict[Edit, Row] = field(default_factory=dict)


def _held_out(shop: Workshop) -> Iterator[Case]:
    random.seed(0)
    pairs = {name: read_pairs(shop.data, name, held_out=True) for name in PAIR_SETS}
    for name, rows in pairs.items():
        yield from (Case(name, row) for row in rows[: shop.scaled(PAIRS)])
    yield from (Case("corrected", (right, right)) for _, right in pairs["learner"][::5][: shop.scaled(CORRECTED)])
    noise, clean = shop.noise(), split_held_out(read_clean(shop.data, held_out=True))[1]
    traditional = [line for lines in read_traditional(shop.data, held_out=True).values() for line in lines]
    random.shuffle(traditional)
    for n, line in enumerate(clean[: shop.scaled(CLEAN)] + traditional[: shop.scaled(TRADITIONAL)]):
        # Editors also show headings and list items, which have no full stop.
        text = symbols(random.choice(line[:-1].split("，")) if n % 6 == 1 else line)
        if not noise.tables.has_doubtful_de(text):
            yield Case("clean", (text, text))
    for text in map(symbols, clean[-shop.scaled(MISTYPED) :]):
        yield Case("mistyped", (noise.native(text), text))


def _first_sight(reading: Reading) -> dict[Edit, Row]:
    edits = [edit for edit in candidates(reading, CORRECTORS) if edit != (0, len(reading.text), "")]
    return {edit: reading.evidence(edit) for edit in edits}


def read_first(models: Models, cases: list[Case]) -> list[Case]:
    cases = [case for case in cases if 0 < len(case.row[0]) <= LONGEST]
    doubts = gate_doubts(models, [case.row[0] for case in cases if case.kind == "clean"])
    kept = [case for case in cases if doubts.get(case.row[0], 1) >= QUIET]
    for case, rows in zip(kept, read_each(models, [case.row[0] for case in kept], _first_sight), strict=True):
        case.first_sight = rows
    return kept


def read_again(models: Models, cases: list[Case]) -> None:
    """The edits that either judge finds likely at a glance."""
    glances, chosen = [models.forest(name, "glance") for name in FITTED_ON], {}
    for case in cases:
        scores = map(max, *(forest.probabilities(list(case.first_sight.values())) for forest in glances))
        best = sorted(zip(scores, case.first_sight, strict=True), reverse=True)[:MOST_REREAD]
        if edits := [edit for score, edit in best if score >= LEAST_GLANCE]:
            chosen[case.row[0]] = edits
    rows = read_each(models, list(chosen), lambda reading: reread(Readings(models), reading, chosen[reading.text]))
    found = {
        text: dict(zip(edits, made, strict=True)) for (text, edits), made in zip(chosen.items(), rows, strict=True)
    }
    for case in cases:
        case.reread = found.get(case.row[0], {})


def table(cases: list[Case], weights: Mapping[str, float], question: str) -> Table:
    is_right: Callable[[Answers, Edit], bool] = Answers.is_rightly_placed if question == "place" else Answers.is_right
    examples = []
    for case in cases:
        rows = case.reread if question == "fix" else case.first_sight
        if rows and case.kind in weights:
            label = partial(is_right, Answers(case.row))
            examples += [(row, label(edit), weights[case.kind]) for edit, row in rows.items()]
    return Table.of(examples)


def fit(models: Models, held_out: list[Case], dev: list[Case], question: str) -> None:
    for name, weights in FITTED_ON.items():
        tables = table(held_out, weights, question), table(dev, dict.fromkeys(CALIBRATED_ON[name], 1), question)
        fit_forest(*tables, models.tagger.stamp, models.folder / "confidence" / f"{name}-{question}.safetensors")
    write_manifest(models.folder)


def gather(shop: Workshop, models: Models) -> tuple[list[Case], list[Case]]:
    sets = {name: list(filter(is_for_calibration, rows)) for name, rows in read_dev(shop.data).items()}
    dev = [Case(name, row) for name, rows in sets.items() for row in rows[: shop.scaled(PAIRS)]]
    return read_first(models, list(_held_out(shop))), read_first(models, dev)


def make(shop: Workshop) -> None:
    models = Models(shop.models, THREADS)
    held_out, dev = gather(shop, models)
    for question in ("glance", "place"):
        fit(models, held_out, dev, question)
    read_again(models, held_out + dev)
    fit(models, held_out, dev, "fix")
