"""Which findings count: those on changed lines, not in the baseline, and confident enough."""

from argparse import Namespace
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NamedTuple

from ..checker import Progress
from ..files.changes import Changes
from ..files.disk import absolute
from ..files.sources import Source
from ..finding import Finding, underline
from ..prose.sentence import Sentence
from ..text.lines import Lines
from ..text.spans import Spans
from ..user.baseline import Baseline, Place
from .project import Project


class Selected(NamedTuple):
    shown: list[Finding]
    old: int  # how many the baseline hides
    doubted: list[Finding]  # those under --min-confidence


def places_of(findings: Iterable[Finding]) -> list[Place]:
    return [(finding.sentence, finding.lint) for finding in findings]


class Selection:
    def __init__(self, arguments: Namespace, project: Project) -> None:
        self._project, self._least = project, arguments.min_confidence
        self._baseline = Baseline(Path(arguments.baseline), project.sentences_of) if arguments.baseline else None
        self.changes = Changes(arguments.changed_since, arguments.encoding) if arguments.changed_since else None
        if self.changes:
            for name in arguments.paths:
                self.changes.enter(absolute(name))

    def check(self, path: Path, source: Source, changed: set[int] | None, progress: Progress | None = None) -> Selected:
        """`changed` are the only lines that count, from 0."""
        checker, lines = self._project.checker(path), Lines(source.text if changed else "")
        spans = Spans(map(lines.span, changed or ()))

        def is_changed(start: int, end: int) -> bool:
            return changed is None or bool(spans.within(start, end))

        def check(also: Callable[[str], bool], progress: Progress | None) -> list[Finding]:
            def only(sentence: Sentence) -> bool:
                return is_changed(sentence.start, sentence.end) or also(sentence.text)

            return checker.check_each([source.text], source.language, progress=progress, only=only)[0]

        findings, hidden = check(lambda _: False, progress), set[int]()
        if self._baseline:
            # A new copy of an old error must not take the entry of the old one, on a line that was not read.
            fresh = (finding for finding in findings if is_changed(*underline(finding)))
            if changed and (is_rival := self._baseline.rivals_of(places_of(fresh))):
                findings = check(is_rival, None)
            ranked = sorted(findings, key=lambda finding: is_changed(*underline(finding)))
            old = self._baseline.hidden(None if self._project.is_stdin(path) else path, places_of(ranked))
            hidden = {id(ranked[number]) for number in old}
        findings = [finding for finding in findings if is_changed(*underline(finding))]
        new = [finding for finding in findings if id(finding) not in hidden]
        shown, doubted = ([f for f in new if (f.confidence >= self._least) == side] for side in (True, False))
        return Selected(shown, len(findings) - len(new), doubted)
