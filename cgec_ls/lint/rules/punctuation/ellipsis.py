import re
from collections.abc import Iterator

from ...lint import Kind, Lint
from ...passage import Passage
from ...patterns import H
from ...rule import SentenceRule
from ...wording import Wording

KIND = Kind(
    "ellipsis",
    Wording("Ellipsis", "省略号"),
    Wording("An ellipsis is six dots, two characters wide: ……", "省略号是六个点，占两个字的位置：……"),
    wrong="桌上有苹果、香蕉、葡萄。。。",
    right="桌上有苹果、香蕉、葡萄……",
)
_DOTS = "[.。．·•・、]{3,12}+|…"
_WRONG = re.compile(f"(?<={H})(?:{_DOTS})(?![.。．·…A-Za-z0-9/])")
_PATTERN = re.compile(f"…{H}{{1,3}}…")  # 一边…一边…


def find(passage: Passage) -> Iterator[Lint]:
    """A label such as 加载中... follows the custom of its interface, and is no sentence."""
    text = passage.text
    for dots in _WRONG.finditer(text):
        is_label = dots[0] in ("...", "…") and dots.end() == len(text) and not re.search("[，、：]", text)
        if not is_label and not (dots[0] == "…" and _PATTERN.search(text)):
            yield Lint(*dots.span(), "……", sure=dots[0] in ("。。。", "。。。。。。", "......"))


RULE = SentenceRule(KIND, find, cue=_DOTS, reads_written=True)
