"""The kinds of training pair, and the mixes that a run draws from."""

import random
import re
from collections.abc import Callable, Iterator, Mapping
from itertools import cycle

from cgec_ls.correct.tokens import symbols
from cgec_ls.edits import Edit, apply_edits, extract_edits

from .data import PAIR_SETS, Pair, read_clean, read_pairs
from .workshop import Workshop

# A domain's share of the clean sentences, and how many of its errors are a learner's kind.
DOMAINS = {
    "stories": (13, 0.8), "everyday": (23, 0.7), "dialogue": (7, 0.8), "news": (24, 0.35),
    "tech": (21, 0.35), "wiki": (6, 0.35), "academic": (6, 0.4),
}  # fmt: skip
_OTHER_DOMAIN = (10, 0.5)
MIXES: dict[str, dict[str, float]] = {
    "rules": dict(untouched=24, synthetic=74, learner=0.9, native=0.3, typos=0.2, reworked=0.6),
    "mixed": dict(untouched=21, synthetic=37, pairs=40, learner=0.8, native=0.2, typos=0.3, reworked=0.7),
    "real": dict(learner=38, native=9, typos=6, reworked=11, untouched=18, mistyped=9, synthetic=9),
    "reversed": dict(reversed=1),
    # Many errors for each token, for runs that can afford few tokens.
    "dense": dict(dense_learner=46, dense_typos=24, dense_native=3, dense_mistyped=20, untouched=7),
    "small": dict(learner=50, typos=6, synthetic=26, reworked=8, untouched=10),
    "own": dict(pairs=1),
    "own-and-real": dict(pairs=50, learner=18, native=4, typos=6, untouched=14, mistyped=8),
}
_CLAUSE = re.compile(r"[^，；]*[，；]|[^，；]+")
_CROP = 22


def _shuffled(pairs: list[Pair]) -> Iterator[Pair]:
    """Without replacement, so that a short run sees no pair twice."""
    yield from cycle(random.sample(pairs, len(pairs)))


def _crop(source: str, target: str) -> Pair:
    """The clauses around one edit."""
    edits = extract_edits(source, target)
    at = random.choice(edits).start if edits else random.randrange(len(source))
    cuts = [0, *(m.end() for m in _CLAUSE.finditer(source))]
    cuts = [c for c in cuts[1:-1] if not any(e.start <= c <= e.end + 1 for e in edits)]
    start = max((c for c in cuts if c <= at - random.randrange(_CROP // 2)), default=0)
    end = min((c for c in cuts if c > max(at, start + _CROP)), default=len(source))
    inside = [Edit(e.start - start, e.end - start, e.replacement) for e in edits if start <= e.start and e.end <= end]
    part = source[start:end] if end == len(source) else source[start : end - 1] + "。"
    return part, apply_edits(part, inside)


class Corpus:
    """`pairs` are the user's own, or back-translated ones."""

    def __init__(self, shop: Workshop, pairs: list[Pair]) -> None:
        self.noise, self.clean = shop.noise(), read_clean(shop.data)
        real = {name: read_pairs(shop.data, name) for name in PAIR_SETS} | {"pairs": pairs}
        self._real = {name: _shuffled(rows) for name, rows in real.items()}
        self._shares = [DOMAINS.get(domain, _OTHER_DOMAIN)[0] for domain in self.clean]

    def mix(self, weights: Mapping[str, float]) -> Callable[[], Pair]:
        makers: list[Callable[[], Pair]] = [
            self._real[name].__next__ if name in self._real else getattr(self, name) for name in weights
        ]
        return lambda: random.choices(makers, list(weights.values()))[0]()

    def sentence(self) -> tuple[str, float]:
        """Sometimes a fragment: editors also show headings, list items and unfinished lines."""
        domain = random.choices(list(self.clean), self._shares)[0]
        text, how = symbols(random.choice(self.clean[domain])), random.random()
        if how < 0.12:
            text = (random.choice(text[:-1].split("，")) if how < 0.04 else text.rstrip("。")) or text
        return text, DOMAINS.get(domain, _OTHER_DOMAIN)[1]

    def untouched(self) -> Pair:
        text = self.sentence()[0]
        return text, text

    def synthetic(self) -> Pair:
        text, learner = self.sentence()
        return self.noise.learner(text) if random.random() < learner else self.noise.native(text), text

    def mistyped(self) -> Pair:
        text = self.sentence()[0]
        return self.noise.native(text), text

    def reworked(self) -> Pair:
        """A real pair with one more error, or its correction left alone."""
        source, target = next(self._real["learner" if random.random() < 0.75 else "native"])
        spoil = self.noise.pattern if random.random() < 0.7 else self.noise.typo
        return target if random.random() < 0.35 else spoil(source), target

    def reversed(self) -> Pair:
        wrong, right = self._erroneous("learner" if random.random() < 0.8 else "native")
        return right, wrong

    def dense_learner(self) -> Pair:
        return self._erroneous("learner")

    def dense_native(self) -> Pair:
        return _crop(*self._erroneous("native"))

    def dense_typos(self) -> Pair:
        source, target = _crop(*self._erroneous("typos"))
        return self.noise.typo(source) if random.random() < 0.3 else source, target

    def dense_mistyped(self) -> Pair:
        text = _crop(*self.untouched())[0]
        return self.noise.native(text, rate=0.035), text

    def _erroneous(self, name: str) -> Pair:
        return next(pair for pair in self._real[name] if pair[0] != pair[1])
