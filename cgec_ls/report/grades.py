"""How firmly a finding is put to a teacher, who reviews each fix and so can be offered more than `--fix` applies."""

from typing import Literal

from ..finding import Finding
from ..lint.kinds import KINDS
from ..prose import extract
from ..prose.sentence import Sentence
from .formats import Report

Grade = Literal["likely", "doubtful", "hint"]
LIKELY = 0.8  # confidence
_GUESSES = ("project-term",)  # a class's essays are not one writer's project


def grades_of(report: Report) -> list[Grade]:
    document = extract(report.text if report.findings else "", report.language)
    sentences = {sentence.start: sentence for sentence in document.every_sentence}
    return [_grade(finding, sentences[finding.sentence_start]) for finding in report.findings]


def _grade(finding: Finding, sentence: Sentence) -> Grade:
    if finding.replacement is None:
        return "hint"
    # Every rule's findings have confidence 1, though some rules only advise or guess.
    is_firm = KINDS[finding.kind].severity in ("error", "warning") and finding.kind not in _GUESSES
    is_prose = sentence.is_known_prose(finding.lint.start, finding.lint.end)  # and not, say, a quotation
    return "likely" if finding.sure or (is_firm and is_prose and finding.confidence >= LIKELY) else "doubtful"
