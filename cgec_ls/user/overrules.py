"""Dictionary words, ignored findings and terms: the user's word is last."""

import json
import os
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from ..errors import CheckError
from ..files.decoding import decode
from ..files.disk import read_text, write_atomically
from ..lint.lint import Lint
from ..text.edits import Edit
from ..text.lines import LINE_END, Lines
from .home import user_folder
from .lock import locked
from .terms import Terms

DICTIONARY, IGNORED = "dictionary.txt", "ignored.jsonl"
CONTEXT = 3  # characters on each side that tie an ignore to its text


class Ignore(NamedTuple):
    before: str
    original: str
    after: str

    @classmethod
    def of(cls, sentence: str, lint: Lint) -> "Ignore":
        start, end = lint.start, lint.end
        return cls(sentence[max(start - CONTEXT, 0) : start], sentence[start:end], sentence[end : end + CONTEXT])

    @classmethod
    def parse(cls, line: str) -> "Ignore | None":
        try:
            entry = json.loads(line)
            return cls(*("" + entry[key] for key in cls._fields))
        except (ValueError, KeyError, TypeError, RecursionError):
            return None

    def line(self) -> str:
        return json.dumps(self._asdict(), ensure_ascii=False)


@dataclass(frozen=True)
class Overrules:
    words: frozenset[str] = frozenset()
    ignores: frozenset[Ignore] = frozenset()
    terms: Terms = ()

    @cached_property
    def _lengths(self) -> set[int]:
        return set(map(len, self.words))

    @cached_property
    def _contexts(self) -> dict[int, dict[str, set[tuple[int, int]]]]:
        """By the length of an ignored text, and then the text: the lengths of what is stored on its two sides."""
        contexts: dict[int, dict[str, set[tuple[int, int]]]] = defaultdict(dict)
        for before, original, after in self.ignores:
            contexts[len(original)].setdefault(original, set()).add((len(before), len(after)))
        return contexts

    def ignores_at(self, sentence: str, first: int, last: int) -> Iterator[Ignore]:
        """Those that touch `first:last`, since a later model may underline a little more or less."""
        for length, originals in self._contexts.items():
            for start in range(max(first - length, 0), last + 1):
                original, end = sentence[start : start + length], start + length
                for lead, trail in originals.get(original, ()):
                    ignore = Ignore(sentence[max(start - lead, 0) : start], original, sentence[end : end + trail])
                    if ignore in self.ignores:
                        yield ignore

    def silences(self, sentence: str, lint: Lint) -> bool:
        changes_a_word = any(
            sentence[start : start + length] in self.words
            for length in self._lengths
            for start in range(max(lint.start - length + 1, 0), lint.end)
        )
        return changes_a_word or any(self.ignores_at(sentence, lint.start, lint.end))

    def only_adds_to(self, earlier: "Overrules") -> bool:
        """Whether these can bring no finding that `earlier` did not."""
        return self.terms == earlier.terms and self.words >= earlier.words and self.ignores >= earlier.ignores


def _entries(text: str) -> list[str]:
    lines = (line.strip() for line in LINE_END.split(text))
    return [line for line in lines if line and not line.startswith("#")]


def read_words(path: Path) -> tuple[frozenset[str], list[str]]:
    return frozenset(_entries(read_text(path).text)), []


def read_ignores(path: Path) -> tuple[frozenset[Ignore], list[str]]:
    ignores = list(map(Ignore.parse, _entries(read_text(path).text)))
    form = f"a JSON object with {', '.join(Ignore._fields)}"
    problems = [f"entry {number} must be {form}" for number, ignore in enumerate(ignores, 1) if not ignore]
    return frozenset(filter(None, ignores)), problems


def make_room(path: Path) -> Path:
    """The real place of a stored file, with its folder made. A cloned repository's links may lead anywhere."""
    real, workspace = Path(os.path.realpath(path)), os.path.realpath(path.parent.parent)
    if path.parent != user_folder() and (
        not real.is_relative_to(workspace) or ".git" in map(str.lower, real.relative_to(workspace).parts)
    ):
        raise CheckError("a link leads from it out of the workspace's own files")
    real.parent.mkdir(parents=True, exist_ok=True)
    return real


def add_entry(path: Path, entry: str) -> None:
    """Adds a line and keeps the rest of the file as it is, whoever else is adding one."""
    if _entries(entry) != [entry]:
        raise CheckError("an entry must be one line, with no space at its ends and no # at its start")
    path = make_room(path)
    with locked(path.parent):
        file = read_text(path) if path.exists() else decode(b"")
        if entry not in _entries(file.text):
            ending = "\r\n" if "\r\n" in file.text else "\n"
            unfinished = bool(file.text) and not file.text.endswith(("\n", "\r"))
            end = len(file.text)
            write_atomically(path, file.edited([Edit(end, end, ending * unfinished + entry + ending)]))


def remove_ignore(path: Path, ignore: Ignore) -> None:
    """Removes each line that holds it, however that is spaced or escaped, and keeps every other byte."""
    if not os.path.isfile(path) or ignore not in read_ignores(path)[0]:
        return
    path = make_room(path)
    with locked(path.parent):
        file = read_text(path)
        lines = pairwise([*Lines(file.text).starts, len(file.text)])
        gone = [Edit(start, end, "") for start, end in lines if Ignore.parse(file.text[start:end].strip()) == ignore]
        write_atomically(path, file.edited(gone))
