import re
from collections.abc import Iterator

from ...lint import Kind, Lint
from ...passage import Passage
from ...patterns import CLAUSE_END, PRONOUN, H
from ...rule import SentenceRule
from ...wording import Wording

KIND = Kind(
    "separable-verb",
    Wording("Separable verb with an object", "离合词带宾语"),
    Wording(
        "见面, 结婚 and 毕业 already hold an object, so another goes before them: 跟朋友见面, 从大学毕业.",
        "“见面、结婚、毕业”等离合词不能再带宾语，对象要用介词引出：跟朋友见面、从大学毕业。",
    ),
    wrong="我明天要见面朋友。",
    right="我明天要跟朋友见面。",
)
_FORMS = {
    **dict.fromkeys("见面 结婚 离婚 分手 聊天 吵架 打架 握手 约会 谈话 合影".split(), "跟{object}{verb}{aspect}"),
    **dict.fromkeys("道歉 请假 问好 求婚 鞠躬".split(), "向{object}{verb}{aspect}"),
    "帮忙": "帮{aspect}{object}的忙",
    "生气": "生{aspect}{object}的气",
}
_KIN = "[男女好老]?朋友们?|同学们?|老师|同事|家人|父母|爸爸|妈妈|[哥姐弟妹]{2}|孩子|老板|别人|[中外韩美]国人|日本人"
_PERSON = f"(?:{PRONOUN}的?|一[个位]|很多)?(?:{_KIN})|{PRONOUN}"
_END = f"(?=[了吧吗呢]?{CLAUSE_END}|的时候|以[后前])"
_WITH_PERSON = re.compile(f"(?<![一次])(?P<verb>{'|'.join(_FORMS)})(?P<aspect>[了过]?)(?P<object>{_PERSON}){_END}")
_SCHOOL = re.compile(
    f"(?P<verb>毕业)(?P<aspect>了?)(?P<object>(?:(?![于的后生从]){H}){{0,4}}?(?:大学|高中|中学|小学|初中)){_END}"
)
_WHY = Wording("“{}” takes no object after it.", "“{}”后面不能带宾语。")


def find(passage: Passage) -> Iterator[Lint]:
    for match in (*_WITH_PERSON.finditer(passage.text), *_SCHOOL.finditer(passage.text)):
        if passage.starts_word(match.start()):
            form = _FORMS.get(match["verb"], "从{object}{verb}{aspect}")
            yield Lint(*match.span(), form.format(**match.groupdict()), _WHY.filled(match["verb"]), reach=match.span())


RULE = SentenceRule(KIND, find, cue="|".join((*_FORMS, "毕业")))
