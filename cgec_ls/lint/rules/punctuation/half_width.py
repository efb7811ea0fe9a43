import re
from collections.abc import Iterator

from ....prose.document import Document
from ....prose.sentence import Sentence, Tongue
from ....text.characters import HAN, OBJECT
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
_WIDE = str.maketrans(",;:?!.()", "，；：？！。（）")
_CHINESE = f"[{HAN}”’」』）》】]"
_OPENS = f"[{HAN}“‘「『《]"
_MARK = re.compile(
    rf"(?<={_CHINESE}) ?(?:"
    r",(?![,.])"
    r"|;(?![-)(;])"  # but not a smiley
    rf"|:(?= |$|{_OPENS}|{OBJECT})"
    r"|[?!]{1,3}+(?![=\[(A-Za-z0-9])"
    rf"|\.(?=$|[”’」』）]| ?{_OPENS})(?<! \.)"
    rf")|(?<=[A-Za-z0-9%){OBJECT}])[,;](?= ?{_OPENS})"
)
_SPACE = re.compile(f" {{1,2}}(?={_OPENS}|[A-Za-z0-9])")
_BRACKETS = re.compile(r"([(（])([^()（）]{1,80})([)）])")
_ITEM_NUMBER = re.compile("[一二三四五六七八九十甲乙丙丁]{1,3}")
_TOUCHES_CODE = re.compile(f"[A-Za-z0-9_\\]{OBJECT}]")
_BETWEEN_CLAUSES = re.compile(f"{H}{{2}} ?[,;:?!.] ?{H}{{2}}|{H}{{2}}[?!.]$")
_ENDING = re.compile("[。？！?!.][”’」』）]*$")
FEWEST_IN_SENTENCE = 4  # Han characters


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
        is_plain = bool(_BETWEEN_CLAUSES.search(text[max(start - 2, 0) : end + 3]))
        is_dotted_name = mark == "." and end < len(text) and sentence.is_finished  # 张三.简历
        if space := _SPACE.match(text, end):
            end = min(space.end(), max(sentence.piece_end(end - 1), end))
        yield Lint(start, end, mark.translate(_WIDE), sure=is_running and is_plain and not is_dotted_name)


def _brackets(text: str, traditional: bool) -> Iterator[Lint]:
    """A pair of unlike widths is always wrong. One of half width may be a call, and is Hong Kong's official style."""
    for match in _BRACKETS.finditer(text):
        narrow, start = [side for side in (1, 3) if match[side].isascii()], match.start()
        is_allowed = traditional or _ITEM_NUMBER.fullmatch(match[2]) or (start and _TOUCHES_CODE.match(text, start - 1))
        if len(narrow) == 1 or (han_count(match[2]) > 1 and not is_allowed):
            yield from (Lint(*match.span(side), match[side].translate(_WIDE)) for side in narrow)


def find(document: Document, _: Context) -> Iterator[Located]:
    for sentence in document.every_sentence:
        if sentence.tongue is not Tongue.FOREIGN and re.search("[,;:?!.()]", sentence.text):
            yield from ((sentence, lint) for lint in (*_marks(sentence), *_brackets(*sentence.key)))


RULE = DocumentRule(KIND, find)
