"""Simplified, Traditional, or not Chinese at all. The models read only Simplified."""

import re
from collections.abc import Callable
from functools import cache

from ..correct.tokens import HAN
from ..edits import Edit, apply_edits, extract_edits

FEWEST_HAN = 3
_NOT_HAN = re.compile(f"[^{HAN}]+")
_KANA_OR_HANGUL = re.compile("[ぁ-ゖァ-ヺｦ-ﾝ가-힣]")
_LATIN_WORD = re.compile("[A-Za-z]{2,}")
_QUOTES = str.maketrans("「」『』", "“”‘’")
_OWN_CHARACTERS = frozenset("妳牠祂")  # right in Traditional text, though Simplified has dropped them


@cache
def _converter(name: str) -> Callable[[str], str]:
    import opencc  # only Traditional text pays for its tables

    convert: Callable[[str], str] = opencc.OpenCC(name).convert
    return convert


def _outside(han: str, charset: str) -> int:
    return han.encode(charset, "replace").count(b"?")


def traditional_lead(text: str) -> int:
    """Positive for Traditional text, negative for Simplified, and 0 where both write it alike."""
    han = _NOT_HAN.sub("", text)
    return _outside(han, "gb2312") - _outside(han, "cp950")


def is_japanese(text: str) -> bool:
    return 5 * len(_KANA_OR_HANGUL.findall(text)) > len(_NOT_HAN.sub("", text))


def is_chinese(sentence: str, *, among_japanese: bool) -> bool:
    han = _NOT_HAN.sub("", sentence)
    if len(han) < FEWEST_HAN or _KANA_OR_HANGUL.search(sentence):
        return False
    if not _outside(han, "cp932") and (among_japanese or (_outside(han, "gb2312") and _outside(han, "cp950"))):
        return False  # kanji alone, as in a heading
    return len(_LATIN_WORD.findall(sentence)) <= len(han) + 2


def _convert(name: str, text: str) -> str:
    converted = _converter(name)(text)
    return converted if len(converted) == len(text) else text


def to_simplified(text: str) -> str:
    """Character for character."""
    return _convert("tw2s", text).translate(_QUOTES)


def to_traditional(original: str, simplified: str, edit: Edit) -> str | None:
    """The replacement for the Traditional `original`, or None if the edit is regional taste."""
    start, end, new = edit
    old = original[start:end]
    converted = _convert("s2tw", apply_edits(simplified, [edit]))[start : start + len(new)]
    kept = dict(zip(simplified[start:end], old, strict=True))  # 臺 stays 臺 when it only moves
    replacement = "".join(kept.get(a, b) for a, b in zip(new, converted, strict=True))
    if replacement == old or not _OWN_CHARACTERS.isdisjoint(old) or _is_regional(original, edit):
        return None
    return replacement


def _is_regional(original: str, edit: Edit) -> bool:
    """Whether the edit falls in a term such as 軟體, which the mainland words otherwise."""
    terms = extract_edits(_convert("tw2s", original), _converter("tw2sp")(original))
    return any(edit.touches(term) for term in terms)
