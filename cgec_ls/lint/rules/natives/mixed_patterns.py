from ...lint import Kind
from ...patterns import CLAUSE_END, IN_CLAUSE
from ...surplus import surplus_rule
from ...wording import Wording

KIND = Kind(
    "mixed-patterns",
    Wording("Two patterns mixed", "句式杂糅"),
    Wording(
        "The sentence begins in one pattern and ends in another. Keep to one: 原因是…, or 是…造成的.",
        "前半句用一种句式，后半句又换成另一种。应只用一种：“原因是……”或“是……造成的”。",
    ),
    wrong="事故的原因是司机疲劳驾驶造成的。",
    right="事故的原因是司机疲劳驾驶。",
)
_MIDDLE = f"(?:(?![是以]){IN_CLAUSE}){{2,24}}?"
_LIST = f"(?:(?![由用以]){IN_CLAUSE}){{2,30}}?"
RULE = surplus_rule(
    KIND,
    Wording("The pattern is {}.", "句式应为“{}”。"),
    {
        f"原因(?:主要)?是(?!由|因|什么){_MIDDLE}(?P<extra>所?(?:造成|引起|导致)的|所致){CLAUSE_END}": "原因是…",
        f"是由于{_MIDDLE}(?P<extra>的结果){CLAUSE_END}": "是由于…",
        f"关键在于{_MIDDLE}(?P<extra>起决定性?作用|是[十非]?[分常]?重要的){CLAUSE_END}": "关键在于…",
        f"围绕着?{_MIDDLE}(?P<extra>为(?:中心|核心))(?!的)": "围绕…",
        f"本着{_MIDDLE}(?P<extra>为)原则": "本着…原则",
        f"为了{_MIDDLE}(?P<extra>为目[的标]){CLAUSE_END}": "为了…",
        f"借口{_MIDDLE}(?P<extra>为[名由])": "借口…",
        f"靠的是{_MIDDLE}(?P<extra>[取获]得的){CLAUSE_END}": "靠的是…",
        f"(?:包括|分为){_LIST}(?:部分|方面|等)(?P<extra>所?[组构]成的?){CLAUSE_END}": "包括…",
        f"(?:成分|原料|配方)是{_LIST}(?P<extra>(?:配制|制作|加工)而成的?){CLAUSE_END}": "成分是…",
        f"深受{_MIDDLE}(?P<extra>所)(?:喜爱|欢迎)": "深受…喜爱",
        f"对于{_MIDDLE}问题(?P<extra>上){CLAUSE_END}": "对于…问题",
    },
    cue="原因|是由于|关键在于|围绕|本着|为目[的标]|借口|靠的是|[组构而]成|深受|问题上",
)
