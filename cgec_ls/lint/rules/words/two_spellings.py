import re
from collections.abc import Callable, Iterator

from ....prose.document import Document
from ...lint import Kind, Lint, Located
from ...passage import Passage
from ...rule import Context, DocumentRule
from ...wording import Wording
from .variant import is_one_word

KIND = Kind(
    "two-spellings",
    Wording("Two spellings", "写法不一致"),
    Wording(
        "Both spellings are in use, but one document or project keeps to one.",
        "两种写法都有人用，但同一文档或项目应统一。",
    ),
    wrong="先注册账号，再用账号登录，最后注销帐号。",
    right="先注册账号，再用账号登录，最后注销账号。",
    severity="information",
)
# One word in one sense. The commoner form wins, or the first in a tie; after `>` stands one that never does.
_PAIRS = """
账号>帐号 账户>帐户 账单>帐单 账目>帐目 账务>帐务 账面>帐面 转账>转帐 记账>记帐 结账>结帐 对账>对帐 到账>到帐
其他/其它 模板/模版 界面/介面 图像>图象 录像>录象 摄像>摄象 想象/想像 镜像>镜象 头像>头象 像素>象素 阈值>阀值
唯一/惟一 唯有/惟有 唯独/惟独 部分>部份 成分>成份 身份/身分 充分>充份 过分>过份 水分>水份 分量>份量 坐标/座标
当作/当做 看作/看做 叫作/叫做 用作/用做 称作/称做 比作/比做 订单/定单 订阅>定阅 订购/定购 定制/订制 粘贴/黏贴
缘故/原故 缘由/原由 烦琐/繁琐 报道/报导 词汇/辞汇 磨炼/磨练 思维/思惟 月食/月蚀 日食/日蚀
"""
_SPELLINGS = {form: pair for pair in _PAIRS.split() for form in re.split("[/>]", pair)}
SETTLED = 5  # times as common, from which even a less standard form is left alone
USES = Wording("The two are used {1} and {0} times.", "两种写法分别出现 {1} 次和 {0} 次。")


def _usual(form: str, count: Callable[[str], int]) -> str:
    first, second = re.split("[/>]", pair := _SPELLINGS[form])
    if count(first) >= count(second):
        return first
    if ">" not in pair:
        return second
    return form if count(second) > SETTLED * count(first) else first


def find(document: Document, context: Context) -> Iterator[Located]:
    """The project's terms settle any word that they name."""
    count, named = context.usage(document).count, {*context.terms, *context.terms.values()}
    usual = {form: _usual(form, count) for form in _SPELLINGS if count(form)}
    usual = {form: other for form, other in usual.items() if named.isdisjoint((form, other))}
    if not (rarer := [form for form, other in usual.items() if form != other]):
        return
    pattern = re.compile("|".join(rarer))
    for sentence in document.every_sentence:
        passage = Passage(*sentence.key)
        for match in pattern.finditer(passage.text):
            (start, end), other = match.span(), usual[match[0]]
            if is_one_word(passage.text, start, end, other) and (new := passage.as_written(start, end, other)):
                yield sentence, Lint(start, end, new, USES.filled(count(other), count(match[0])))


RULE = DocumentRule(KIND, find)
