"""One sentence in, remarks out: the models behind a cache. It knows nothing of documents."""

import threading
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from threadpoolctl import threadpool_limits

from .correct.chain import changes
from .correct.models import Models
from .correct.profiles import Profile, parse_chain, read_profile
from .correct.tokens import tokenize
from .explain.remarks import Remarker
from .finding import Remark
from .prose.scripts import to_simplified

CACHED_SENTENCES = 20_000
LONGEST_CACHED = 400
_loading = threading.Lock()


class Corrector:
    def __init__(self, models: Models, profile: Profile) -> None:
        self.models, self.profile = models, profile
        models.load_for(profile)
        self._cached = lru_cache(CACHED_SENTENCES)(self._remarks)

    def remarks(self, sentence: str, traditional: bool) -> tuple[Remark, ...]:
        return (self._cached if len(sentence) <= LONGEST_CACHED else self._remarks)(sentence, traditional)

    def _remarks(self, sentence: str, traditional: bool) -> tuple[Remark, ...]:
        tokens = tokenize(sentence)
        simplified = to_simplified(tokens.symbols) if traditional else tokens.symbols
        found = changes(self.models, self.profile, simplified)
        return Remarker(self.models.lexicon, sentence, tokens, simplified, traditional).remarks(
            found, self.profile.sure
        )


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
