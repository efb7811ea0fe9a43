"""Findings that a project has accepted for now. Each is known by its text, and never by its line, kind or message."""

import json
import os
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cache, lru_cache
from heapq import nlargest
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from rapidfuzz.distance import Postfix, Prefix

from ..errors import CheckError
from ..files.disk import write_atomically
from ..files.names import json_bytes, relative_name
from ..lint.lint import Lint
from ..text.lines import LINE_END

FORMAT, VERSION = "cgec-ls-baseline", 1
NEAR = 3  # characters on each side that must stay as they were
STORED = 16  # on each side: the rest tell an old error from a new copy of it
Place = tuple[str, Lint]  # with its sentence
_Key = tuple[str, str, str]


class Entry(NamedTuple):
    before: str
    original: str
    after: str

    @classmethod
    def at(cls, sentence: str, start: int, end: int) -> "Entry":
        return cls(sentence[max(start - STORED, 0) : start], sentence[start:end], sentence[end : end + STORED])

    @property
    def key(self) -> _Key:
        return self.before[-NEAR:], self.original, self.after[:NEAR]

    def likeness(self, other: "Entry") -> int:
        return Postfix.similarity(self.before, other.before) + Prefix.similarity(self.after, other.after)


def read_baseline(path: Path) -> dict[str, list[Entry]]:
    """By the name of each file, from the baseline's own folder."""
    try:
        header, *lines = LINE_END.split(path.read_bytes().decode("utf-8-sig", "replace"))
    except FileNotFoundError:
        raise CheckError(f"there is no baseline at {path}; make one with --write-baseline") from None
    version, files = None, defaultdict[str, list[Entry]](list)
    with suppress(ValueError, KeyError, TypeError, RecursionError):
        version = json.loads(header)[FORMAT]
    if version != VERSION:
        raise CheckError(f"{path} is {'from a later release' if isinstance(version, int) else 'not a baseline'}")
    for number, line in enumerate(lines, 2):
        try:
            if line.strip():
                stored = json.loads(line)
                files["" + stored["path"]].append(Entry(*("" + stored[key] for key in Entry._fields)))
        except (ValueError, KeyError, TypeError, RecursionError):
            fields = ", ".join(("path", *Entry._fields))
            raise CheckError(f"{path}: line {number} must be a JSON object with {fields}") from None
    return dict(files)


class Recorder:
    """Writes a baseline. What it held for a file that this run does not check is kept, while that file is there."""

    def __init__(self, path: Path) -> None:
        self._path = path
        if path.exists() and not path.is_file():
            raise CheckError(f"{path} is not an ordinary file, so no baseline can be written there")
        try:
            earlier = read_baseline(path) if path.exists() and path.stat().st_size else {}
        except CheckError as error:
            raise CheckError(f"{error}; it is not replaced") from None
        self._files = {name: entries for name, entries in earlier.items() if os.path.isfile(path.parent / name)}

    def record(self, path: Path, places: Iterable[Place]) -> None:
        entries = [Entry.at(sentence, lint.start, lint.end) for sentence, lint in places]
        self._files[relative_name(path, self._path.parent)] = entries

    def save(self) -> int:
        """A line for each finding, in an order that moving text within a file does not change."""
        rows = [{"path": name} | e._asdict() for name in sorted(self._files) for e in sorted(self._files[name])]
        self._path.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(self._path, b"".join(map(json_bytes, [{FORMAT: VERSION}, *rows])))
        return len(rows)


