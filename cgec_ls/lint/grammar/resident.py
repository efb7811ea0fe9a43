"""The models behind a cache, shared within a process. What they say depends on one sentence alone."""

import threading
from collections import OrderedDict
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from threadpoolctl import threadpool_limits

from ...model.chain import changes, load_for, read_ahead
from ...model.profiles import Profile, parse_chain, read_profile
from ...model.reading import Readings
from ...model.store import Models
from ...prose.sentence import Key
from ..lint import Lint
from .telling import Symbols

CACHED_SENTENCES = 20_000
LONGEST_CACHED = 400
Verdicts = dict[Key, tuple[Lint, ...]]
_loading = threading.Lock()


class Grammar:
    def __init__(self, models: Models, profile: Profile) -> None:
        self.models, self.profile = models, profile
        load_for(models, profile)
        self._cache: OrderedDict[Key, tuple[Lint, ...]] = OrderedDict()
        self._lock = threading.Lock()

    def verdicts(self, batch: list[Key]) -> Verdicts:
        with self._lock:
            known = {key: self._cache.pop(key) for key in batch if key in self._cache}
            self._cache.update(known)  # the least recently used go first
        found = self._read([key for key in batch if key not in known])
        with self._lock:
            self._cache.update((key, found[key]) for key in found if len(key[0]) <= LONGEST_CACHED)
            while len(self._cache) > CACHED_SENTENCES:
                self._cache.popitem(last=False)
        return known | found

    def _read(self, batch: list[Key]) -> Verdicts:
        symbols, profile = {key: Symbols(*key) for key in batch}, self.profile
        read_ahead(readings := Readings(self.models), profile, (s.text for s in symbols.values()))
        return {
            key: tuple(s.lints(changes(readings, profile, s.text), self.models.lexicon, profile.sure))
            for key, s in symbols.items()
        }


@lru_cache(maxsize=2)
def _models(folder: Path, threads: int, device: str) -> Models:
    threadpool_limits(1, "blas")  # sentences run side by side, and BLAS threads would only spin
    return Models(folder, threads, device)


@lru_cache(maxsize=4)
def _grammar(folder: Path, threads: int, device: str, profile_name: str | None, chain: str) -> Grammar:
    profile = read_profile(folder, profile_name) if profile_name else Profile(())
    if chain:
        profile = replace(profile, chain=parse_chain(chain))
    return Grammar(_models(folder, threads, device), profile)


def resident(folder: Path, threads: int, device: str, profile: str | None, chain: str) -> Grammar:
    """Without a profile, the chain runs raw."""
    with _loading:
        return _grammar(folder, threads, device, profile, chain)
