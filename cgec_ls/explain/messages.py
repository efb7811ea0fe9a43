"""Messages in English and Chinese."""

import locale
import os
from typing import Literal, NamedTuple

from ..edits import ErrorType, Kind

Language = Literal["en", "zh"]


class Wording(NamedTuple):
    en: str
    zh: str

    def of(self, language: Language) -> str:
        return self.zh if language == "zh" else self.en


def language_of(setting: str, editor_locale: str | None = None) -> Language:
    """With "auto", the editor's locale decides, or else the system's."""
    if setting == "auto":
        system = (os.environ.get(name) for name in ("LC_ALL", "LC_MESSAGES", "LANG"))
        setting = editor_locale or next(filter(None, system), None) or locale.getlocale()[0] or "en"
    return "zh" if setting.lower().startswith(("zh", "chinese")) else "en"


TYPE_NAMES: dict[ErrorType, Wording] = {
    "R": Wording("Redundant", "多余"),
    "M": Wording("Missing", "缺失"),
    "S": Wording("Selection", "误用"),
    "W": Wording("Word order", "语序"),
}
KIND_NAMES: dict[Kind, Wording] = {
    "de": Wording("的, 地 or 得", "的、地、得"),
    "measure-word": Wording("Measure word", "量词"),
    "aspect": Wording("了, 着 or 过", "了、着、过"),
    "negation": Wording("不 or 没", "不、没"),
    "same-sound": Wording("Same-sound slip", "音近别字"),
    "same-shape": Wording("Same-shape slip", "形近别字"),
    "repeated-word": Wording("Repeated word", "字词重复"),
    "adverbial-order": Wording("Adverbial order", "状语位置"),
    "pronoun": Wording("Pronoun", "人称代词"),
    "punctuation": Wording("Punctuation", "标点"),
    "redundant": Wording("Redundant word", "成分多余"),
    "missing": Wording("Missing word", "成分缺失"),
    "word-choice": Wording("Word choice", "用词不当"),
    "word-order": Wording("Word order", "语序不当"),
}
RULES: dict[Kind, Wording] = {
    "de": Wording(
        "的 comes before a noun (我的书), 地 before a verb (慢慢地走), and 得 before a complement (跑得快).",
        "“的”在名词前（我的书），“地”在动词前（慢慢地走），“得”在补语前（跑得快）。",
    ),
    "measure-word": Wording(
        "Between a number, 这 or 那 and a noun stands that noun's own measure word: 一本书, 这条路.",
        "数词或“这、那”与名词之间，要用与该名词搭配的量词：一本书、这条路。",
    ),
    "aspect": Wording(
        "了 marks a finished act or a change, 着 a lasting state, and 过 a past experience.",
        "“了”表示完成或变化，“着”表示持续，“过”表示曾经经历。",
    ),
    "negation": Wording(
        "没 says that something did not happen, and negates 有; 不 negates habits, wishes and qualities.",
        "“没”否定已经发生的事和“有”，“不”否定习惯、意愿和性质。",
    ),
    "same-sound": Wording(
        "The characters sound alike, so an input method offers both; their meanings differ.",
        "两字读音相同或相近，输入时容易选错，但意思不同。",
    ),
    "same-shape": Wording("The characters look alike, but their meanings differ.", "两字字形相近，但意思不同。"),
    "repeated-word": Wording(
        "The same word stands twice in a row, where once is enough.", "同一字词连写了两遍，保留一个即可。"
    ),
    "adverbial-order": Wording(
        "Time, place and manner come before the verb: 我明天在家休息.",
        "表示时间、地点、方式的状语放在动词前：我明天在家休息。",
    ),
    "pronoun": Wording(
        "他 is a man or anyone, 她 a woman, and 它 an animal or a thing.",
        "“他”指男性或泛指，“她”指女性，“它”指动物或事物。",
    ),
}
_ADVICE: dict[ErrorType, Wording] = {
    "R": Wording("remove “{old}”", "删去“{old}”"),
    "M": Wording("add “{new}” after “{near}”", "在“{near}”后加“{new}”"),
    "S": Wording("change “{old}” to “{new}”", "“{old}”应为“{new}”"),
    "W": Wording("reorder “{old}” as “{new}”", "“{old}”应调整为“{new}”"),
}
_ADD_FIRST = Wording("add “{new}” at the start", "在句首加“{new}”")
_HINTS: dict[ErrorType, Wording] = {
    "R": Wording("“{old}” may not be needed", "“{old}”可能多余"),
    "M": Wording("something may be missing here", "此处可能缺少成分"),
    "S": Wording("“{old}” may be the wrong word", "“{old}”可能用词不当"),
    "W": Wording("“{old}” may be out of order", "“{old}”的语序可能不当"),
}


def message(language: Language, kind: Kind, error_type: ErrorType, old: str, new: str | None, near: str) -> str:
    """`new` is None for a hint. `near` is the text just before the place."""
    advice = _HINTS[error_type] if new is None else _ADVICE[error_type]
    if new and error_type == "M" and not near:
        advice = _ADD_FIRST
    form = Wording("{}: {}.", "{}：{}。").of(language)
    return form.format(KIND_NAMES[kind].of(language), advice.of(language).format(old=old, new=new, near=near))
