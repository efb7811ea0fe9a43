"""The table of Hinson, Huang and Chen (COLING 2020), for our correctors, on NLPCC 2018."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache, partial
from pathlib import Path

from cgec_ls import Checker
from cgec_ls.files.disk import read_text
from cgec_ls.lint.grammar.telling import Symbols
from cgec_ls.model.chain import changes
from cgec_ls.model.profiles import CORRECTORS, Profile, parse_chain
from cgec_ls.model.reading import Readings
from cgec_ls.parallel import in_order
from cgec_ls.score import errant, maxmatch
from cgec_ls.score.m2 import parse_m2
from cgec_ls.text.edits import Edit, apply_edits

from . import texts
from .texts import head, row

ALONE = [",".join([name] * rounds) for name in ("nmt", "se") for rounds in (1, 2, 3, 4)]
ALTERNATING = [",".join((pair * 2)[:steps]) for pair in (("nmt", "se"), ("se", "nmt")) for steps in (2, 3, 4)]


def _runner(checker: Checker, sources: list[str]) -> Callable[[Profile], list[str]]:
    """Chains share most of their steps, so each text is read once."""
    models = checker.load().models
    readings = Readings(models)

    def correct(profile: Profile, line: str) -> str:
        symbols = Symbols(line, traditional=False)
        lints = symbols.lints(changes(readings, profile, symbols.text), models.lexicon, 1)
        return apply_edits(line, (Edit(start, end, new) for start, end, new, *_ in lints if new is not None))

    return cache(lambda profile: list(in_order(partial(correct, profile), sources, checker.settings.workers)))


def report(data: Path, models: str) -> None:
    folder, checker = data / "test/nlpcc2018", Checker("learner", models=models)
    words, characters = (parse_m2(read_text(folder / name).text) for name in ("gold.01.m2", "gold.char.m2"))
    run, learner = _runner(checker, texts.lines(folder / "source.txt")), checker.load().profile
    scores: dict[str, float] = {}

    def score(chain: str) -> None:
        raw = maxmatch.score(run(Profile(parse_chain(chain))), words)
        scores[chain] = raw.f()
        row(f"`{chain}`", *raw.percentages())

    head("Raw chain", "P", "R", "F0.5")
    for chain in (*ALONE, *ALTERNATING):
        score(chain)
    for chain in dict.fromkeys((f"{max(scores, key=scores.__getitem__)},sc", "nmt,se,nmt,se,sc", "sc")):
        score(chain)
    head("Chain, judged by confidence as in `learner`", "P", "R", "F0.5")
    for names in dict.fromkeys((*((name,) for name in CORRECTORS), learner.chain, parse_chain("nmt,se,nmt,se,sc"))):
        row(f"`{','.join(names)}`", *maxmatch.score(run(replace(learner, chain=names, hint=1)), words).percentages())
    head("Raw corrector, ERRANT F0.5", "R", "M", "S", "W", "All")
    for name in CORRECTORS:
        row(f"`{name}`", *(100 * counts.f() for counts in errant.score(run(Profile((name,))), characters).values()))
