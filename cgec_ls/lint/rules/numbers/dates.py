"""Dates as Chinese writes them."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ...patterns import NUMERALS

_DIGITS = str.maketrans("〇零一二两三四五六七八九", "001223456789")
SMALL_NUMBER = rf"(?<![\d.{NUMERALS}])(?:\d{{1,2}}|[二三四五]?十[一二三四五六七八九]?|[一二两三四五六七八九])"
_YEAR = rf"(?<![\d{NUMERALS}])(?P<year>\d{{4}}|[一二][〇零一二三四五六七八九]{{3}})"
_WORDED = re.compile(rf"(?:{_YEAR} ?年 ?)?(?P<month>{SMALL_NUMBER}) ?月(?: ?(?P<day>{SMALL_NUMBER}) ?[日号])?")
_DASHED = re.compile(
    r"(?<![!-~])(?P<year>(?:19|20)\d\d)([-/])(?P<month>[01]?\d)\2(?P<day>[0-3]?\d)(?![\w.-]|/)", re.ASCII
)
_OTHER_CALENDAR = re.compile("[农阴旧夏藏]历|闰[一二三四五六七八九十]|犹太历|伊斯兰")


class Date(NamedTuple):
    year: int | None
    month: int
    day: int | None
    match: re.Match[str]


def value_of(number: str) -> int:
    tens, ten, units = number.translate(_DIGITS).rpartition("十")
    return 10 * int(tens or 1) + int(units or 0) if ten else int(units)


def dates_in(text: str) -> Iterator[Date]:
    if not _OTHER_CALENDAR.search(text):
        for match in (*_WORDED.finditer(text), *_DASHED.finditer(text)):
            year, day = (value_of(match[part]) if match[part] else None for part in ("year", "day"))
            yield Date(year, value_of(match["month"]), day, match)
