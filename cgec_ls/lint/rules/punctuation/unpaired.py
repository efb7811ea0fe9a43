import re
from collections.abc import Iterator
from typing import NamedTuple

from ....prose.document import Document
from ....prose.sentence import Sentence, Tongue
from ...lint import Kind, Lint, Located
from ...rule import Context, DocumentRule
from ...wording import Wording

KIND = Kind(
    "unpaired-mark",
    Wording("Unpaired mark", "标点不成对"),
    Wording(
        "Quotes and brackets come in pairs, and the inner pair closes first. "
        "A long quotation opens each of its paragraphs, and closes only the last.",
        "引号、括号和书名号成对使用，内层先闭合。引文有多段时，每段开头用前引号，只在末段用后引号。",
    ),
    wrong="他说：“不要迟到。",
    right="他说：“不要迟到。”",
)
_OPENER_OF = dict(zip("”’」』）》】〉〕", "“‘「『（《【〈〔", strict=True))
_CLOSER_OF = {opener: closer for closer, opener in _OPENER_OF.items()}
_QUOTES = "“‘「『"
_MARK = re.compile(f"[{''.join(_OPENER_OF)}{''.join(_CLOSER_OF)}()]")
# An apostrophe, inches, a list's 1）, or a smiley.
_ALONE = re.compile(r"(?<=[A-Za-z0-9])’|’\d|(?<=\d)”|(?<=[0-9A-Za-z①-⑳一二三四五六七八九十:：;-])[）)]")
_SHOWN = re.compile("“.”|‘.’|「.」|（.）")  # a mark that is talked about
_UNCLOSED = Wording("{} is never closed with {}", "{} 缺少配对的 {}")
_UNOPENED = Wording("{} has no {} before it", "{} 前面缺少配对的 {}")
_CROSSED = Wording("{} comes before the {} inside it is closed", "{} 出现时，内层的 {} 还没有闭合")
LONGEST_QUOTATION = 40  # paragraphs
DEEPEST = 16  # of open marks that a closing one looks through


class _Mark(NamedTuple):
    sentence: Sentence
    at: int

    @property
    def sign(self) -> str:
        """The rule on half-width marks sees to a pair of unlike widths."""
        return self.sentence.text[self.at].replace("(", "（").replace(")", "）")

    def lint(self, why: Wording | None, new: str | None = None) -> Located:
        return self.sentence, Lint(self.at, self.at + 1, new, why, hinted_type="M")


def _marks(paragraph: list[Sentence]) -> Iterator[_Mark]:
    for sentence in paragraph:
        if _MARK.search(sentence.text):
            shown = {match.start() + 1 for match in _SHOWN.finditer(sentence.text)}
            yield from (_Mark(sentence, m.start()) for m in _MARK.finditer(sentence.text) if m.start() not in shown)


def _strays(paragraph: list[Sentence], crossed: list[Located]) -> list[_Mark]:
    """The marks that have no partner, in order."""
    opened, strays = list[_Mark](), list[_Mark]()
    inner: dict[str, tuple[_Mark, _Mark]] = {}  # by its sign: a mark left open in a pair, and that pair's end
    for mark in _marks(paragraph):
        if mark.sign in _CLOSER_OF:
            opened.append(mark)
        elif (opener := _OPENER_OF[mark.sign]) in (signs := [m.sign for m in opened[-DEEPEST:]]):
            for _ in range(signs[::-1].index(opener)):
                left = opened.pop()
                strays.append(left)
                inner[left.sign] = left, mark
            opened.pop()
        elif opener in inner:
            left, early = inner.pop(opener)
            strays.remove(left)
            crossed.append(early.lint(_CROSSED.filled(early.sign, opener)))
        elif not _ALONE.match(mark.sentence.text, mark.at):
            strays.append(mark)
    wide = (mark for mark in strays + opened if not mark.sentence.text[mark.at].isascii())
    return sorted(wide, key=lambda mark: (mark.sentence.start, mark.at))


def _told(strays: list[_Mark]) -> Iterator[Located]:
    """Two like quotes, or two in the wrong order, are one pair with its marks turned round."""
    match [mark.sign for mark in strays]:
        case ["“" | "”", "“" | "”"]:
            yield from (mark.lint(None, new) for mark, new in zip(strays, "“”", strict=True) if mark.sign != new)
        case signs:
            for mark, sign in zip(strays, signs, strict=True):
                why = _UNCLOSED if sign in _CLOSER_OF else _UNOPENED
                yield mark.lint(why.filled(sign, _CLOSER_OF.get(sign) or _OPENER_OF[sign]))


def _pair_across(paragraphs: list[list[Sentence]], strays: list[list[_Mark]]) -> None:
    """Takes out of `strays` the marks that pair with one in another paragraph."""
    waiting: dict[str, list[int]] = {}  # the paragraphs that leave each mark open
    for number, (paragraph, marks) in enumerate(zip(paragraphs, strays, strict=True)):
        first = paragraph[0].text[0]
        if len(marks) == 1 and marks[0].sign in _CLOSER_OF:
            waiting.setdefault(marks[0].sign, []).append(number)
        elif len(marks) == 1 or (not marks and first in _QUOTES):
            opener, reach = (_OPENER_OF[marks[0].sign], LONGEST_QUOTATION) if marks else (first, 1)
            earlier, later = waiting.pop(opener, []), number
            while earlier and later - earlier[-1] <= reach:
                later = earlier.pop()
                strays[number], strays[later] = [], []
                reach = int(paragraphs[later][0].text[0] == opener)  # it only repeats the opening mark


def _goes_on(mark: _Mark, paragraph: list[Sentence], paragraphs: list[list[Sentence]]) -> bool:
    """Whether its partner may lie outside the text: in what is yet to be typed, or before an excerpt."""
    if mark.sign in _CLOSER_OF:
        opens_passage = mark == (paragraph[0], 0) and mark.sign in _QUOTES and paragraph is paragraphs[-1]
        return opens_passage or not paragraph[-1].is_finished
    ends_speech = _OPENER_OF[mark.sign] in _QUOTES and mark.sentence.text[mark.at - 1] in "。！？…"
    return ends_speech and paragraph is paragraphs[0]


def find(document: Document, _: Context) -> list[Located]:
    found: list[Located] = []
    paragraphs = [p for p in document.paragraphs if any(sentence.tongue is Tongue.CHINESE for sentence in p)]
    strays = [_strays(paragraph, found) for paragraph in paragraphs]
    _pair_across(paragraphs, strays)
    for paragraph, marks in zip(paragraphs, strays, strict=True):
        found += () if len(marks) == 1 and _goes_on(marks[0], paragraph, paragraphs) else _told(marks)
    return found


RULE = DocumentRule(KIND, find)