class Baseline:
    """An entry hides one finding: in its own file, or in another once its text has left its own."""

    def __init__(self, path: Path, sentences_of: Callable[[Path], Iterable[str]]) -> None:
        self._folder = path.parent
        self._prose_of = lru_cache(maxsize=256)(lambda name: "".join(map(_bounded, sentences_of(self._folder / name))))
        self._entries = defaultdict[_Key, dict[str, list[Entry]]](dict)  # and then by file
        for name, entries in read_baseline(path).items():
            for entry in entries:
                self._entries[entry.key].setdefault(name, []).append(entry)
        self._lengths = sorted({len(original) for _, original, _ in self._entries})
        self._strays: dict[_Key, list[Entry]] = {}
        self._taken: dict[str, list[Entry]] = {}  # the strays that each file has used

    def rivals_of(self, places: Iterable[Place]) -> Callable[[str], bool] | None:
        """Tells the sentences that may have a better claim to the entries that these places match."""
        texts = {_text_of(reading.key) for place in places for reading in self._overlapping(*place)}
        return (lambda sentence: any(text in _bounded(sentence) for text in texts)) if texts else None

    def hidden(self, path: Path | None, places: Sequence[Place]) -> set[int]:
        """Which of the places are old; of two alike, the earlier. Text with no path may be that of any file."""
        hidden = set[int]()
        if path is None:
            self._match(places, hidden, cache(lambda key: list(chain(*self._entries[key].values()))))
            return hidden
        name = relative_name(path, self._folder)
        for entry in self._taken.pop(name, ()):  # it has been fixed, and is checked again
            self._strays[entry.key].append(entry)
        self._match(places, hidden, cache(lambda key: list(self._entries[key].get(name, ()))))
        self._taken[name] = self._match(places, hidden, self._strays_of)
        return hidden

    def _match(self, places: Sequence[Place], hidden: set[int], free: Callable[[_Key], list[Entry]]) -> list[Entry]:
        """Adds to `hidden`, and gives the entries that it has taken from those that were `free`."""
        taken = []
        for readings in (self._exact, self._overlapping):
            claims = defaultdict[_Key, dict[int, Entry]](dict)
            for number, place in enumerate(places):
                for reading in () if number in hidden else readings(*place):
                    claims[reading.key][number] = reading
            for key, rivals in claims.items():
                entries = free(key)
                for number in _likeliest({n: rivals[n] for n in rivals if n not in hidden}, entries):
                    hidden.add(number)
                    taken.append(entries.pop())
        return taken

    def _exact(self, sentence: str, lint: Lint) -> Iterator[Entry]:
        if (reading := Entry.at(sentence, lint.start, lint.end)).key in self._entries:
            yield reading

    def _overlapping(self, sentence: str, lint: Lint) -> Iterator[Entry]:
        """A later model may underline a little more or less."""
        for length in self._lengths:
            for start in range(max(lint.start - length, 0), min(lint.end, len(sentence) - length) + 1):
                if (reading := Entry.at(sentence, start, start + length)).key in self._entries:
                    yield reading

    def _strays_of(self, key: _Key) -> list[Entry]:
        """Those whose text has left their file. The file itself is read, as this run may not be checking it."""
        if key not in self._strays:
            files, text = self._entries[key].items(), _text_of(key)
            self._strays[key] = [e for name, entries in files for e in entries[self._prose_of(name).count(text) :]]
        return self._strays[key]


def _likeliest(claims: dict[int, Entry], entries: list[Entry]) -> list[int]:
    """As many of the claims as there are entries. A copy of a sentence comes after a sentence that was edited."""
    if not entries or len(claims) <= len(entries):
        return list(claims)[: len(entries)]
    unclaimed, exact = Counter(entries), set[int]()
    for number, reading in claims.items():
        if unclaimed[reading]:
            unclaimed[reading] -= 1
            exact.add(number)
    others = +unclaimed
    return nlargest(len(entries), claims, lambda n: (n in exact, max(map(claims[n].likeness, others), default=0)))


def _bounded(sentence: str) -> str:
    return f"\n{sentence}\n"


def _text_of(key: _Key) -> str:
    """As it stands in a bounded sentence: a short side is one that the sentence ends."""
    before, original, after = key
    return f"\n{before}"[-NEAR:] + original + f"{after}\n"[:NEAR]
