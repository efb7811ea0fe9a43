"""Fixes that would say something else. The models cannot know which the writer meant."""

import re

from ..text.edits import Edit, apply_edits
from ..text.words import words_by_position
from .speller.lexicon import Lexicon, Sound

_REACH = 4  # symbols on each side, enough to see the whole word or number
_NUMBER = re.compile("[〇零一二三四五六七八九十百千万亿半]+")
_SAME_NUMBER = str.maketrans("两俩", "二二")
# These hold a negator or a numeral, and neither deny nor count.
_IDIOMATIC = re.compile(
    r"(\w)[不没](?=\1)|不[过但仅管论然久少错断]|差不多|对不起|无[论数]|非常|除非|未来|是否|"
    r"[特区分告识类级性差个鉴辨]别|别[人的处]|十分|千万(?=[不别要])"
)
_NEGATOR = re.compile("[不没未无非别勿]")
_OPPOSITES = (
    "大小 多少 高低 好坏 冷热 快慢 长短 早晚 增减 加减 升降 涨跌 前后 左右 "
    "开关 新旧 远近 难易 输赢 真假 男女 买卖 内外 轻重 强弱"
)


def alters_meaning(text: str, edit: Edit, lexicon: Lexicon) -> bool:
    """Whether it changes a number, denies what was stated or the reverse, or writes a word's opposite."""
    first = max(edit.start - _REACH, 0)
    before = text[first : edit.end + _REACH]
    edit = Edit(edit.start - first, edit.end - first, edit.replacement)
    old, new, after = before[edit.start : edit.end], edit.replacement, apply_edits(before, [edit])
    gone, come = set(old) - set(new), set(new) - set(old)
    if any(gone & set(pair) and come & set(pair) for pair in _OPPOSITES.split()):
        return True  # 很大 → 很小
    if _is_misspelling(before, after, edit, lexicon) or (old and before.count(old * 2) and not new):
        return False  # 步同 → 不同; 不不同意 → 不同意
    return _numbers(before) != _numbers(after) or _is_denied(before) != _is_denied(after)


def _numbers(text: str) -> list[str]:
    """A lone 一 is mostly an article, which learners leave out."""
    return sorted(n for n in _NUMBER.findall(_IDIOMATIC.sub(" ", text).translate(_SAME_NUMBER)) if n != "一")


def _is_denied(text: str) -> bool:
    return len(_NEGATOR.findall(_IDIOMATIC.sub(" ", text))) % 2 == 1


def _is_misspelling(before: str, after: str, edit: Edit, lexicon: Lexicon) -> bool:
    """A like-sounding or like-looking character that makes a longer word. 四十 for 十四 is not one."""
    old, new = before[edit.start : edit.end], edit.replacement
    if lexicon.sound(old, new) < Sound.NEAR and not lexicon.look_alike(old, new):
        return False
    if _NUMBER.search(old) and _NUMBER.search(new):
        return False
    return len(words_by_position(after)[edit.start].text) > len(words_by_position(before)[edit.start].text)
