"""Pinyin that follows the word and its role. 一 and 不 keep their own tones, as dictionaries write them."""

from itertools import groupby
from typing import TYPE_CHECKING

from ..text.characters import is_han
from ..text.words import Word, words_by_position

if TYPE_CHECKING:
    from ..model.speller.lexicon import Lexicon

_OWN_TONES = {"一": "yī", "不": "bù"}
_COUNTS = tuple("0123456789一二两三四五六七八九十百千几半这那哪每")
_BEFORE_MUST = tuple("我你他她们就还都也总，")
_AS_A_WORD = {"了": "le", "着": "zhe", "还": "hái", "都": "dōu", "的": "de", "长": "cháng", "为": "wèi", "教": "jiāo"}


def pinyin(lexicon: "Lexicon", text: str, start: int, end: int) -> str:
    """Of `text[start:end]`, read in its place."""
    syllables = []
    for word, _ in groupby(words_by_position(text)[start:end]):
        if is_han(word.text):
            syllables += _syllables(lexicon, text, word)[max(start - word.start, 0) : end - word.start]
    return " ".join(syllables)


def _syllables(lexicon: "Lexicon", text: str, word: Word) -> list[str]:
    listed = lexicon.pinyin(word.text).split()
    return [
        _by_role(text, word, at) or (_OWN_TONES.get(text[at], usual) if usual != "bu" else usual)
        for at, usual in enumerate(listed, word.start)
    ]


def _by_role(text: str, word: Word, at: int) -> str | None:
    character, before, is_alone = text[at], text[:at], len(word.text) == 1
    is_inside_clause = is_han(before[-1:]) and is_han(text[at + 1 : at + 2])
    if character == "只" and at + 1 == word.end:
        return "zhī" if before.endswith(_COUNTS) else "zhǐ"  # 一只猫; 只吃菜
    if character == "地" and is_inside_clause and (is_alone or (word.tag[0] in "dz" and word.start + 2 <= at)):
        return "dì" if before.endswith(tuple("的块片扫种在")) else "de"  # 这块地很大; 慢慢地走
    if character == "得" and is_alone:
        return "děi" if not before or before.endswith(_BEFORE_MUST) else "dé" if text.startswith("了", at + 1) else "de"
    if character == "得" and word.tag[0] in "vu" and word.start < at < word.end - 1:
        return "de"  # 跑得快, which the dictionary has as one word
    if character == "过" and is_alone:
        return "guo" if word.tag.startswith("u") else "guò"
    return _AS_A_WORD.get(character) if is_alone else None
