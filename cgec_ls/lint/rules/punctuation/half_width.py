import re
from collections import Counter
from collections.abc import Iterator

from ....prose.document import Document
from ....prose.sentence import Sentence, Tongue
from ....text.characters import HAN, OBJECT, WIDENED
from ....text.scripts import han_count
from ...lint import Kind, Lint, Located
from ...patterns import H
from ...rule import Context, DocumentRule
from ...wording import Wording

KIND = Kind(
    "half-width",
    Wording("Half-width mark", "半角标点"),
    Wording(
        "Chinese takes full-width marks, with no space beside them: ，。；：？！（）",
        "中文用全角标点，前后不加空格：，。；：？！（）",
    ),
    wrong="会议下周召开,请准时参加。",
    right="会议下周召开，请准时参加。",
)
_CHINESE = f"[{HAN}”’」』）》】]"
_OPENS = f"[{HAN}“‘「『《]"
_MARK = re.compile(
    rf"(?<={_CHINESE}) ?(?:"
    r",(?![,.])"
    r"|;(?![-)(;])"  # but not a smiley
    rf"|:(?= |$|{_OPENS}|{OBJECT})"
    r"|[?!]{1,3}+(?![=\[(A-Za-z0-9])"
    rf"|\.(?=$|[”’」』）]| ?{_OPENS})(?<! \.)"
    rf")|(?<=[A-Za-z0-9%){OBJECT}])[,;](?= ?{H})"
)
_SPACE = re.compile(f" {{1,2}}(?={_OPENS}|[A-Za-z0-9])")
_BRACKETS = re.compile(r"([(（])([^()（）]{1,80})([)）])")
_ITEM_NUMBER = re.compile("[一二三四五六七八九十甲乙丙丁]{1,3}")
_ANY_MARK = re.compile("[,;:?!.]")
_BEFORE_LATIN_BRACKET = re.compile(f"[ A-Za-z0-9_\\]{OBJECT}]")
_AFTER_CLAUSE = re.compile(f"(?<={H}{{4}}) ?[,;:?!.](?: ?{H}{{3}}|$)")  # shorter stretches may be a row's fields
_ENDING = re.compile("[。？！?!.][”’」』）]*$")
FEWEST_IN_SENTENCE = 4  # Han characters
FEWEST_FOR_A_STYLE = 3


def _marks(sentence: Sentence) -> Iterator[Lint]:
    """A line with no ending may be a row of data, or a key and its value."""
    text = sentence.text
    is_running = bool(_ENDING.search(text[-8:])) and han_count(text) >= FEWEST_IN_SENTENCE
    for match in _MARK.finditer(text):
        (start, end), mark = match.span(), match[0].strip()
        if mark == "." and (_ITEM_NUMBER.fullmatch(text, 0, start) or not is_running):
            continue
        if not match[0].startswith(" ") and not is_running and not re.match(_CHINESE, text[start - 1]):
            continue
        is_plain = bool(_AFTER_CLAUSE.match(text, start))
        is_dotted_name = mark == "." and end < len(text) and sentence.is_finished  # 张三.简历
        if space := _SPACE.match(text, end):
            end = min(space.end(), max(sentence.piece_end(end - 1), end))
        yield Lint(start, end, mark.translate(WIDENED), sure=is_running and is_plain and not is_dotted_name)


def _is_chinese_aside(pair: re.Match[str]) -> bool:
    """And not a call, an item's number, or set off by spaces as in Latin text."""
    is_latin_style = pair.start() and _BEFORE_LATIN_BRACKET.match(pair.string, pair.start() - 1)
    return han_count(pair[2]) > 1 and not is_latin_style and not _ITEM_NUMBER.fullmatch(pair[2])


def _brackets(sentences: list[Sentence]) -> Iterator[Located]:
    """A pair of unlike widths is always wrong. Half-width pairs are the style of some houses, and of Hong Kong."""
    pairs = [(sentence, pair) for sentence in sentences for pair in _BRACKETS.finditer(sentence.text)]
    widths = Counter(pair[1] + pair[3] for _, pair in pairs if han_count(pair[2]))
    is_house_style = widths["()"] > max(widths["（）"], FEWEST_FOR_A_STYLE)
    for sentence, pair in pairs:
        narrow = [side for side in (1, 3) if pair[side].isascii()]
        if len(narrow) == 1 or (narrow and not (is_house_style or sentence.traditional) and _is_chinese_aside(pair)):
            yield from ((sentence, Lint(*pair.span(side), pair[side].translate(WIDENED))) for side in narrow)


def find(document: Document, _: Context) -> Iterator[Located]:
    sentences = [sentence for sentence in document.every_sentence if sentence.tongue is not Tongue.FOREIGN]
    yield from _brackets(sentences)
    for sentence in sentences:
        if _ANY_MARK.search(sentence.text):
            yield from ((sentence, lint) for lint in _marks(sentence))


RULE = DocumentRule(KIND, find)
