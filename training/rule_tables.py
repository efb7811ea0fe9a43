"""Counts in edited text what the rules need to know: idioms, measure words, and what is right in which region."""

import math
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import asdict, replace
from re import finditer

import rjieba
from pypinyin.constants import PHRASES_DICT

from cgec_ls.lint.passage import Passage
from cgec_ls.lint.patterns import H
from cgec_ls.lint.rules.learners.measure_word import FEWEST, counted_nouns
from cgec_ls.lint.rules.script.traditional_form import unexpected
from cgec_ls.lint.rules.words.idiom import LENGTH, Idioms
from cgec_ls.lint.rules.words.variant import is_one_word
from cgec_ls.lint.tables import TABLES_FILE, Tables
from cgec_ls.lint.usage import Usage
from cgec_ls.model.speller.lexicon import Lexicon, Sound
from cgec_ls.text.characters import is_han
from cgec_ls.text.scripts import convert, outside
from cgec_ls.text.words import part_of_speech

from .data.files import read_lines, read_pairs, write_table
from .data.noise_tables import misspellings, read_shapes
from .workshop import Workshop

BRIEF_SHARE = 0.002  # of a verb's uses
SLIP_SHARE, MOST_SLIPS = 0.2, 10  # of an idiom's uses; a commoner neighbour is a phrase in its own right
VARIANT_SHARE, MOST_VARIANTS = 0.3, 60  # of a word's uses; a commoner variant has a sense of its own
REGIONAL_LIFT, COMMON = 4, 500


def is_counted(sentence: str) -> bool:
    """A fifth of the text is left to measure the rules on."""
    return zlib.crc32(sentence.encode()) % 5 > 0


def _read(shop: Workshop, folder: str) -> list[str]:
    paths = sorted(shop.data.glob(f"{folder}/*.txt.xz"))
    texts = [list(filter(is_counted, read_lines(path))) for path in paths]
    return [line for lines in texts for line in lines[: shop.scaled(len(lines))]]


def _idioms(words: dict[str, int], clean: list[str]) -> dict[str, int]:
    """By the word cutter's tag or the pinyin dictionary, less phrases that are only common words side by side."""

    def is_idiom(word: str) -> bool:
        is_plain = (
            min(words.get(word[:2], 0), words.get(word[2:], 0)) >= COMMON or word[1:] in words or word[:3] in words
        )
        return not is_plain and (word in PHRASES_DICT or rjieba.tag(word, False)[0][1] == "i")

    counts = Counter(word for line in clean for word in rjieba.cut(line, False) if len(word) == LENGTH)
    return {word: count for word, count in counts.most_common() if is_han(word) and is_idiom(word)}


def _with_true_idioms(tables: Tables, clean: list[str]) -> Tables:
    """The dictionary lists common misspellings too, and ordinary phrases may be a sound away from an idiom."""
    finder, counts = Idioms(tables), tables.idioms
    misspelt = {w for w in counts for _, _, idiom in finder.slips(w) if counts[w] < SLIP_SHARE * counts[idiom]}
    misspelt -= PHRASES_DICT.keys()
    tables = replace(tables, idioms={word: count for word, count in counts.items() if word not in misspelt})
    finder = Idioms(tables)
    seen = Counter((line[start : start + LENGTH], idiom) for line in clean for start, _, idiom in finder.slips(line))
    near = {
        written: n
        for (written, idiom), n in seen.items()
        if n >= SLIP_SHARE * counts[idiom] or (n >= MOST_SLIPS and len(rjieba.cut(written, False)) > 1)
    }
    listed = {phrase: 0 for phrase in PHRASES_DICT if len(phrase) == LENGTH and any(finder.slips(phrase))}
    return replace(tables, near_idioms=listed | near)


def _mistaken_shapes(shop: Workshop, characters: set[str]) -> dict[str, str]:
    """The list of like shapes is generous, so only those count that writers have really mixed up."""
    shapes, mistaken = read_shapes(shop.data), defaultdict[str, str](str)
    for wrong, right in misspellings(read_pairs(shop.data, "typos")):
        if right in characters and wrong in shapes.get(right, "") and right in shapes.get(wrong, ""):
            mistaken[right] += wrong
    return dict(mistaken)


