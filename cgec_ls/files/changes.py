"""The lines of a file that have changed since a git revision. A line that has only moved has not."""

import io
import os
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from ..errors import CheckError
from ..prose.languages import language_of_file
from ..text.lines import LINE_END
from .charsets import UTF8, Charset
from .decoding import decode
from .repository import Revision, RevisionError, Revisions
from .sources import Source

SIMILAR = 0.5  # the share of a removed file's lines, or of its own, that makes a new file the same one renamed


class Changes:
    def __init__(self, ref: str, charset: Charset | None) -> None:
        self._revisions, self._charset = Revisions(ref), charset
        self._removed: dict[Revision, _Removed] = {}

    def enter(self, path: Path) -> Revision:
        if not (revision := self._revisions.of(Path(os.path.realpath(path)))):
            raise RevisionError(f"{path} is not in a git repository, which --changed-since needs")
        return revision

    def is_untouched(self, path: Path) -> bool:
        """Known without decoding it, so an old file that cannot be read fails no one's pull request."""
        old = self.enter(path).read(Path(os.path.realpath(path)))
        return old is not None and path.is_file() and path.stat().st_size == len(old) and path.read_bytes() == old

    def lines(self, path: Path, source: Source) -> set[int]:
        """From 0."""
        revision, lines = self.enter(path), LINE_END.split(source.text)
        if (old := revision.read(Path(os.path.realpath(path)))) is not None:
            # The old text may be too short to show its encoding, which is most likely the same.
            charset = source.file.charset if source.file and source.file.charset != UTF8 else self._charset
            return changed_lines(_lines(old, charset), lines)
        if revision not in self._removed:
            self._removed[revision] = _Removed(revision, self._charset)
        return changed_lines(self._removed[revision].most_like(lines), lines)

    def close(self) -> None:
        self._revisions.close()


def changed_lines(old: list[str], new: list[str]) -> set[int]:
    """Where there are now more copies of a line, the new ones are those with the fewest of its old neighbours."""
    counts, known = Counter(old), {pair for _, *pairs in _with_neighbours(old) for pair in pairs}
    copies = defaultdict[str, list[tuple[int, int]]](list)
    for number, *pairs in _with_neighbours(new):
        copies[new[number]].append((sum(pair not in known for pair in pairs), number))
    return {number for line, places in copies.items() for _, number in sorted(places)[counts[line] :]}


def _with_neighbours(lines: list[str]) -> Iterator[tuple[int, tuple[str, str], tuple[str, str]]]:
    """Each line that is not blank: its number, and the pairs that it makes with the one before and the one after."""
    numbers = [number for number, line in enumerate(lines) if line.strip()]
    texts = ["", *(lines[number] for number in numbers), ""]
    for at, number in enumerate(numbers, 1):
        yield number, (texts[at - 1], texts[at]), (texts[at], texts[at + 1])


def _lines(data: bytes, charset: Charset | None) -> list[str]:
    """There are none in what could not be read."""
    with suppress(CheckError):
        if data.startswith(b"PK\3\4"):
            from .word import text_of_word

            return LINE_END.split(text_of_word(io.BytesIO(data)))
        return LINE_END.split(decode(data, charset).text)
    return []


class _Removed:
    """The files that a new one may have been renamed from."""

    def __init__(self, revision: Revision, charset: Charset | None) -> None:
        self._files: list[list[str]] = []
        self._sizes: list[int] = []
        self._holders = defaultdict[str, list[int]](list)
        for path in filter(language_of_file, revision.removed()):
            with suppress(RevisionError):  # a sparse clone has neither the file nor its past
                self._add(_lines(revision.read(path) or b"", charset))

    def _add(self, lines: list[str]) -> None:
        for line in (telling := _telling(lines)):
            self._holders[line].append(len(self._files))
        self._files.append(lines)
        self._sizes.append(len(telling))

    def most_like(self, lines: list[str]) -> list[str]:
        telling = _telling(lines)
        shared = Counter(holder for line in telling for holder in self._holders.get(line, ()))
        best = max(shared, key=lambda holder: (shared[holder], -holder), default=None)
        if best is None or shared[best] < SIMILAR * min(len(telling), self._sizes[best]):
            return []
        return self._files[best]


def _telling(lines: list[str]) -> set[str]:
    """Lines such as ``` and --- are in every file, and hold nothing to check."""
    return {line for line in lines if not line.isascii()}
