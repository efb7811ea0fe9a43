import re
from collections.abc import Iterator

from ...lint import Kind, Lint
from ...passage import Passage
from ...patterns import NUMERALS
from ...rule import SentenceRule
from ...wording import Wording

KIND = Kind(
    "rough-number",
    Wording("Rough number", "概数"),
    Wording(
        "Two neighbouring numerals that mean “about” have no 、 between them: 三四个人.",
        "相邻两个数字连用表示概数时，中间不用顿号：三四个人。",
    ),
    wrong="教室里有七、八个学生。",
    right="教室里有七八个学生。",
)
_NEIGHBOURS = "一、两|两、三|二、三|三、四|三、五|四、五|五、六|六、七|七、八|八、九"
# 一、二年级, 二、三名 and 五、六十年代 name two things.
_UNIT = "个(?!体|人所)|天|年(?![级代度间])|岁|次|人|米|里|斤|块|元|分钟|小时|公[里斤分]|倍|遍|[本只张件家]"
_ROUGH = re.compile(
    f"(?<![第、周期初{NUMERALS.replace('十', '')}])(?<!第十)(?:{_NEIGHBOURS})(?=[十百千万]{{0,2}}(?:{_UNIT}))"
)


def find(passage: Passage) -> Iterator[Lint]:
    for match in _ROUGH.finditer(passage.text):
        if match.start():  # else the first may number a heading
            yield Lint(match.start() + 1, match.start() + 2, "", reach=match.span())


RULE = SentenceRule(KIND, find, cue="、[两三四五六七八九]")
