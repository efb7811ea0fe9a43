import re
from collections.abc import Iterator

from ...lint import Kind, Lint
from ...passage import Passage
from ...patterns import NUMERALS
from ...rule import SentenceRule
from ...wording import Wording

KIND = Kind(
    "er-liang",
    Wording("二 or 两", "二、两"),
    Wording(
        "Two of something is 两: 两个人. 二 is for order and for longer numbers: 第二, 十二.",
        "量词前单用“两”：两个人；序数和多位数的个位用“二”：第二、十二。",
    ),
    wrong="我有二个哥哥。",
    right="我有两个哥哥。",
)
_COUNTED = "个|本(?=[书词字杂小])|[只张件杯瓶碗辆双棵篇封]|条(?=[鱼狗路河裤裙])|块钱|点钟|小时|岁"
_ER = re.compile(
    f"(?<![第、.初周期之其唯独无高大老小{NUMERALS}\\d])(?<!第 )二(?={_COUNTED})|(?<=[了有过住])二(?=天|年(?![级制生]))"
)
_LIANG = re.compile("(?<=第)两|(?<=十)两(?=[个本只张件岁天年位次])|(?<=星期)两(?![次天个])")


def find(passage: Passage) -> Iterator[Lint]:
    """Taiwan's statutes and official letters write 二個月."""
    words = passage.words
    for match in _ER.finditer(passage.text):
        at = match.start()
        is_official = passage.traditional and passage.text.startswith(
            ("二个月", "二年", "二小时", "二岁", "二个以上"), at
        )
        if words[at].start == at and not is_official:
            yield Lint(at, at + 1, "两")
    yield from (Lint(*match.span(), "二") for match in _LIANG.finditer(passage.text))


RULE = SentenceRule(KIND, find, cue=f"二(?:{_COUNTED}|[天年])|[第十期]两")
