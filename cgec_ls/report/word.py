"""A marked copy of an essay. A likely fix is a tracked change with a comment, and any other finding a comment alone."""

import re
from bisect import bisect_left
from collections.abc import Callable

from ..files.marking import Mark, marked
from ..files.new_word import new_document, storable
from ..finding import Finding, underline
from ..lint.wording import Language
from ..text.edits import Edit
from ..text.lines import LINE_END
from .formats import Report
from .grades import Grade, grades_of
from .lesson import lesson


def marked_copy(report: Report, language: Language) -> bytes:
    # A paragraph ends with one character, where a line may end with two.
    returns = [found.start() for found in re.finditer("\r\n", report.text)]
    graded = zip(report.findings, grades_of(report), strict=True)
    marks = [_mark(finding, grade, language, lambda at: at - bisect_left(returns, at)) for finding, grade in graded]
    with new_document(report.text) if report.file else open(report.path, "rb") as file:
        return marked(file, LINE_END.sub("\n", storable(report.text)), marks)


def _mark(finding: Finding, grade: Grade, language: Language, moved: Callable[[int], int]) -> Mark:
    start, end = map(moved, underline(finding))
    edit = Edit(moved(finding.start), moved(finding.end), finding.replacement or "") if grade == "likely" else None
    return Mark(start, end, [finding.message, *filter(None, lesson(finding, language))], edit)
