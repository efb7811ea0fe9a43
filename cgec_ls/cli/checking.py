"""The files of a `check`, one after another: each is read, checked, and perhaps fixed or recorded."""

from argparse import Namespace
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path

from tqdm import tqdm

from ..checker import Progress
from ..errors import CheckError, ForeignEncodingError, ModelError
from ..files.repository import RevisionError
from ..files.sources import Reason, Source
from ..finding import Finding, fixed
from ..prose.languages import UNKNOWN
from ..report.formats import Report
from ..user.baseline import Recorder
from .fixing import save_fixed
from .output import PROGRESS_AFTER
from .project import Project
from .selection import Selection, places_of
from .tally import Needless, Tally

FIXED, OLD, DOUBTED, RECORDED = "fixed", "in the baseline", "under --min-confidence", "recorded"


class Checking:
    def __init__(self, arguments: Namespace, tally: Tally) -> None:
        self._arguments, self._tally = arguments, tally
        self._recorder = Recorder(Path(arguments.write_baseline)) if arguments.write_baseline else None
        self._project = Project(arguments, tally)
        self._selection = Selection(arguments, self._project)
        given = {
            FIXED: arguments.fix,
            OLD: arguments.baseline,
            DOUBTED: arguments.min_confidence and not self._recorder,
        }
        tally.extras.update({name: 0 for name, is_given in given.items() if is_given})

    def reports(self) -> Iterator[Report]:
        sizes = {path: _size(path) for path in self._project.names}
        bar = tqdm(
            total=sum(sizes.values()), unit="B", unit_scale=True, delay=PROGRESS_AFTER, leave=False, disable=None
        )

        def advance(size: int, share: float) -> None:
            bar.update(share * size)

        try:
            for path, size in sizes.items():
                if report := self._report(path, partial(advance, size)):
                    bar.clear()
                    yield report
        finally:
            bar.close()
            if self._selection.changes:
                self._selection.changes.close()
        if self._recorder and (self._tally.checked or not self._tally.failed):
            self._tally.extras[RECORDED] = self._recorder.save()

    def _report(self, path: Path, progress: Progress) -> Report | None:
        """A file that fails is named, and the others are still checked."""
        self._tally.passed.pop(path, None)  # it was named, as well as its folder
        try:
            report = self._check(path, progress)
        except (ModelError, RevisionError):
            raise
        except Exception as error:
            self._tally.fail(self._project.names[path], error)
            self._tally.unread.add(path)
            return None
        if not isinstance(report, Report):
            self._tally.pass_over(path, False, report)
            progress(1)
            return None
        self._tally.checked += 1
        self._tally.severities.update(finding.severity for finding in report.findings)
        return report

    def _check(self, path: Path, progress: Progress) -> Report | Reason | Needless:
        name, changes = self._project.names[path], self._selection.changes
        for problem in self._project.stored(path.parent).problems:
            self._tally.warn(problem)
        if self._project.excludes(path):
            if self._recorder:
                self._recorder.record(path, ())
            return Reason.EXCLUDED
        if changes and changes.is_untouched(path):
            return Needless.UNCHANGED
        try:
            source = self._project.read(path)
        except ForeignEncodingError:
            if self._project.is_stdin(path):
                raise
            self._tally.warn(f"{name} is passed over: it is not in an encoding for Chinese, or needs its --encoding")
            return Reason.FOREIGN
        changed = changes.lines(path, source) if changes else None
        if changes and not changed:
            return Needless.UNCHANGED
        selected = self._selection.check(path, source, changed, progress)
        data = self._fixed(path, source, selected.shown) if self._arguments.fix or self._arguments.diff else None
        if data is not None and self._arguments.fix:
            source = source._replace(text=fixed(source.text, _sure(selected.shown)))
            selected = self._selection.check(path, source, changed)  # no fix adds or removes a line
        if self._recorder:
            self._recorder.record(path, places_of([*selected.shown, *selected.doubted]))
            return Report(name, source.text, [], source.file, data, source.language)
        self._tally.extras.update({k: n for k, n in ((OLD, selected.old), (DOUBTED, len(selected.doubted))) if n})
        return Report(name, source.text, selected.shown, source.file, data, source.language)

    def _fixed(self, path: Path, source: Source, findings: list[Finding]) -> bytes | None:
        """The file with its sure fixes, which `--fix` also saves. None if there are none, or they are refused."""
        unfixed = f"{self._project.names[path]} {'has no diff' if self._arguments.diff else 'is not fixed'}"
        if findings and (source.language == UNKNOWN or not source.file):
            reason = "give its --language" if source.file else "Word documents are only read; see --format docx"
            self._tally.warn(f"{unfixed}: {reason}")
        if not source.file or not ((sure := _sure(findings)) or self._project.is_stdin(path)):
            return None
        try:
            data = source.file.edited(filter(None, (finding.edit for finding in sure)))
            if self._arguments.fix:
                save_fixed(self._project, path, source.file, data, fixed(source.text, sure))
                self._tally.extras[FIXED] += len(sure)
        except (OSError, CheckError) as error:
            self._tally.fail(unfixed, error)
            return None
        return data


def _sure(findings: list[Finding]) -> list[Finding]:
    return [finding for finding in findings if finding.sure]


def _size(path: Path) -> int:
    with suppress(OSError):  # reading it will name the fault
        return path.stat().st_size
    return 0
