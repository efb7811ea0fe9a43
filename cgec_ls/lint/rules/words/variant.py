from collections.abc import Iterator
from functools import cache

from ....text.words import words_by_position
from ...lint import Kind, Lint
from ...passage import NEAR, Passage
from ...rule import SentenceRule
from ...tables import tables
from ...usage import pairs_in
from ...wording import Wording

KIND = Kind(
    "variant",
    Wording("Variant form", "异形词"),
    Wording(
        "The word has two spellings, and the mainland's standard GF 1001 recommends one.",
        "这个词有两种写法，《第一批异形词整理表》推荐其中一种。",
    ),
    wrong="展览的内容丰富多采。",
    right="展览的内容丰富多彩。",
    severity="information",
)


def is_one_word(text: str, start: int, end: int, other: str) -> bool:
    """Whether the span cuts no word, and its other spelling would be a word in its place."""
    first = max(start - NEAR, 0)
    near, start, end = text[first : end + NEAR], start - first, end - first
    words, respelt = words_by_position(near), words_by_position(near[:start] + other + near[end:])
    return words[start].start == start and words[end - 1].end == end and respelt[start].text == other


@cache
def _by_start() -> dict[str, list[str]]:
    starts: dict[str, list[str]] = {}
    for variant in tables().variants:
        starts.setdefault(variant[:2], []).append(variant)
    return starts


def find(passage: Passage) -> Iterator[Lint]:
    text = passage.text
    for start in () if passage.traditional else sorted(_by_start().keys() & pairs_in(text)):
        for variant in _by_start()[start]:
            at, recommended = -1, tables().variants[variant]
            while (at := text.find(variant, at + 1)) >= 0:
                is_name = passage.words[at].tag == "nr" and len(variant) == 2
                if is_one_word(text, at, at + len(variant), recommended) and not is_name:
                    yield Lint(at, at + len(variant), recommended)


RULE = SentenceRule(KIND, find, least_gain=0.7)
