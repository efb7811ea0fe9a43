"""Simplified, Traditional, or not Chinese at all. The models read only Simplified."""

import re
from collections.abc import Callable, Iterable
from functools import cache

from .characters import HAN

FEWEST_HAN = 3
_NOT_HAN = re.compile(f"[^{HAN}]+")
_KANA_OR_HANGUL = re.compile("[ぁ-ゖァ-ヺｦ-ﾝ가-힣]")
_LATIN_WORD = re.compile("[A-Za-z]{2,}")
_QUOTES = str.maketrans("「」『』", "“”‘’")
_OWN_CHARACTERS = "妳牠祂"  # right in Traditional text, though Simplified has dropped them


@cache
def converter(name: str) -> Callable[[str], str]:
    import opencc  # only Traditional text pays for the large tables

    convert: Callable[[str], str] = opencc.OpenCC(name).convert
    return convert


def outside(han: str, charset: str) -> int:
    """How many of the characters the character set lacks."""
    return han.encode(charset, "replace").count(b"?")


@cache
def _lead(character: str) -> int:
    if outside(character, "gb2312"):  # but a rare character, as in 王玥, belongs to both
        return character in _OWN_CHARACTERS or to_simplified(character) != character
    return -_is_never_traditional(character)


@cache
def _is_never_traditional(character: str) -> bool:
    """Big5 lacks some of Hong Kong's forms: 着, 温, 綫."""
    return (
        bool(outside(character, "cp950")) and character not in "〇着羣麪邨" and convert("hk2t", character) == character
    )


def traditional_lead(text: str) -> int:
    """Positive for Traditional text, negative for Simplified, and 0 where all its characters occur in both."""
    return sum(map(_lead, _NOT_HAN.sub("", text)))


def is_mostly_traditional(sentences: Iterable[str]) -> bool:
    """Where no character tells, words may: Simplified has 乾 and 後, but does not write 乾爹 or 以後."""
    text = _NOT_HAN.sub("，", "，".join(sentences))
    if lead := traditional_lead(text):
        return lead > 0
    changed = sum(map(str.__ne__, text, to_simplified(text)))
    return changed > 0 and changed > sum(map(str.__ne__, text, convert("s2tw", text)))


def is_japanese(text: str) -> bool:
    return 5 * len(_KANA_OR_HANGUL.findall(text)) > len(_NOT_HAN.sub("", text))


def han_count(text: str) -> int:
    return len(_NOT_HAN.sub("", text))


def is_foreign(sentence: str, *, among_japanese: bool) -> bool:
    han = _NOT_HAN.sub("", sentence)
    if not han or _KANA_OR_HANGUL.search(sentence):
        return True
    if not outside(han, "cp932") and (among_japanese or _looks_like_kanji(sentence, han)):
        return True
    return len(_LATIN_WORD.findall(sentence)) > len(han) + 2


def _looks_like_kanji(sentence: str, han: str) -> bool:
    """A heading in neither script. A whole Japanese sentence would have kana."""
    is_heading = not any(mark in sentence for mark in "，。？！")
    return is_heading and outside(han, "gb2312") > 0 and any(map(_is_never_traditional, han))


def convert(name: str, text: str) -> str:
    """With one of OpenCC's configurations, unless that would change the length."""
    converted = converter(name)(text)
    return converted if len(converted) == len(text) else text


def to_simplified(text: str) -> str:
    """Character for character, from the forms of Taiwan or Hong Kong. OpenCC leaves the 甚 of 甚麼."""
    return convert("tw2s", convert("hk2t", text)).translate(_QUOTES).replace("甚么", "什么")
