"""Counts over many essays. It keeps none of their text but the words that were corrected."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from heapq import nlargest
from pathlib import PurePath
from typing import NamedTuple

from ..finding import Finding


class Row(NamedTuple):
    name: str
    page: PurePath | None  # None where the essay is on the same page
    types: Counter[str]


class Summary:
    def __init__(self) -> None:
        self.rows: list[Row] = []
        self.findings = Counter[str]()  # by kind, as are the others
        self.essays = Counter[str]()
        self._examples = defaultdict[str, dict[tuple[str, str], list[float]]](dict)  # with each one's confidences

    def add(self, name: str, page: PurePath | None, findings: Sequence[Finding]) -> None:
        self.rows.append(Row(name, page, Counter(finding.type for finding in findings)))
        self.findings.update(finding.kind for finding in findings)
        self.essays.update({finding.kind for finding in findings})
        for finding in findings:
            if finding.replacement is not None:
                # A word that is added or removed says little without those before it.
                lead = finding.words.before if finding.type in "RM" else ""
                example = lead + finding.words.written, lead + finding.words.corrected
                self._examples[finding.kind].setdefault(example, []).append(finding.confidence)

    def examples(self, kind: str, most: int) -> list[tuple[str, str, int]]:
        """As written, as corrected, and how often. The common and the confident come first."""
        ranked = nlargest(most, self._examples[kind].items(), key=lambda example: sum(example[1]))
        return [(old, new, len(confidences)) for (old, new), confidences in ranked]
