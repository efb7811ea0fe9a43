"""Which kind of error a model's edit mends."""

from ...model.speller.lexicon import Lexicon, Sound
from ...text.characters import is_han
from ...text.edits import Edit, ErrorType, apply_edits
from ...text.edits.classify import classify
from ...text.words import part_of_speech, words_by_position

BY_TYPE: dict[ErrorType, str] = {"R": "redundant", "M": "missing", "S": "word-choice", "W": "word-order"}
COMMON = 1000  # uses as a word in the corpus
_MEASURES = "个只条张本件位把辆台部座家间所双对副套块片支枝根棵颗朵头匹首篇封份场次顿杯瓶碗种门节项名口段栋幅"
_COUNTS = "0一二两三四五六七八九十百千万几半这那哪每某"


def kind_of(text: str, edit: Edit, lexicon: Lexicon) -> str:
    """`text` is a Simplified symbol string."""
    start, end, new = edit
    old, before, after = text[start:end], text[:start], text[end:]
    error_type, changed = classify(old, new), set(old + new)
    # 记的 → 记得 mends the spelling of a word, and has nothing to do with the particles.
    in_word = bool(new) and _is_inside_word(apply_edits(text, [edit]), start, lexicon)
    if not any(map(is_han, changed)):
        return "punctuation"
    if error_type == "R" and (before.endswith(old) or after.startswith(old)):
        return "repeated-word"  # 我们我们 → 我们
    if error_type == "W":
        return "adverbial-order" if _moves_adverbial_forward(old, new) else "word-order"
    if changed <= set("的地得") and not in_word:
        return "de"  # 跑的快 → 跑得快
    if changed <= set("了着过") and not in_word:
        return "aspect"  # 去了过 → 去过
    if {old, new} in ({"不", "没"}, {"不", "没有"}):
        return "negation"  # 昨天不去 → 昨天没去
    if old and new and changed <= set("他她它"):
        return "pronoun"
    if len(new) == 1 and changed <= set(_MEASURES) and before.endswith(tuple(_COUNTS)):
        return "measure-word"  # 一个书 → 一本书
    if error_type == "S" and lexicon.sound(old, new) >= Sound.NEAR:
        return "same-sound"  # 以经 → 已经
    if error_type == "S" and lexicon.look_alike(old, new) and not _are_like_words(old, new, lexicon):
        return "same-shape"  # 自已 → 自己
    return BY_TYPE[error_type]


def _are_like_words(old: str, new: str, lexicon: Lexicon) -> bool:
    """吗 and 呢, or 二 and 一, are mixed up for their use, whatever their shape."""
    is_common = min(lexicon.words.get(word, 0) for word in (old, new)) >= COMMON
    return is_common and part_of_speech(old) == part_of_speech(new)


def _is_inside_word(text: str, at: int, lexicon: Lexicon) -> bool:
    word = words_by_position(text)[at]
    return len(word.text) > 1 and word.text in lexicon.words and word.tag[0] not in "dz"


def _moves_adverbial_forward(old: str, new: str) -> bool:
    """学习在学校 → 在学校学习: an adverb, preposition or time now comes before a verb."""
    return words_by_position(new)[0].tag[0] in "dpt" and words_by_position(old)[0].tag[0] in "va"
