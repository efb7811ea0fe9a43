"""The files of one `check`, which count as one project."""

import os
from argparse import Namespace
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property, lru_cache, partial
from pathlib import Path

from ..checker import Checker
from ..errors import CheckError
from ..files.disk import absolute
from ..files.outputs import copies_among
from ..files.sources import Reason, Source, read_source, walk
from ..lint.usage import Usage
from ..prose import extract
from .inputs import configured, read_input
from .tally import Needless, Tally

STDIN = "-"


def is_folder(name: str) -> bool:
    return name != STDIN and os.path.isdir(name)


class Project:
    def __init__(self, arguments: Namespace, tally: Tally) -> None:
        self._language, self._charset, self._tally = arguments.language, arguments.encoding, tally
        self.stored = lru_cache(maxsize=16)(partial(configured, arguments=arguments))
        # Each file once, with its name as the user would write it.
        self.names = {absolute(found): found for name in arguments.paths for found in self._expand(name)}
        if baseline := arguments.baseline or arguments.write_baseline:
            self.names.pop(absolute(baseline), None)  # it is full of errors, and may be named .txt
        for copy in copies_among(set(self.names)):
            del self.names[copy]
            tally.pass_over(copy, False, Needless.COPY)

    def _expand(self, name: str) -> Iterator[str]:
        if is_folder(name):
            yield from map(str, walk(Path(name), lambda error: self._tally.fail(error.filename, error), self._pass))
        else:
            yield name

    def _pass(self, path: Path, is_folder: bool, reason: Reason) -> None:
        self._tally.pass_over(absolute(path), is_folder, reason)

    def is_stdin(self, path: Path) -> bool:
        return self.names.get(path) == STDIN

    def excludes(self, path: Path) -> bool:
        return not self.is_stdin(path) and self.stored(path.parent).settings.excludes(path)

    def read(self, path: Path) -> Source:
        if self.is_stdin(path):
            file = read_input(STDIN, self._charset)
            return Source(file.text, self._language or "plaintext", file)
        return read_source(path, self._language, self._charset)

    def sentences_of(self, path: Path) -> list[str]:
        """Of any file. One that is gone, or cannot be read, has none."""
        with suppress(OSError, CheckError):
            if os.path.isfile(path):
                text, language, _ = read_source(path, self._language, self._charset)
                return [sentence.text for sentence in extract(text, language).every_sentence]
        return []

    def checker(self, path: Path) -> Checker:
        settings, overrules, *_ = self.stored(path.parent)
        is_member = not self.is_stdin(path) and path.is_file() and len(self.names) > 1
        return Checker.configured(settings, overrules, project=self._usage if is_member else None)

    @cached_property
    def _usage(self) -> Usage:
        """A pipe can be read only once, so it has no part in this."""

        def texts() -> Iterator[str]:
            for path in filter(os.path.isfile, self.names):
                with suppress(OSError, CheckError):  # checking it will name the fault
                    if not self.excludes(path) and not self.is_stdin(path):
                        yield self.read(path).text

        return Usage(texts())
