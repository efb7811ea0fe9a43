"""Sentences in, remarks out: the models behind a cache. It knows nothing of documents."""

import threading
from collections import OrderedDict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import islice
from pathlib import Path

from threadpoolctl import threadpool_limits

from .correct.chain import changes, load_for, read_ahead
from .correct.models import Models
from .correct.profiles import Profile, parse_chain, read_profile
from .correct.reading import Reader
from .explain.remarks import Remarker
from .finding import Remark
from .prose.sentence import Key

CACHED_SENTENCES = 20_000
LONGEST_CACHED = 400
SORTED_TOGETHER = 256  # sentences; a document is still worked through from top to bottom
BATCH_CHARACTERS = 400
Remarks = dict[Key, tuple[Remark, ...]]
_loading = threading.Lock()


def batches(keys: Iterable[Key]) -> Iterator[list[Key]]:
    """Sentences of like length, each once."""
    distinct = iter(dict.fromkeys(keys))
    while block := sorted(islice(distinct, SORTED_TOGETHER), key=lambda key: len(key[0])):
        while block:
            size = BATCH_CHARACTERS // (len(block[-1][0]) + 4) + 1
            yield block[-size:]
            del block[-size:]


class Corrector:
    def __init__(self, models: Models, profile: Profile) -> None:
        self.models, self.profile = models, profile
        load_for(models, profile)
        self._cache: OrderedDict[Key, tuple[Remark, ...]] = OrderedDict()
        self._lock = threading.Lock()

    def remarks(self, batch: list[Key]) -> Remarks:
        with self._lock:
            known = {key: self._cache[key] for key in batch if key in self._cache}
        found = self._remarks([key for key in batch if key not in known])
        with self._lock:
            self._cache.update((key, found[key]) for key in found if len(key[0]) <= LONGEST_CACHED)
            while len(self._cache) > CACHED_SENTENCES:
                self._cache.popitem(last=False)
        return known | found

    def _remarks(self, batch: list[Key]) -> Remarks:
        remarkers = {key: Remarker.of(self.models.lexicon, *key) for key in batch}
        read_ahead(reader := Reader(self.models), self.profile, (r.simplified for r in remarkers.values()))
        return {
            key: r.remarks(changes(reader, self.profile, r.simplified), self.profile.sure)
            for key, r in remarkers.items()
        }


@lru_cache(maxsize=2)
def _models(folder: Path, threads: int, device: str) -> Models:
    threadpool_limits(1, "blas")  # sentences run side by side, and BLAS threads would only spin
    return Models(folder, threads, device)


@lru_cache(maxsize=4)
def _corrector(folder: Path, threads: int, device: str, profile_name: str | None, chain: str) -> Corrector:
    profile = read_profile(folder, profile_name) if profile_name else Profile(())
    if chain:
        profile = replace(profile, chain=parse_chain(chain))
    return Corrector(_models(folder, threads, device), profile)


def resident(folder: Path, threads: int, device: str, profile: str | None, chain: str) -> Corrector:
    """Models and caches are shared within a process. Without a profile, the chain runs raw."""
    with _loading:
        return _corrector(folder, threads, device, profile, chain)
