import math
from collections import Counter, defaultdict
from collections.abc import Iterator
from weakref import WeakKeyDictionary

from ....prose.document import Document
from ....text.edits import Edit
from ....text.words import words_by_position
from ...lint import Kind, Lint, Located
from ...passage import NEAR, Passage
from ...patterns import NUMERALS
from ...rule import Context, DocumentRule
from ...usage import Usage, pairs_in
from ...wording import Wording
from .two_spellings import USES

KIND = Kind(
    "project-term",
    Wording("Slip for a frequent term", "疑为常用术语的别字"),
    Wording(
        "A rare word that sounds like one of the document's or project's frequent terms is probably a slip for it.",
        "某个词很少出现，却与文档或项目中的常用术语同音，多半是打错了。",
    ),
    wrong="泛型很常用。泛型类有类型参数。泛型方法也有。使用泛型更安全。泛型不难学。接口也支持泛型。我们来定义一个范型类。",
    right="泛型很常用。泛型类有类型参数。泛型方法也有。使用泛型更安全。泛型不难学。接口也支持泛型。我们来定义一个泛型类。",
)
FEWEST_USES, MOST_SLIPS, USES_FOR_A_SLIP = 6, 3, 4
LEAST_SHARE = 5e-5  # of a long text
COHESION = 0.2  # a term's share of the uses of its rarer character
# Base-10 logarithms: how much commoner a term is here than in ordinary text, and the odds with the n-grams' say.
LEAST_LIFT, LEAST_EVIDENCE = 1.3, 2.5
UNFAMILIAR = 2.0  # more is asked in Traditional text, whose wording the n-grams know less
COMMON = 20  # uses in ordinary text, from which a word is doubted only if it fits badly
CORPUS, UNSEEN = 6e7, 3  # characters that the lexicon was counted in, and the count of a word that it lacks
_GRAMMAR = frozenset("的地得他她它在再了是不一这那有和个做作 " + NUMERALS)  # the models know these better
_suspects = WeakKeyDictionary[Usage, dict[str, str]]()


def _lift(word: str, usage: Usage, context: Context) -> float:
    """The n-grams also know how often it is a part of other words."""
    usual = max(context.lexicon.words.get(word, UNSEEN) / CORPUS, 10 ** context.ngrams.chance(word))
    return math.log10(max(usage.count(word) / usage.size / usual, 1))


def _terms(usage: Usage, context: Context) -> list[str]:
    """Frequent pairs of characters, commonest last. One that no dictionary word holds must hang together."""
    fewest, characters = max(FEWEST_USES, LEAST_SHARE * usage.size), Counter[str]()
    for pair, count in usage.pairs.items():
        characters[pair[0]] += count
    return [
        pair
        for pair, count in reversed(usage.pairs.most_common(round(1 / LEAST_SHARE)))
        if count >= fewest and _GRAMMAR.isdisjoint(pair) and _lift(pair, usage, context) >= LEAST_LIFT
        if pair in context.lexicon.pairs or count >= COHESION * min(characters[pair[0]], characters[pair[1]])
    ]


def _sound_alikes(usage: Usage, context: Context) -> dict[str, str]:
    """Rare pairs of characters, each with a frequent one that differs in one character of the same sound."""
    counts, sounds = usage.pairs, context.lexicon.sounds
    if not (terms := _terms(usage, context)):
        return {}
    speakers = defaultdict[str, list[str]](list)
    for character in set("".join(counts)) - _GRAMMAR:
        speakers[sounds.get(character, "").partition(" ")[0]].append(character)
    return {
        pair: term
        for term in terms
        for side in (0, 1)
        for sound in sounds.get(term[side], "").split()
        for pair in (term[:side] + character + term[side + 1 :] for character in speakers[sound])
        if 0 < counts.get(pair, 0) <= min(MOST_SLIPS, counts[term] / USES_FOR_A_SLIP)
    }


def _is_slip(passage: Passage, at: int, term: str, usage: Usage, context: Context) -> bool:
    """The term must be a word in its place, or part of one."""
    first = max(at - NEAR, 0)
    text, at = passage.text[first : at + NEAR], at - first
    word = words_by_position(text[:at] + term + text[at + 2 :], guess=True)[at]
    lift = _lift(word.text, usage, context) - math.log10(usage.pairs[text[at : at + 2]])
    is_fragment = word.text not in context.lexicon.words and term in context.lexicon.pairs  # 理器, of 管理器
    is_term = word.end >= at + 2 and not is_fragment and usage.count(word.text) >= FEWEST_USES and lift >= LEAST_LIFT
    gain, written = context.ngrams.gain(text, Edit(at, at + 2, term)), passage.words[first + at]
    if context.lexicon.words.get(written.text, 0) >= COMMON and written.end >= first + at + 2:
        is_term &= gain >= LEAST_EVIDENCE - 1 and written.tag not in ("nr", "ns", "nz")  # 韩语, among many 汉语
    return is_term and lift + gain >= LEAST_EVIDENCE + UNFAMILIAR * passage.traditional


def find(document: Document, context: Context) -> Iterator[Located]:
    if (usage := context.usage(document)) not in _suspects:
        _suspects[usage] = _sound_alikes(usage, context)
    suspects = _suspects[usage]
    for sentence in document.sentences if suspects else ():
        passage = Passage(*sentence.key)
        for pair in sorted(suspects.keys() & pairs_in(passage.text)):
            at, term = passage.text.index(pair), suspects[pair]
            if _is_slip(passage, at, term, usage, context):
                wrong = at + (pair[0] == term[0])
                if new := passage.as_written(wrong, wrong + 1, term[wrong - at]):
                    why = USES.filled(usage.pairs[term], usage.pairs[pair])
                    yield sentence, Lint(wrong, wrong + 1, new, why, reach=(at, at + 2))


RULE = DocumentRule(KIND, find)
