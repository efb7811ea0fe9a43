"""Diagnosis by the resident models, and a judge that was fitted to CGED's annotators."""

from collections.abc import Iterable, Iterator, Mapping

from ..lint.grammar.resident import resident
from ..model.confidence.forest import Forest, Row
from ..model.confidence.judge import Judge
from ..model.reading import Reading
from ..model.store import Models
from ..model.symbols import tokenize
from ..model.windows import windows
from ..parallel import in_order
from ..prose import extract
from ..text.edits import Edit
from ..user.settings import Settings
from .evidence import evidence
from .formats import Place
from .marks import Mark

PROFILE, QUESTION = "diagnose", "mark"


def as_place(mark: Mark) -> Place:
    return Place(mark.start + 1, max(mark.end, mark.start + 1), mark.type)


def candidates(models: Models, judge: Judge, text: str) -> dict[Mark, Row]:
    """Their spans count the code points of `text`."""
    rows = {}
    for sentence in extract(text, "plaintext").sentences:
        tokens = tokenize(sentence.text)
        symbols = tokens.in_simplified(sentence.traditional)
        for window in windows(symbols):
            for mark, row in evidence(Reading(models, window.text(symbols)), judge).items():
                if edit := window.place(symbols, Edit(mark.start, mark.end, "")):
                    rows[Mark(*sentence.locate(*tokens.span(edit.start, edit.end)), mark.type)] = row
    return rows


def chosen(forest: Forest, rows: Mapping[Mark, Row], least: float) -> set[Place]:
    """The likely marks that overlap no likelier one."""
    kept: list[Mark] = []
    for chance, mark in sorted(zip(forest.probabilities([*rows.values()]), rows, strict=True), reverse=True):
        if chance >= least and not any(map(mark.overlaps, kept)):
            kept.append(mark)
    return set(map(as_place, kept))


def diagnose(settings: Settings, texts: Iterable[str]) -> Iterator[set[Place]]:
    grammar = resident(settings.model_folder, settings.workers, settings.device, PROFILE, "")
    models, profile = grammar.models, grammar.profile
    judge, forest = Judge.of(models, profile.judge), models.forest(PROFILE, QUESTION)
    return in_order(lambda text: chosen(forest, candidates(models, judge, text), profile.hint), texts, settings.workers)
