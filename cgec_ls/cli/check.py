"""`cgec-ls check`."""

import os
import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property, lru_cache, partial
from pathlib import Path

from tqdm import tqdm

from ..checker import Checker
from ..errors import CheckError, ForeignEncodingError, ModelError, describe
from ..files.disk import absolute, write_atomically
from ..files.sources import Reason, Source, read_source, walk
from ..finding import fixed
from ..lint.usage import Usage
from ..lint.wording import language_of
from ..prose.languages import UNKNOWN, require_language
from ..report.formats import WRITERS, Report
from ..report.html import write_html
from . import CLEAN, FAILED, FOUND
from .diff import write_diff
from .inputs import configured, read_input
from .output import PROGRESS_AFTER, emit_file, tell, warn
from .tally import Tally


class _Run:
    def __init__(self, arguments: Namespace) -> None:
        self.arguments, self.failed = arguments, False
        self.tally = Tally(fixed=0 if arguments.fix else None)
        self._warned: set[str] = set()
        self._configured = lru_cache(maxsize=16)(partial(configured, arguments=arguments))
        self.names = {absolute(found): found for name in arguments.paths for found in self._expand(name)}
        self._sizes = {path: _size(path) for path in self.names}
        total = sum(self._sizes.values())
        self.bar = tqdm(total=total, unit="B", unit_scale=True, delay=PROGRESS_AFTER, leave=False, disable=None)

    def _expand(self, name: str) -> Iterator[str]:
        if _is_folder(name):
            yield from map(str, walk(Path(name), lambda error: self._fail(error.filename, error), self._pass_over))
        else:
            yield name

    def _pass_over(self, path: Path, is_folder: bool, reason: Reason) -> None:
        self.tally.pass_over(absolute(path), is_folder, reason)

    def _warn(self, problem: str) -> None:
        if problem not in self._warned:
            self._warned.add(problem)
            warn(problem)

    def _fail(self, name: str, error: Exception) -> None:
        self.failed = True
        self._warn(f"{name}: {getattr(error, 'strerror', None) or describe(error)}")

    def reports(self) -> Iterator[Report]:
        """A file that fails is named, and the others are still checked."""
        for path, name in self.names.items():
            self.tally.passed.pop(path, None)  # it was named, as well as its folder
            try:
                report = self._check(path, name)
            except ModelError:
                raise
            except Exception as error:
                self._fail(name, error)
                self.tally.unread.add(path)
                continue
            if isinstance(report, Reason):
                self._pass_over(path, False, report)
                continue
            self.tally.checked += 1
            self.tally.findings += len(report.findings)
            self.bar.clear()
            yield report
        self.bar.close()

    def _check(self, path: Path, name: str) -> Report | Reason:
        language, charset = self.arguments.language, self.arguments.encoding
        settings, overrules, problems, _ = self._configured(path.parent)
        for problem in problems:
            self._warn(problem)
        if name == "-":
            file = read_input(name, charset)
            source = Source(file.text, language or "plaintext", file)
        elif settings.excludes(path):
            return Reason.EXCLUDED
        else:
            try:
                source = read_source(path, language, charset)
            except ForeignEncodingError:
                self._warn(f"{name} is passed over: it is not in an encoding for Chinese, or needs its --encoding")
                return Reason.FOREIGN
        project = self._usage if name != "-" and path.is_file() and len(self.names) > 1 else None
        checker, size = Checker.configured(settings, overrules, project=project), self._sizes[path]
        findings = checker.check(source.text, source.language, progress=lambda share: self.bar.update(share * size))
        report = Report(name, source.text, findings, source.file)
        if self.arguments.fix or self.arguments.diff:
            try:
                return self._fix(path, report, source.language, checker)
            except (OSError, CheckError) as error:
                self._fail(self._unfixed(name), error)
        return report

    @cached_property
    def _usage(self) -> Usage:
        """The run's files are one project. A pipe can be read only once, so it has no part in that."""

        def texts() -> Iterator[str]:
            for path in filter(os.path.isfile, self.names):
                with suppress(OSError, CheckError):  # checking it will name the fault
                    if not self._configured(path.parent).settings.excludes(path):
                        yield read_source(path, self.arguments.language, self.arguments.encoding).text

        return Usage(texts())

    def _unfixed(self, name: str) -> str:
        return f"{name} has no diff" if self.arguments.diff else f"{name} is not fixed"

    def _fix(self, path: Path, report: Report, language: str, checker: Checker) -> Report:
        if report.findings and (language == UNKNOWN or not report.file):
            reason = "give its --language" if report.file else "Word documents are only read"
            self._warn(f"{self._unfixed(report.path)}: {reason}")
        sure = [finding for finding in report.findings if finding.sure]
        if not report.file or not (sure or report.path == "-"):
            return report
        data, text = report.file.edited(filter(None, (f.edit for f in sure))), fixed(report.text, sure)
        if self.arguments.diff:
            return report._replace(fixed=data)
        if unread := [file for file, is_read in self._configured(path.parent).files.items() if not is_read]:
            raise CheckError(f"{unread[0]} cannot be read, and may hold words or files to leave alone")
        if report.path == "-":
            emit_file(data, text, sys.stdout)
        elif not path.is_file():
            raise CheckError("it is not an ordinary file")
        elif path.read_bytes() != report.file.data:
            raise CheckError("it changed while it was being checked")
        else:
            write_atomically(path, data)
        self.tally.fixed = (self.tally.fixed or 0) + len(sure)
        return report._replace(text=text, findings=checker.check(text, language))


def _is_folder(name: str) -> bool:
    return name != "-" and os.path.isdir(name)


def _size(path: Path) -> int:
    with suppress(OSError):  # reading it will name the fault
        return path.stat().st_size
    return 0


def run(arguments: Namespace) -> int:
    if arguments.language:
        require_language(arguments.language)
    language = language_of(configured(Path.cwd(), arguments).settings.message_language)
    checking = _Run(arguments)
    # Standard output may be taken by the fixed text.
    out = sys.stderr if arguments.fix and "-" in arguments.paths else sys.stdout
    if arguments.diff:
        write_diff(checking.reports(), out)
    elif arguments.format == "html":
        write_html(checking.reports(), out, language)
    else:
        WRITERS[arguments.format](checking.reports(), out)
    out.flush()
    # pre-commit names files, and a commit of only excluded ones must pass.
    found_nothing = not checking.tally.checked and any(map(_is_folder, arguments.paths))
    if found_nothing:
        warn("no file was checked; name a file to check it whatever its suffix")
    for line in checking.tally.lines():
        tell(line)
    return FAILED if checking.failed or found_nothing else FOUND if checking.tally.findings else CLEAN
