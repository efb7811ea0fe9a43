"""How firmly a finding is put to a teacher, who reviews each fix and so can be offered more than `--fix` applies."""

from collections import defaultdict
from typing import Literal

from ..finding import Finding
from ..lint.kinds import KINDS
from ..prose import extract
from ..prose.sentence import Sentence
from .formats import Report

Grade = Literal["likely", "doubtful", "hint"]
LIKELY = 0.8  # confidence


def grades_of(report: Report) -> list[Grade]:
    document = extract(report.text if report.findings else "", report.language)
    sentences = {sentence.start: sentence for sentence in document.every_sentence}
    grades = [_grade(finding, sentences[finding.sentence_start]) for finding in report.findings]
    doubted = defaultdict[int, list[Finding]](list)
    for finding, grade in zip(report.findings, grades, strict=True):
        if grade == "doubtful":
            doubted[finding.sentence_start].append(finding)
    return [
        "doubtful" if grade == "likely" and any(_is_move(f, other) for other in doubted[f.sentence_start]) else grade
        for f, grade in zip(report.findings, grades, strict=True)
    ]


def _grade(finding: Finding, sentence: Sentence) -> Grade:
    if finding.replacement is None:
        return "hint"
    # A rule that guesses has confidence 1 like any other, but its kind is less than a warning.
    is_confident = finding.confidence >= LIKELY and KINDS[finding.kind].severity in ("error", "warning")
    is_prose = sentence.is_known_prose(finding.lint.start, finding.lint.end)  # and not, say, a quotation
    return "likely" if finding.sure or (is_confident and is_prose) else "doubtful"


def _is_move(one: Finding, other: Finding) -> bool:
    """在图书馆 is removed here and added there: to accept half of that would lose it, or say it twice."""
    pairs = ((one, other), (other, one))
    return any(
        a.type + b.type == "RM" and len(a.original) > 1 and a.original in (b.replacement or "") for a, b in pairs
    )
