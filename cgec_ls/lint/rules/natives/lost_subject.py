import re
from collections.abc import Iterator

from ...lint import Kind, Lint
from ...passage import Passage
from ...patterns import IN_CLAUSE
from ...rule import SentenceRule
from ...wording import Wording

KIND = Kind(
    "lost-subject",
    Wording("Lost subject", "缺少主语"),
    Wording(
        "With both 通过 and 使, nothing is left to be the subject. Drop one: 通过学习，我明白了…, or 学习使我明白了….",
        "“通过”和“使”同用，句子就没有了主语，应删去其一：“通过学习，我明白了……”或“学习使我明白了……”。",
    ),
    wrong="通过这次活动，使我明白了合作的意义。",
    right="通过这次活动，我明白了合作的意义。",
)
_PEOPLE = "我们?|[他她]们?|大家|同学们|学生们|孩子们|人们"
_LOST = re.compile(
    f"(?:(?:通过|经过){IN_CLAUSE}{{2,30}}|在{IN_CLAUSE}{{2,20}}(?:帮助|教育|指导|影响|带领|鼓励|努力|启发)下)"
    f"[，,] ?(?:终于|才)?(?P<cause>使得?+|让|令)(?![用命者劲之其它])(?P<rest>[^。；]{{2,60}})"
)
# What has happened, and not what someone sets out to do: 通过宣传，让大家了解政策 has an unspoken subject.
_OUTCOME = re.compile(
    f"(?:{_PEOPLE}){IN_CLAUSE}{{0,24}}?(?:(?<![为除])了(?!解)|[识会感受觉]到|懂得|明白|受益|深[受感])"
)
_WHY = Wording("Or else drop the opening word: 这次活动使我明白了….", "也可以删去句首的介词：这次活动使我明白了……")


def find(passage: Passage) -> Iterator[Lint]:
    lost = _LOST.match(passage.text)
    if lost and passage.starts_word(lost.start("cause")) and (lost["cause"][0] == "使" or _OUTCOME.match(lost["rest"])):
        yield Lint(*lost.span("cause"), "", _WHY, reach=(0, lost.end("cause")))


RULE = SentenceRule(KIND, find, cue="^(?:通过|经过|在)")
