"""The kinds of training pair, and the mixes that a run draws from."""

import random
import re
from collections.abc import Callable, Mapping
from functools import lru_cache

import rjieba

from cgec_ls.model.symbols import symbols

from ..workshop import Workshop
from .files import PAIR_SETS, Pair, read_clean, read_pairs, read_traditional

# A domain's share of the sentences that get a learner's errors, and of all other clean sentences.
DOMAINS = {
    "stories": (24, 8), "everyday": (36, 15), "dialogue": (16, 4), "news": (12, 18), "tech": (5, 33),
    "wiki": (3, 7), "academic": (2, 7), "taiwan": (1, 5), "hongkong": (1, 3),
}  # fmt: skip
_OTHER_DOMAIN = (10, 10)
# Pairs in each thousand. A name is a set of real pairs, or a method of `Corpus`.
MIXES: dict[str, dict[str, int]] = {
    # In 15M tokens: two passes over the learners' pairs, and more than one over each other set.
    "full": dict(
        learner=370, native=32, typos=72, commits=13, reworked=50, synthetic=110, mistyped=220,
        untouched=40, flagged=18, delicate=25, heading=50,
    ),
    # For a GPU, which would otherwise see each real pair hundreds of times.
    "rules": dict(
        learner=8, native=2, typos=3, reworked=7, synthetic=400, mistyped=330, untouched=190, delicate=20, heading=40
    ),
    "own": dict(pairs=1000),
    "own-and-real": dict(pairs=500, learner=180, native=40, typos=60, untouched=140, mistyped=80),
}  # fmt: skip
_REDUPLICATED = re.compile(r"(\w\w)\1|(\w)一?\2")
_TITLE = re.compile(r"(?<=[《“])\w{3,16}(?=[》”])")


class Corpus:
    """`pairs` are the user's own."""

    def __init__(self, shop: Workshop, pairs: list[Pair]) -> None:
        self._shop, self._noise = shop, shop.noise()
        self._clean = read_clean(shop.data) | read_traditional(shop.data)
        self._real = {name: read_pairs(shop.data, name) for name in PAIR_SETS} | {"pairs": pairs}
        self._flagged: list[str] = []
        self._order = lru_cache(2 * len(self._real))(self._shuffled)

    def mix(self, counts: Mapping[str, int]) -> Callable[[int], Pair]:
        """The run's pairs by number. A real pair comes again only after all others of its set."""
        if "flagged" in counts:
            self._flagged = self._shop.flagged(self.sentence)
        slots = [(name, n) for name, count in counts.items() for n in range(count)]
        random.Random(0).shuffle(slots)

        def pair(number: int) -> Pair:
            cycle, slot = divmod(number, len(slots))
            name, n = slots[slot]
            if name not in self._real:
                made: Pair = getattr(self, name)()
                return made
            epoch, at = divmod(cycle * counts[name] + n, len(self._real[name]))
            return self._order(name, epoch)[at]

        return pair

    def _shuffled(self, name: str, epoch: int) -> list[Pair]:
        return random.Random(epoch).sample(self._real[name], len(self._real[name]))

    def sentence(self, *, for_learners: bool = False) -> str:
        shares = [DOMAINS.get(domain, _OTHER_DOMAIN)[not for_learners] for domain in self._clean]
        while True:
            text = symbols(random.choice(random.choices(list(self._clean.values()), shares)[0]))
            if text and not self._noise.tables.has_doubtful_de(text):
                return text

    def _typed(self, *, for_learners: bool = False) -> str:
        """Sometimes a fragment: editors also show list items and unfinished lines."""
        text, how = self.sentence(for_learners=for_learners), random.random()
        if how < 0.05:
            return random.choice(text[:-1].split("，")) or text
        return text.rstrip("。") or text if how < 0.13 else text

    def untouched(self) -> Pair:
        text = self._typed()
        return text, text

    def flagged(self) -> Pair:
        text = random.choice(self._flagged) if self._flagged else self.sentence()
        return text, text

    def delicate(self) -> Pair:
        """Right text that looks wrong: 研究研究, or a 了 that could as well be left out."""
        is_wanted = _has_reduplicated_verb if random.random() < 0.5 else lambda text: "了" in text
        sentences = (self.sentence(for_learners=True) for _ in range(300))
        text = next(filter(is_wanted, sentences), None) or self.sentence()
        return text, text

    def heading(self) -> Pair:
        """A title, or a few words that end in a noun. One in five is mistyped."""
        headings: list[str] = []
        while not headings:
            text = self.sentence()
            headings = [*_TITLE.findall(text), *_noun_phrases(text)]
        right = random.choice(headings)
        return self._noise.typo(right) if random.random() < 0.2 else right, right

    def synthetic(self) -> Pair:
        text = self._typed(for_learners=True)
        return self._noise.learner(text), text

    def mistyped(self) -> Pair:
        text = self._typed()
        return self._noise.native(text, rate=0.016), text

    def reworked(self) -> Pair:
        """A learner's corrected sentence with new errors, or left alone."""
        right = random.choice(self._real["learner"])[1]
        return right if random.random() < 0.3 else self._noise.learner(right), right


def _has_reduplicated_verb(text: str) -> bool:
    doubled = (match[1] or match[2] for match in _REDUPLICATED.finditer(text))
    return any([tag for _, tag in rjieba.tag(word, False)] in (["v"], ["vn"]) for word in doubled)


def _noun_phrases(text: str) -> list[str]:
    tagged = rjieba.tag(text, False)
    runs = (tagged[start : start + length] for start in range(len(tagged)) for length in (2, 3, 4))
    return [
        "".join(word for word, _ in run)
        for run in runs
        if run[-1][1] in ("n", "vn", "nz")
        and len(run[0][0]) > 1
        and all(tag in ("n", "vn", "nz", "v", "a", "b", "l") or word in "的与和" for word, tag in run)
        and len(run[-1][0]) > 1
    ]
