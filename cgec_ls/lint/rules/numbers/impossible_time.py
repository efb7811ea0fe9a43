import re
from collections.abc import Iterator

from ...lint import Kind, Lint
from ...passage import Passage
from ...rule import SentenceRule
from ...wording import Wording
from .dates import SMALL_NUMBER, value_of

KIND = Kind(
    "impossible-time",
    Wording("Impossible time", "时间不存在"),
    Wording(
        "A day has 24 hours and an hour 60 minutes, and the morning ends at 12.",
        "一天 24 小时，一小时 60 分，上午到 12 点为止。",
    ),
    wrong="我们下午3点70分出发。",
    right="我们下午3点50分出发。",
)
_MORNING, _LATER = "凌晨|清晨|早上|早晨|上午", "中午|下午|傍晚|晚上|今晚|[今明昨]天|\\d[日号]"
_TIME = re.compile(
    rf"(?:(?:(?P<morning>{_MORNING})|(?P<later>{_LATER})) ?)?(?P<hour>{SMALL_NUMBER})"
    rf"(?: ?[点时](?: ?(?P<minute>{SMALL_NUMBER}|[六七八九]十[一二三四五六七八九]?) ?分|(?P<clock>钟|半|整))?"
    r"|[:：](?P<digits>\d\d)(?!\d))"
)
_HOURS, _MINUTES = Wording("the hour can be {} at most", "钟点最多到 {}"), Wording("minutes end at 59", "分钟最多到 59")


def find(passage: Passage) -> Iterator[Lint]:
    """25点 alone may be points, and 25:70 a score."""
    for time in _TIME.finditer(passage.text):
        if time["morning"] or time["later"] or time["minute"] or time["clock"] == "钟":
            span, latest = (time.start("hour"), time.end()), 12 if time["morning"] else 24
            if value_of(time["hour"]) > latest:
                yield Lint(*span, why=_HOURS.filled(latest))
            elif value_of(time["minute"] or time["digits"] or "0") > 59:
                yield Lint(*span, why=_MINUTES)


RULE = SentenceRule(KIND, find, cue=r"[\d十一二两三四五六七八九] ?[点时:：]")
