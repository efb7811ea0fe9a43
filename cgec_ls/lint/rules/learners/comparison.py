import re
from collections.abc import Iterator

from ....text.words import words_by_position
from ...lint import Kind, Lint
from ...passage import Passage
from ...patterns import CLAUSE_END, H
from ...rule import SentenceRule
from ...tables import tables
from ...wording import Wording

KIND = Kind(
    "comparison",
    Wording("Comparison with 比", "比字句"),
    Wording(
        "In A 比 B + adjective, the adjective takes 更 or 还 and never 很. The negative is A 没有 B + adjective.",
        "“A 比 B”后面的形容词可以用“更、还”修饰，不能用“很、非常”；否定式是“A 没有 B……”。",
    ),
    wrong="他比我很高。",
    right="他比我高。",
)
_THAN = re.compile(
    f"(?<![相对无好类可堪占之评])比(?![较如赛例起方率重分值不得了喻拟作对])(?P<other>{H}{{1,8}}?)"
    f"(?P<wrong>很|非常|十分|特别|(?<![太老不])太|最|挺|不(?![太了]))(?P<quality>{H}{{1,2}}?)(?=(?:得多|多了|一点儿?|一些|了)?{CLAUSE_END})"
)
_DEGREE = Wording("比 takes no 很: 他比我高, or 他比我高得多.", "比字句不用“很”一类的词：他比我高、他比我高得多。")
_NEGATIVE = Wording("The negative of 比 is 没有: 我没有他高.", "比字句的否定式用“没有”：我没有他高。")
_FIXED_WITH_BU = ("同", "少", "错", "够", "一样", "等")


def _is_compared(passage: Passage, match: re.Match[str]) -> bool:
    """Whether only a noun phrase stands between 比 and the adverb, and an adjective follows."""
    is_noun = not any(tag[0] in "vacp" for tag in passage.tags(*match.span("other")))
    is_quality = match["quality"] in tables().qualities
    than = words_by_position(passage.text[match.start() : match.end()], guess=True)[0].text  # 比萨, 比特币
    is_than = than == "比" or than[1] in "我你他她它这那"
    is_apart = is_than and passage.starts_word(match.start()) and passage.starts_word(match.start("wrong"))
    return is_noun and is_quality and is_apart and not match["other"].endswith(tuple("得还更也都并就"))


def find(passage: Passage) -> Iterator[Lint]:
    for match in _THAN.finditer(passage.text):
        start, end = match.span("wrong")
        if not _is_compared(passage, match):
            continue
        if match["wrong"] != "不":
            yield Lint(start, end, "", _DEGREE, reach=match.span())
        elif match["quality"] not in _FIXED_WITH_BU:
            yield Lint(match.start(), end, "没有" + match["other"], _NEGATIVE, reach=match.span())


RULE = SentenceRule(KIND, find, cue=f"比{H}{{1,8}}?(?:[很太最挺不]|非常|十分|特别)")
