import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date

from ...lint import Kind, Lint
from ...passage import Passage
from ...rule import SentenceRule
from ...wording import Wording
from .dates import dates_in

KIND = Kind(
    "weekday",
    Wording("Wrong weekday", "星期不符"),
    Wording(
        "The weekday must fit its date. Only a date with a year is checked.", "星期要与日期相符。只核对写明年份的日期。"
    ),
    wrong="活动在2024年10月1日（星期三）举行。",
    right="活动在2024年10月1日（星期二）举行。",
)
_DAYS = "一二三四五六日"
_WEEKDAY = re.compile(f" ?[，,（(是]? ?(?:星期|周|礼拜)([{_DAYS}天])(?![至到、])")
_WHY = Wording("Or else the date is wrong.", "也可能是日期写错了。")
FIRST_YEAR = 1924  # by which the Julian calendar was out of civil use


def find(passage: Passage) -> Iterator[Lint]:
    for year, month, day, match in dates_in(passage.text):
        if year and day and year >= FIRST_YEAR and (named := _WEEKDAY.match(passage.text, match.end())):
            with suppress(ValueError):  # an impossible date has its own rule
                if (right := _DAYS[date(year, month, day).weekday()]) != named[1].replace("天", "日"):
                    yield Lint(*named.span(1), right, _WHY)


RULE = SentenceRule(KIND, find, cue=f"(?:星期|周|礼拜)[{_DAYS}天]")
