import re
from collections.abc import Iterator

from ....text.scripts import convert
from ....text.words import Word
from ...lint import Kind, Lint
from ...passage import Passage
from ...rule import SentenceRule
from ...tables import tables
from ...wording import Wording

KIND = Kind(
    "traditional-form",
    Wording("Traditional form", "繁体字用错"),
    Wording(
        "One Simplified character may stand for several Traditional ones, each with its own meaning: 頭髮 but 出發.",
        "一个简体字可能对应几个意思不同的繁体字：頭髮、出發。",
    ),
    wrong="她的頭發很長。",
    right="她的頭髮很長。",
)
# Characters that Simplified merges and that differ in meaning, and not only by region.
_MERGED = (
    "發髮 後后 復複 系係繫 乾幹干 麵面 裡里 隻只 鬆松 鐘鍾 歷曆 準准 範范 製制 徵征 衝沖 餘余 雲云 醜丑 鬥斗 幾几 "
    "穀谷 於于 獲穫 髒臟 鬍胡 鬚須 捨舍 闆板 蔔卜 齣出 颳刮 薑姜 鬱郁 傭佣 糰團 曬晒 颱台 鹹咸 樸朴 僕仆 闢辟"
).split()
_GROUP_OF = {character: group for group in _MERGED for character in group}
_ANY = re.compile(f"[{''.join(_MERGED)}]")
_NEVER_ALONE = "后几"


def unexpected(passage: Passage) -> Iterator[tuple[int, Word, str]]:
    """Where conversion would choose another of the merged characters, both for the word and for the sentence."""
    merged = list(_ANY.finditer(passage.written))
    in_sentence = convert("s2tw", passage.text) if merged else ""
    for match in merged:
        at = match.start()
        if (expected := in_sentence[at]) != match[0] and expected in _GROUP_OF[match[0]]:
            word = passage.words[at]
            is_plain = match[0] in _NEVER_ALONE or (len(word.text) > 1 and not word.tag.startswith(("nr", "ns", "nz")))
            if is_plain and convert("s2tw", word.text)[at - word.start] == expected:
                yield at, word, expected


def find(passage: Passage) -> Iterator[Lint]:
    for at, word, expected in unexpected(passage) if passage.traditional else ():
        if passage.written[word.start : word.end] not in tables().traditional_spellings:
            yield Lint(at, at + 1, expected)


RULE = SentenceRule(KIND, find, reads_written=True)
