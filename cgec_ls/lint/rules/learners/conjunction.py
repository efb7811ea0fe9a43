import re
from collections.abc import Iterator
from typing import NamedTuple

from ...lint import Kind, Lint
from ...passage import Passage
from ...patterns import IN_CLAUSE, PRONOUN
from ...rule import SentenceRule
from ...wording import Wording

KIND = Kind(
    "conjunction",
    Wording("Conjunctions that do not pair", "关联词搭配不当"),
    Wording(
        "Conjunctions come in fixed pairs: 因为…所以, 虽然…但是, 只要…就, 只有…才, 不但…而且, 即使…也, 不管…都.",
        "关联词有固定的搭配：因为……所以、虽然……但是、只要……就、只有……才、不但……而且、即使……也、不管……都。",
    ),
    wrong="因为下雨了，但是我们没有出门。",
    right="因为下雨了，所以我们没有出门。",
)
_BUT, _SUBJECT = "(?P<wrong>但是|可是)", f"{IN_CLAUSE}{{0,5}}?"


class _Pair(NamedTuple):
    first: str
    second: str  # how the next clause opens, with the group `wrong`
    partner: str
    excuse: str  # any word elsewhere in the sentence which shows that `first` is paired after all
    example: str


_PAIRS = (
    _Pair("因为|由于", _BUT, "所以", "所以|因此|因而|虽|就|才", "因为下雨，所以我没去"),
    _Pair(
        "虽然|尽管",
        "(?P<wrong>所以|因此|而且)",
        "但是",
        "但|可是|不过|然而|却|还是|仍|依然|因为|由于|也|只是",
        "虽然很累，但是我很高兴",
    ),
    _Pair("不但|不仅", _BUT, "而且", "而且|并且|还|也|更|反而|甚至|虽", "他不但会唱歌，而且会跳舞"),
    _Pair("如果|要是|既然", "(?P<wrong>所以)", "那么", "那|就|因为|的话", "如果你有空，那么我们就去"),
    _Pair(
        "只要", f"{_SUBJECT}(?<![刚人天])(?P<wrong>才)(?=[能会可有行是])", "就", "就|便|即可|都", "只要努力，就能成功"
    ),
    _Pair(
        r"只有(?![一两几这那少部\d ])",
        f"{_SUBJECT}(?P<wrong>就)(?=能|可以)",
        "才",
        "才|如果|只要|那么|所以|因为",
        "只有努力，才能成功",
    ),
    _Pair("即使|哪怕", f"{PRONOUN}?(?P<wrong>就)(?=[要会不去])", "也", "也|都|还|仍|依然|但|却", "即使下雨，我也要去"),
    _Pair("与其", f"{PRONOUN}?(?P<wrong>也不)(?![如若])", "不如", "不如|宁|毋|他|它|余|中", "与其等车，不如走路"),
    _Pair("宁可|宁愿", "(?P<wrong>不如)", "也不", "也|与其", "宁可走路，也不等车"),
)
_PATTERNS = {
    re.compile(f"{_SUBJECT}(?<![是正也就只])(?P<first>{pair.first}){IN_CLAUSE}{{1,24}}[，,] ?{pair.second}"): pair
    for pair in _PAIRS
}
_WHY = Wording("Or else change “{}”, which goes with “{}”: {}.", "也可以改“{}”，它与“{}”搭配：{}。")

_OPEN = "什么|怎么|怎样|如何|谁|哪|多么|多少|是否|还是|有多|[或和与不再、]"
_SWAPPED = {
    "不管": re.compile(
        f"{_SUBJECT}(?P<wrong>尽管){IN_CLAUSE}{{0,8}}(?<![没不])(?:多么|有多[大难远]|怎样|如何)"
        f"{IN_CLAUSE}{{0,8}}，{_SUBJECT}[都总]"
    ),
    "尽管": re.compile(
        f"{_SUBJECT}(?P<wrong>不管|无论)(?!{IN_CLAUSE}{{0,24}}(?:{_OPEN})){IN_CLAUSE}{{1,6}}(?:很|非常|这么|那么)"
        f"{IN_CLAUSE}{{1,4}}，{_SUBJECT}(?:还是|仍|也|都)"
    ),
}
_WHY_SWAPPED = Wording(
    "“不管” takes a question word, and “尽管” a fact: 不管多忙, 尽管很忙.",
    "“不管”后面是疑问词，“尽管”后面是事实：不管多忙、尽管很忙。",
)


def find(passage: Passage) -> Iterator[Lint]:
    text = passage.text
    for pattern, pair in _PATTERNS.items():
        if (match := pattern.match(text)) and passage.starts_word(match.start("first")):
            (first, first_end), (start, end) = match.span("first"), match.span("wrong")
            if not re.search(pair.excuse, text[:first] + text[first_end:start] + text[end:]):
                why = _WHY.filled(match["first"], pair.partner, pair.example)
                yield Lint(start, end, pair.partner, why, reach=(first, end))
    for right, pattern in _SWAPPED.items():
        if match := pattern.match(text):
            yield Lint(*match.span("wrong"), right, _WHY_SWAPPED)


RULE = SentenceRule(KIND, find, cue=f"^{_SUBJECT}(?:{'|'.join(pair.first for pair in _PAIRS)}|不管|无论)")
