import re
from collections.abc import Iterator

from ...lint import Kind, Lint
from ...passage import Passage
from ...patterns import NUMBER
from ...rule import SentenceRule
from ...wording import Wording

KIND = Kind(
    "fall-by-times",
    Wording("A fall by 倍", "减少不用倍数"),
    Wording(
        "倍 measures a rise. Nothing can fall by more than all of it, so a fall takes a fraction: 降低了一半.",
        "“倍”只用于增加；减少要用分数或百分数：降低了一半。",
    ),
    wrong="成本降低了两倍。",
    right="成本降低了三分之二。",
)
_FALL = re.compile(
    f"(?:降低|减少|下降|缩短|下跌|减轻|缩减|削减|节省|节约|下滑)了?(?:将近|大约|整整|足足|[近约])? ?"
    f"((?:{NUMBER}|好?几|数)[十百多]? ?倍)(?![于的率数速])"
)
_WHY = Wording("give a fall as a fraction or a percentage, as in 降低了一半", "应改用分数或百分数，如“降低了一半”")


def find(passage: Passage) -> Iterator[Lint]:
    return (Lint(*fall.span(1), why=_WHY) for fall in _FALL.finditer(passage.text))


RULE = SentenceRule(KIND, find, cue="倍")
