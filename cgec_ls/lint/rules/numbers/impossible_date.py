import re
from calendar import monthrange
from collections.abc import Iterator

from ...lint import Kind, Lint
from ...passage import Passage
from ...rule import SentenceRule
from ...wording import Wording
from .dates import dates_in

KIND = Kind(
    "impossible-date",
    Wording("Impossible date", "日期不存在"),
    Wording(
        "April, June, September and November have 30 days, and February 28, or 29 in a leap year.",
        "4、6、9、11 月有 30 天；2 月有 28 天，闰年 29 天。",
    ),
    wrong="会议定在2月30日。",
    right="会议定在2月28日。",
)
_MONTHS = Wording("months run from 1 to 12", "月份只能是 1 到 12")
_DAYS = Wording("that month's days run from 1 to {}", "该月的日期只能是 1 到 {}")
_LEAP_YEAR = 2000
# With no day or year, 18月 is mostly short for 18个月.
_NAMES_MONTH = re.compile("(?:[今去明]年|[在于到是])$")
_GOES_ON_AS_MONTH = re.compile("份|[初底末]|[上中下]旬")
_IS_LENGTH = re.compile("[龄大内后前以之时]|左右")


def find(passage: Passage) -> Iterator[Lint]:
    text = passage.text
    for year, month, day, match in dates_in(text):
        start, end = match.span()
        if not 1 <= month <= 12:
            is_named = _NAMES_MONTH.search(text[max(start - 2, 0) : start]) and not _IS_LENGTH.match(text, end)
            if year or day or is_named or _GOES_ON_AS_MONTH.match(text, end):
                yield Lint(match.start("month"), end, why=_MONTHS, reach=(start, end))
        elif day is not None and not 1 <= day <= (last := monthrange(year or _LEAP_YEAR, month)[1]):
            yield Lint(match.start("month"), end, why=_DAYS.filled(last), reach=(start, end))


RULE = SentenceRule(KIND, find, cue=r"月|\d[-/]\d")