def _variants(shop: Workshop, clean: list[str]) -> dict[str, str]:
    rows = (line.split("\t") for line in read_lines(shop.data / "variants.tsv"))
    pairs, text = {variant: recommended for recommended, variant in rows}, "\n".join(clean)

    def uses(word: str, other: str) -> int:
        return sum(is_one_word(text, *match.span(), other) for match in finditer(word, text))

    return {
        v: r
        for v, r in pairs.items()
        if (n := uses(v, r)) < 3 or n < min(VARIANT_SHARE * (n + uses(r, r)), MOST_VARIANTS)
    }


def _measures(clean: list[str]) -> dict[str, dict[str, int]]:
    taken = defaultdict[str, Counter[str]](Counter)
    for line in clean:
        for at, noun, _ in counted_nouns(line):
            taken[noun][line[at]] += 1
    return {noun: dict(counts.most_common()) for noun, counts in taken.items() if counts.total() >= FEWEST}


def _qualities(clean: list[str]) -> dict[str, int]:
    """But for 多: 高很多 is right after 比."""
    graded = Counter(match[1] for line in clean for match in finditer(f"很({H}{{1,2}})[，。！]", line))
    return {word: n for word, n in graded.items() if n > 2 and "多" not in word and part_of_speech(word)}


def _reduplicated(clean: list[str], words: dict[str, int]) -> dict[str, int]:
    """A verb that takes 一下 can be doubled to the same effect. Doubled verbs are too few to count, and often slips."""
    brief = Counter(match[1] for line in clean for match in finditer(f"({H}{{2}})一下", line))
    return {verb: n for verb, n in brief.items() if n > 2 and n >= BRIEF_SHARE * words.get(verb, math.inf)}


def _simplified_only(traditional: list[str], characters: Iterable[str]) -> str:
    counts = Counter("".join(traditional))
    forms = {c: convert("s2tw", c) for c in characters if not outside(c, "cp950") and not outside(c, "gb2312")}
    return "".join(
        c for c, form in forms.items() if form != c and counts[form] >= 30 and 100 * counts[c] < counts[form]
    )


def _regional(traditional: list[str], clean: list[str], lexicon: Lexicon) -> dict[str, list[str]]:
    """Pairs of characters that are far commoner there, and that a model could take for a slip."""
    theirs, ours = Usage(["\n".join(traditional)]), Usage(["\n".join(clean[::4])])
    scale, alike = ours.size / theirs.size, defaultdict[tuple[int, str], list[str]](list)
    for word in (word for word in lexicon.words if len(word) == 2):
        alike[0, word[0]].append(word)
        alike[1, word[1]].append(word)
    found = {
        pair: [w for w in alike[0, pair[0]] + alike[1, pair[1]] if w != pair and lexicon.sound(pair, w) >= Sound.NEAR]
        for pair, count in theirs.pairs.items()
        if count > 1 and count * scale >= REGIONAL_LIFT * (ours.pairs[pair] + 1)
    }
    return {pair: words for pair, words in found.items() if words}


def make(shop: Workshop) -> None:
    lexicon = Lexicon(shop.models / "speller/lexicon.json.xz")
    clean, traditional = _read(shop, "clean"), _read(shop, "traditional")
    idioms = _idioms(lexicon.words, clean)
    spellings = Counter(
        line[word.start : word.end] for line in traditional for _, word, _ in unexpected(Passage(line, True))
    )
    tables = Tables(
        idioms=idioms,
        near_idioms={},
        sounds=lexicon.sounds,
        shapes=_mistaken_shapes(shop, set("".join(idioms))),
        variants=_variants(shop, clean),
        measures=_measures(clean),
        qualities=_qualities(clean),
        reduplicated=_reduplicated(clean, lexicon.words),
        simplified_only=_simplified_only(traditional, lexicon.sounds),
        traditional_spellings={word: count for word, count in spellings.items() if count > 1},
        regional=_regional(traditional, clean, lexicon),
    )
    write_table(asdict(_with_true_idioms(tables, clean)), shop.models / TABLES_FILE)
