from ...lint import Kind
from ...patterns import CLAUSE_END, NUMBER, H
from ...surplus import surplus_rule
from ...wording import Wording

KIND = Kind(
    "said-twice",
    Wording("Said twice", "语义重复"),
    Wording(
        "Two words say the same thing, and one is enough: 大约十人 or 十人左右; 目的是… or 是为了….",
        "两个词语意思重复，保留一个即可：“大约十人”或“十人左右”，“目的是……”或“是为了……”。",
    ),
    wrong="参加会议的大约有五十人左右。",
    right="参加会议的大约有五十人。",
    severity="information",
)
_AMOUNT = f" ?{NUMBER} ?(?:[%％]|[A-Za-z]{{1,3}} ?|(?:(?![的在到至或和]){H}){{0,3}}?)"
_VERB = "(?:[有是在为要需达]|需要|达到|花了?|用了?)?"
RULE = surplus_rule(
    KIND,
    Wording("Once is enough: {}.", "保留一个即可：{}。"),
    {
        f"(?:大约|大概|约|将近){_VERB}{_AMOUNT}(?P<extra>左右|上下(?!文))": "大约十人",
        f"(?<![不未])(?:超过了?|至少{_VERB}){_AMOUNT}(?P<extra>以上)(?!的)": "超过十人",
        f"(?:不超过|最多{_VERB}){_AMOUNT}(?P<extra>以下|以内)(?!的)": "不超过十人",
        "目的[就都]?是(?P<extra>为了)": "目的是提高效率",
        "原因[就]?是(?P<extra>因为|由于)": "原因是下雨",
        "[付诉见公]诸(?P<extra>于)": "付诸实践",
        "凯旋(?P<extra>归来|而归)": "队员们凯旋",
        "(?P<extra>可以?)堪称": "堪称一流",
        "(?P<extra>十分|非常|很)酷爱": "酷爱音乐",
        "(?P<extra>过分|过于)溺爱": "溺爱孩子",
        "(?P<extra>忍不住|不由得)(?:不禁|情不自禁)": "不禁笑了",
        f"悬殊(?P<extra>很大|较大){CLAUSE_END}": "实力悬殊",
        "(?P<extra>广大|许多|很多|众多)的?莘莘学子": "莘莘学子",
    },
    cue="左右|上下|以[上下内]|目的|原因|诸于|凯旋|堪称|酷爱|溺爱|不禁|不自禁|悬殊|莘莘",
)
