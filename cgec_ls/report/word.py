"""A marked copy of an essay. A sure fix is a tracked change with a comment, and any other finding a comment alone."""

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
from .lesson import lesson


def marked_copy(report: Report, language: Language) -> bytes:
    # A paragraph ends with one character, where a line may end with two.
    returns = [found.start() for found in re.finditer("\r\n", report.text)]
    marks = [_mark(finding, language, lambda at: at - bisect_left(returns, at)) for finding in report.findings]
    with new_document(report.text) if report.file else open(report.path, "rb") as file:
        return marked(file, LINE_END.sub("\n", storable(report.text)), marks)


def _mark(finding: Finding, language: Language, moved: Callable[[int], int]) -> Mark:
    start, end = map(moved, underline(finding))
    edit = Edit(moved(finding.start), moved(finding.end), finding.replacement or "") if finding.sure else None
    return Mark(start, end, [finding.message, *filter(None, lesson(finding, language))], edit)
