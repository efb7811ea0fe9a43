import re
from collections.abc import Iterator

from ...lint import Kind, Lint
from ...passage import Passage
from ...patterns import H
from ...rule import SentenceRule
from ...wording import Wording

KIND = Kind(
    "question-ma",
    Wording("吗 in a question that has its own word", "疑问词与“吗”同用"),
    Wording(
        "吗 asks for yes or no. A question with 谁, 什么, 哪儿, 还是 or 是不是 takes 呢 or nothing: 你是谁？",
        "“吗”用于是非问。句中有“谁、什么、哪儿、还是、是不是”时，用“呢”或不用语气词：你是谁？",
    ),
    wrong="你叫什么名字吗？",
    right="你叫什么名字？",
)
_CLAUSE = re.compile(f"(?<!{H}){H}{{2,18}}(?=吗[？?])")
# Elsewhere 什么 and 哪儿 may mean "anything" and "anywhere": 你想吃点什么吗？
_ASKS = re.compile(
    f"为什么|怎么样$|怎么[走去办说写]$|是谁|^谁是|^什么|^哪[个一位本]|叫什么|是什么|什么时候|[在去住]哪[儿里]?$|哪国|是哪|几[点岁号]|多大了|多少[钱岁]|多长时间"
    f"|(?P<verb>[是去要来会能想好对在吃看买])不(?P=verb)|有没有|(?P<first>{H}){H}?不(?P=first){H}$"
)
# 你知道他是谁吗？ asks whether you know.
_EMBEDS = re.compile(
    "知|记|告诉|问|说|想[过到起好]|猜|明白|清楚|解|懂|看[看出到见下一]|听|介绍|讲|查|确[定认]|关心|在[乎意]|好奇|决定|"
    "考虑|晓得|发现|注意|教|指|帮|规定|要求|[没不就]是|可以|能|难道|不就|意识|透露|描述|分享|谈"
)
_IS_SUBJECT = re.compile("重要|关系|区别|规定|要求|限制|知道|清楚|记得|[都也]|可以|还用")  # 他是谁重要吗？
_WHY = Wording("A question word takes no 吗: 你是谁？", "有疑问词时不用“吗”：你是谁？")


def find(passage: Passage) -> Iterator[Lint]:
    for clause in _CLAUSE.finditer(passage.text):
        if asked := _ASKS.search(clause[0]):
            before = passage.text[max(clause.start() - 12, 0) : clause.start() + asked.start()].replace("请问", "")
            if not _EMBEDS.search(before) and not _IS_SUBJECT.search(clause[0], asked.end()):
                yield Lint(clause.end(), clause.end() + 1, "", _WHY, alternatives=("呢",))


RULE = SentenceRule(KIND, find, cue="吗[？?]")
