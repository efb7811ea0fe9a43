"""`cgec-ls check`."""

import os
import sys
from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path

from tqdm import tqdm

from ..checker import Checker
from ..errors import CheckError, ModelError, describe
from ..explain.messages import language_of
from ..files import write_atomically
from ..finding import fixed
from ..prose.languages import UNKNOWN, require_language
from ..sources import Source, read_source, walk
from . import CLEAN, FAILED, FOUND
from .formats import WRITERS, Report, write_diff
from .html_report import write_html
from .inputs import configured, read_input

PROGRESS_AFTER = 2  # seconds


class _Run:
    def __init__(self, arguments: Namespace) -> None:
        self.arguments, self.failed, self.found, self.fixes = arguments, False, 0, 0
        self._warned: set[str] = set()
        paths = (found for name in arguments.paths for found in self._expand(name))
        self.names = list({os.path.abspath(name): name for name in paths}.values())
        sizes = (os.path.getsize(name) for name in self.names if os.path.isfile(name))
        self.bar = tqdm(total=sum(sizes), unit="B", unit_scale=True, delay=PROGRESS_AFTER, leave=False, disable=None)

    def _expand(self, name: str) -> Iterator[str]:
        if name != "-" and os.path.isdir(name):
            yield from map(str, walk(Path(name), lambda error: self._fail(error.filename, error)))
        else:
            yield name

    def _warn(self, problem: str) -> None:
        if problem not in self._warned:
            self._warned.add(problem)
            tqdm.write(f"cgec-ls: {problem}", sys.stderr)

    def _fail(self, name: str, error: Exception) -> None:
        self.failed = True
        self._warn(f"{name}: {getattr(error, 'strerror', None) or describe(error)}")

    def reports(self) -> Iterator[Report]:
        """A file that fails is named, and the others are still checked."""
        for name in self.names:
            try:
                report = self._check(name)
            except ModelError:
                raise
            except Exception as error:
                self._fail(name, error)
                continue
            if report:
                self.found += len(report.findings)
                self.bar.clear()
                yield report
        self.bar.close()

    def _check(self, name: str) -> Report | None:
        path, language = Path(os.path.abspath(name)), self.arguments.language
        settings, overrules, problems, _ = configured(path.parent, self.arguments)
        for problem in problems:
            self._warn(problem)
        if name == "-":
            file = read_input(name)
            source = Source(file.text, language or "plaintext", file)
        elif settings.excludes(path):
            return None
        else:
            source = read_source(path, language)
        checker = Checker.configured(settings, overrules)
        size = 0 if name == "-" else path.stat().st_size
        findings = checker.check(source.text, source.language, progress=lambda share: self.bar.update(share * size))
        report = Report(name, source.text, findings, source.file is not None)
        if self.arguments.fix:
            try:
                return self._fix(report, source, checker)
            except (OSError, CheckError) as error:
                self._fail(f"{name} is not fixed", error)
        return report

    def _fix(self, report: Report, source: Source, checker: Checker) -> Report:
        sure = [finding for finding in report.findings if finding.sure]
        text = fixed(source.text, sure)
        if source.language == UNKNOWN and report.findings:
            self._warn(f"{report.path} is not fixed: give its --language")
        if not source.file:
            if sure:
                self._warn(f"{report.path} is not fixed: Word documents are only read")
            return report
        if report.path == "-":
            sys.stdout.buffer.write(source.file.encode(text))
        elif not sure:
            return report
        elif Path(report.path).read_bytes() != source.file.data:
            raise CheckError("it changed while it was being checked")
        else:
            write_atomically(Path(report.path), source.file.encode(text))
        self.fixes += len(sure)
        return report._replace(text=text, findings=checker.check(text, source.language))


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
    if arguments.format == "text" and (checking.found or checking.fixes or sys.stderr.isatty()):
        out.flush()
        fixes = f", fixed: {checking.fixes}" if arguments.fix else ""
        print(f"Files: {len(checking.names)}, findings: {checking.found}{fixes}", file=sys.stderr)
    return FAILED if checking.failed else FOUND if checking.found else CLEAN
