"""`sc`: same-sound and same-shape candidates, picked by the n-gram model."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

from ...text.edits import Edit
from ...text.words import Word
from ..proposal import Proposal
from .lexicon import Lexicon
from .ngrams import Ngrams

# All in the n-gram model's base-10 logarithms.
SURPRISING = -4.0  # a character and the next together
LEAST_GAIN = 0.3
EVEN_ODDS = 3.6  # the gain at which a candidate is as likely right as wrong
UNSEEN_SLIP = 0.8  # the cost of a confusion that no training pair shows
COMMON_WORD = 300
ALWAYS_TRIED, HOMOPHONES_TRIED = 5, 4


@dataclass(frozen=True)
class Speller:
    ngrams: Ngrams
    lexicon: Lexicon

    def propose(self, text: str, words: list[Word], scores: list[float]) -> list[Proposal]:
        """The best candidate for each suspicious character or word."""
        proposals = []
        for start, end, options in self._candidates(text, words, scores):
            gains = self.ngrams.gains(text, start, end, options)
            seen = self.lexicon.mistyped.get(text[start:end], "")
            gain, best = max((g - UNSEEN_SLIP * (o not in seen), o) for g, o in zip(gains, options, strict=True))
            if gain >= LEAST_GAIN:
                edit = Edit(start, end, best).trimmed(text)
                proposals.append(Proposal(edit, 1 / (1 + math.exp(EVEN_ODDS - gain))))
        return proposals

    def _candidates(self, text: str, words: list[Word], scores: list[float]) -> Iterator[tuple[int, int, list[str]]]:
        lexicon, pairs = self.lexicon, self.lexicon.pairs
        for i, (character, word) in enumerate(zip(text, words, strict=True)):
            if scores[i] + scores[i + 1] > SURPRISING:
                continue
            if homophones := lexicon.homophones(text[i : i + 2]):
                yield i, i + 2, homophones[:HOMOPHONES_TRIED]
            if len(word.text) > 1 and lexicon.words.get(word.text, 0) >= COMMON_WORD:
                confusions = lexicon.mistyped.get(character, "")[:ALWAYS_TRIED]
            else:
                confusions = lexicon.confusions(character)
            before, after = text[i - 1 : i], text[i + 1 : i + 2]
            rest = (c for c in confusions[ALWAYS_TRIED:] if before + c in pairs or c + after in pairs)
            if confusions:
                yield i, i + 1, [*confusions[:ALWAYS_TRIED], *rest]
