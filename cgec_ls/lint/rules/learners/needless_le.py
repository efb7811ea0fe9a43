import re
from collections.abc import Iterator

from ....text.words import part_of_speech
from ...lint import Kind, Lint
from ...passage import Passage
from ...patterns import CLAUSE_END, IN_CLAUSE, NUMERALS, H
from ...rule import SentenceRule
from ...wording import Wording

KIND = Kind(
    "needless-le",
    Wording("Needless 了", "多余的“了”"),
    Wording(
        "了 after a verb marks one finished act. So it does not go with 没, or with a habit: 我没吃饭, 我每天跑步.",
        "动词后的“了”表示一次动作完成，不与“没”或表示习惯的词同用：我没吃饭、我每天跑步。",
    ),
    wrong="我昨天没吃了早饭。",
    right="我昨天没吃早饭。",
)
_NEGATED = re.compile(
    f"(?<![淹埋沉出吞隐湮])没有?(?P<verb>(?![有收]){H}{{1,2}}?)(?P<le>了)(?!解)(?P<object>{H}{{1,6}}){CLAUSE_END}"
)
_HABIT = re.compile(
    f"(?:每天(?:早上|晚上|下午)?都?|每(?:年|周|个月|个星期|个周末)都|常常|经常|总是)(?P<verb>{H}{{1,2}}?)(?P<le>了)(?P<object>{H}{{0,6}})(?=。)"
)
_NOT_YET = re.compile(f"(?:还|从来|昨天)没有?(?P<verb>(?!有){H}{{1,2}}?)(?P<object>{H}{{0,3}}?)(?P<le>了)(?=[。，])")
_AFTER_MEI = Wording("没 takes no 了: 我没吃早饭.", "“没”不与“了”同用：我没吃早饭。")
_IN_HABIT = Wording("A habit takes no 了: 我每天喝咖啡.", "习惯性的动作不用“了”：我每天喝咖啡。")
_GOES_ON = re.compile("[就才再还又也吗吧呢啊呀啦嘛哦么的罢]|以后|之后")  # 吃了饭就走 tells of an order of events
_CHANGE = re.compile(f"(?:已经|开始|现在|不|久|[{NUMERALS}几半多\\d]个?[天年月周]){IN_CLAUSE}{{0,3}}$")  # 好久没见了
_OWN_LE = frozenset("忘少为除多成满掉")  # verbs that have 了 for a state


def find(passage: Passage) -> Iterator[Lint]:
    text = passage.text
    for pattern, why in ((_NEGATED, _AFTER_MEI), (_NOT_YET, _AFTER_MEI), (_HABIT, _IN_HABIT)):
        for match in pattern.finditer(text):
            is_verb = part_of_speech(match["verb"]) == "v" and match["verb"][-1] not in _OWN_LE
            is_change = _CHANGE.search(text[max(match.start() - 5, 0) : match.start()])
            has_object = pattern is not _NEGATED or passage.words[match.end() - 1].tag[0] in "nr"
            if is_verb and has_object and not is_change and not _GOES_ON.search(match["object"]):
                yield Lint(*match.span("le"), "", why, reach=match.span())


RULE = SentenceRule(KIND, find, cue=f"(?:没|每|常|总是){H}{{1,8}}了")
