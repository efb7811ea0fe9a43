"""Dictionary words, ignored findings and terms: the user's word is last."""

import json
import os
from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from ..errors import CheckError
from ..files.decoding import decode
from ..files.disk import read_text, write_atomically
from ..lint.lint import Lint
from ..text.edits import Edit
from ..text.lines import LINE_END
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

    def _is_ignored(self, sentence: str, lint: Lint) -> bool:
        """By overlap, since a later model may underline a little more or less."""
        for length, originals in self._contexts.items():
            for start in range(max(lint.start - length, 0), lint.end + 1):
                original, end = sentence[start : start + length], start + length
                for lead, trail in originals.get(original, ()):
                    if (sentence[max(start - lead, 0) : start], original, sentence[end : end + trail]) in self.ignores:
                        return True
        return False

    def silences(self, sentence: str, lint: Lint) -> bool:
        changes_a_word = any(
            sentence[start : start + length] in self.words
            for length in self._lengths
            for start in range(max(lint.start - length + 1, 0), lint.end)
        )
        return changes_a_word or self._is_ignored(sentence, lint)


def _entries(text: str) -> list[str]:
    lines = (line.strip() for line in LINE_END.split(text))
    return [line for line in lines if line and not line.startswith("#")]


def read_words(path: Path) -> tuple[frozenset[str], list[str]]:
    return frozenset(_entries(read_text(path).text)), []


def read_ignores(path: Path) -> tuple[frozenset[Ignore], list[str]]:
    ignores, problems = set(), []
    for number, line in enumerate(_entries(read_text(path).text), 1):
        try:
            entry = json.loads(line)
            ignores.add(Ignore(*("" + entry[key] for key in Ignore._fields)))
        except (ValueError, KeyError, TypeError, RecursionError):
            problems.append(f"entry {number} must be a JSON object with {', '.join(Ignore._fields)}")
    return frozenset(ignores), problems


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
