"""A word that is used again and again, mostly without a finding, is probably meant."""

from collections import Counter
from collections.abc import Callable
from functools import cache

from ...model.speller.lexicon import Lexicon
from ...prose.sentence import Sentence
from ...text.characters import is_han
from ..lint import Lint, Located
from ..passage import NEAR, Passage
from ..usage import Usage

FEWEST_USES = 3  # that drew no finding


def _word(sentence: str, traditional: bool, lint: Lint) -> tuple[str, str] | None:
    """The whole word that a doubtful fix would respell: as it is, and as it would be."""
    new = lint.replacement
    if lint.sure or not new or len(new) != lint.end - lint.start:
        return None
    first = max(lint.start - NEAR, 0)
    passage, start, end = Passage(sentence[first : lint.end + NEAR], traditional), lint.start - first, lint.end - first
    mended = Passage(passage.text[:start] + passage.simplified(new) + passage.text[end:], False)
    for words in (passage.words, mended.words):
        word = slice(words[start].start, words[end - 1].end)
        if len(written := passage.text[word]) > 1 and is_han(written):
            return written, mended.text[word]
    return None


def without_meant(
    found: list[Located], read: list[Sentence], usage: Callable[[], Usage], lexicon: Lexicon
) -> list[Located]:
    """A slip may be in every file, so a word that no dictionary has counts only in the sentences that were `read`."""
    words = [_word(*sentence.key, lint) for sentence, lint in found]
    flagged = Counter(word[0] for word in words if word)

    @cache
    def own() -> Usage:
        return Usage(["\n".join(sentence.text for sentence in read)])

    def is_meant(written: str, mended: str, counted: Usage) -> bool:
        quiet = counted.count(written) - flagged[written]
        return quiet >= FEWEST_USES and quiet > max(flagged[written], counted.count(mended))

    return [
        located
        for located, word in zip(found, words, strict=True)
        if not (word and is_meant(*word, usage()) and (word[0] in lexicon.words or is_meant(*word, own())))
    ]
