import re
from collections.abc import Iterator

from ....text.words import part_of_speech
from ...lint import Kind, Lint
from ...passage import Passage
from ...patterns import CLAUSE_END, IN_CLAUSE, NUMERALS, H
from ...rule import SentenceRule
from ...wording import Wording

KIND = Kind(
    "ba-sentence",
    Wording("Sentence with 把", "把字句"),
    Wording(
        "不, 没 and 别 come before 把, and the verb after it needs a result, a direction or 了: 我没把作业做完.",
        "“不、没、别”放在“把”的前面；动词后面要有结果、趋向或“了”：我没把作业做完。",
    ),
    wrong="我把书没带来。",
    right="我没把书带来。",
)
_BA = f"(?<![{NUMERALS}\\d这那几每哪火车门拖扫严])把(?![握手戏柄关守持])(?P<object>{H}{{1,7}}?)"
_NEGATED = re.compile(
    f"{_BA}(?P<not>还?没有?|不[要想能会应]该?|别|不)(?!收|小心|当|停|断|住|经意|由|知|用|好|太|再|了)(?P<verb>{H})"
)
_BARE = re.compile(
    f"{_BA}(?P<verb>[做看吃写读洗买卖关开喝放拿找学听说擦修]|学习|复习|打扫|整理|收拾|准备|翻译)(?=[。！])"
)
_SHORT_REST = re.compile(f"(?:(?!的){IN_CLAUSE}){{1,11}}{CLAUSE_END}")  # but not 把他没做的事做完
_BEFORE = Wording("A negative comes before 把: 我没把书带来.", "否定词放在“把”的前面：我没把书带来。")
_RESULT = Wording("the verb needs a result or 了 after it, as in 把作业做完", "动词后面要有结果或“了”，如“把作业做完”")


def _has_plain_object(passage: Passage, match: re.Match[str]) -> bool:
    """With no verb in it, what follows belongs to the 把 clause itself."""
    start, end = match.span("object")
    tags = passage.tags(start, end)
    is_noun = all(tag[0] in "nrmqu" for tag in tags) and tags[-1][0] in "nr"
    return is_noun and passage.starts_word(match.start()) and passage.starts_word(end)


def find(passage: Passage) -> Iterator[Lint]:
    text = passage.text
    for match in _NEGATED.finditer(text):
        verb = match.start("verb")
        is_verb = "v" in (part_of_speech(text[verb]), part_of_speech(text[verb : verb + 2]))
        if is_verb and _SHORT_REST.match(text, verb) and _has_plain_object(passage, match):
            yield Lint(match.start(), verb, f"{match['not']}把{match['object']}", _BEFORE, reach=match.span())
    for match in _BARE.finditer(text):
        if _has_plain_object(passage, match):
            yield Lint(*match.span("verb"), why=_RESULT, hinted_type="M")


RULE = SentenceRule(KIND, find, cue="把")
