"""How firmly a finding is put to a teacher, who reviews each fix and so can be offered more than `--fix` applies."""

from typing import Literal

from ..prose import extract
from .formats import Report

Grade = Literal["likely", "doubtful", "hint"]
LIKELY = 0.8  # confidence


def grades_of(report: Report) -> list[Grade]:
    """A fix in a quotation, or in any other doubtful text, is doubtful however confident it is."""
    document = extract(report.text if report.findings else "", report.language)
    sentences, grades = {sentence.start: sentence for sentence in document.every_sentence}, list[Grade]()
    for finding in report.findings:
        is_prose = sentences[finding.sentence_start].is_known_prose(finding.lint.start, finding.lint.end)
        is_likely = finding.sure or (is_prose and finding.confidence >= LIKELY)
        grades.append("hint" if finding.replacement is None else "likely" if is_likely else "doubtful")
    return grades
