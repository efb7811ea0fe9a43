"""What the shipped profiles find, and how much right text they flag."""

import random
from pathlib import Path

from cgec_ls import Checker
from cgec_ls.files.disk import read_text
from cgec_ls.finding import Finding, fixed
from cgec_ls.lint.grammar.kinds import SPELLING
from cgec_ls.score import errant, maxmatch, spelling
from cgec_ls.score.counts import Counts
from cgec_ls.score.m2 import parse_m2
from cgec_ls.text.edits import apply_edits

from . import texts
from .texts import head, per_cent, row

SAMPLED = 2000  # sentences from each edited text
PAIR_SETS = ("typos", "commits", "learner", "native")
# The dev sets' references mend these only in part.
TYPOGRAPHY = ("half-width", "straight-quotes", "unpaired-mark", "doubled-mark", "ellipsis", "dash")


def _by_edit(pairs: list[list[str]], output: list[str]) -> Counts:
    return errant.score(output, [errant.annotate(pair[0], pair[1:]) for pair in pairs])[errant.ALL]


def _three(counts: Counts, beta: float = 0.5) -> str:
    return " / ".join(f"{figure:.1f}" for figure in counts.percentages(beta))


def _measure(checker: Checker, data: Path, edited: dict[str, list[str]]) -> dict[str, str]:
    figures, sure = {}, Counts()
    for name, lines in edited.items():
        found = checker.check_each(lines)
        in_wording = per_cent(any(f.kind not in TYPOGRAPHY for f in findings) for findings in found)
        figures[f"Edited sentences flagged, {name} ({len(lines)})"] = f"{per_cent(found):.1f}% ({in_wording:.1f}%)"
        if name == "dev/clean.txt":
            sure = Counts(proposed=sum(f.sure and f.kind not in TYPOGRAPHY for each in found for f in each))
    for name in PAIR_SETS:
        pairs = texts.rows(data / "dev" / f"{name}.tsv")
        sources = [pair[0] for pair in pairs]
        found = [[f for f in findings if f.kind not in TYPOGRAPHY] for findings in checker.check_each(sources)]
        figures[f"dev/{name}.tsv by edit, P / R / F0.5"] = _three(_by_edit(pairs, list(map(fixed, sources, found))))
        only_sure = ([finding for finding in findings if finding.sure] for findings in found)
        sure = sure.plus(_by_edit(pairs, list(map(fixed, sources, only_sure))))
    figures["Precision of `--fix`, all dev sets"] = f"{100 * sure.precision:.1f} ({sure.proposed} fixes)"
    output = list(checker.correct_lines(texts.lines(data / "test/nlpcc2018/source.txt")))
    gold = parse_m2(read_text(data / "test/nlpcc2018/gold.01.m2").text)
    figures["NLPCC 2018, MaxMatch P / R / F0.5"] = _three(maxmatch.score(output, gold))
    pairs = texts.rows(data / "test/sighan15.tsv")
    output = [
        apply_edits(pair[0], (f.edit for f in findings if f.edit and _is_spelling(f)))
        for pair, findings in zip(pairs, checker.check_each([pair[0] for pair in pairs]), strict=True)
    ]
    figures["SIGHAN 2015, spelling edits, P / R / F1"] = _three(spelling.score(output, pairs)["correction"], 1)
    return figures


def _is_spelling(finding: Finding) -> bool:
    return finding.kind in SPELLING and len(finding.original) == len(finding.replacement or "")


def report(data: Path, prose: list[Path], models: str) -> None:
    edited = {f"dev/{path.name}": texts.lines(path) for path in sorted(data.glob("dev/clean*.txt"), reverse=True)}
    for path in prose:
        sentences = texts.sentences(path)
        edited[path.name] = random.Random(0).sample(sentences, min(SAMPLED, len(sentences)))
    writer, learner = (_measure(Checker(profile, models=models), data, edited) for profile in ("writer", "learner"))
    head("Measure", "`writer`", "`learner`")
    for measure in writer:
        row(measure, writer[measure], learner[measure])
