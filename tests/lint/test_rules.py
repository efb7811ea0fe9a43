"""Each rule on errors of its kind, and on right text that looks like them."""

import random
import re
import tomllib
from itertools import pairwise

import pytest
from conftest import ROOT, documented

from cgec_ls import Checker
from cgec_ls.analysis import Analysis
from cgec_ls.finding import fixed
from cgec_ls.lint.kinds import KINDS
from cgec_ls.lint.rules import RULES
from cgec_ls.prose import extract

TERMS = {"登陆": "登录", "诺曼底登陆": "诺曼底登陆", "github": "GitHub", "服务": "服务器"}


def ruled(text, language="plaintext", **settings):
    """The rules' findings, with no model run."""
    checker = Checker(terms=TERMS, message_language="en", **settings)
    analysis = Analysis(checker.load(), RULES, checker.settings, checker.overrules, None)
    return analysis.findings(extract(text, language))


@pytest.mark.parametrize("kind", [rule.kind for rule in RULES], ids=lambda kind: kind.code)
def test_a_rules_own_examples(kind):
    spacing = "always" if kind.code == "spacing" else "off"
    found = ruled(kind.wrong, spacing=spacing)
    assert {finding.kind for finding in found} == {kind.code}
    assert fixed(kind.wrong, found) == (kind.right if found[0].edit else kind.wrong)
    assert Checker(terms=TERMS, spacing=spacing).check(kind.right) == []


def test_the_docs_list_every_kind_with_its_severity():
    rows = re.findall(r"^\| `([a-z-]+)` \| (\w+)", (ROOT / "docs/kinds.md").read_text("utf-8"), re.MULTILINE)
    assert dict(rows) == {code: kind.severity for code, kind in KINDS.items()}


MENDED = """
half-width 你好, 世界很大。 你好，世界很大。
half-width 我很喜欢北京的生活. 我很喜欢北京的生活。
half-width 真的吗?太好了! 真的吗？太好了！
half-width 请注意:明天放假。 请注意：明天放假。
half-width 我用的是Python,他用的是Go。 我用的是Python，他用的是Go。
half-width 会议(下周召开)改期了。 会议（下周召开）改期了。
half-width 這個規定（見附件)已經取消。 這個規定（見附件）已經取消。
unpaired-mark 他说”我很好“就走了。 他说“我很好”就走了。
doubled-mark 我们到家了。。 我们到家了。
doubled-mark 我们到家了，。 我们到家了。
doubled-mark 我们到家了。，他还在路上。 我们到家了。他还在路上。
ellipsis 他想了很久...最后同意了。 他想了很久……最后同意了。
ellipsis 他想了很久…最后同意了。 他想了很久……最后同意了。
rough-number 那位老人有五、六十岁。 那位老人有五六十岁。
weekday 二〇二三年五月一日是星期天。 二〇二三年五月一日是星期一。
weekday 截止日期是2024-02-29（周五）。 截止日期是2024-02-29（周四）。
er-liang 桌上有二杯茶。 桌上有两杯茶。
er-liang 这是我第两次来中国。 这是我第二次来中国。
mixed-script 我们明天去图書馆看书。 我们明天去图书馆看书。
mixed-script 我們已經确定了會議時間。 我們已經確定了會議時間。
traditional-form 按下按鈕就會觸髮這個事件。 按下按鈕就會觸發這個事件。
traditional-form 這個問題很復雜。 這個問題很複雜。
traditional-form 他們的關系很好。 他們的關係很好。
idiom 希望大家再接再励。 希望大家再接再厉。
idiom 他做事总是按步就班。 他做事总是按部就班。
term 代码放在github上。 代码放在GitHub上。
term 请重启服务，再看服务器的日志。 请重启服务器，再看服务器的日志。
two-spellings 先设阈值，再调阀值，阀值要小。 先设阈值，再调阈值，阈值要小。
conjunction 只要你努力，才能成功。 只要你努力，就能成功。
conjunction 只有多练习，就能说好汉语。 只有多练习，才能说好汉语。
conjunction 虽然他很累，所以他还在工作。 虽然他很累，但是他还在工作。
conjunction 他不但会唱歌，但是会跳舞。 他不但会唱歌，而且会跳舞。
conjunction 即使明天下雨，我就要去。 即使明天下雨，我也要去。
conjunction 不管天气很冷，他还是去跑步。 尽管天气很冷，他还是去跑步。
comparison 这家商店比那家很便宜。 这家商店比那家便宜。
comparison 今天比昨天非常冷。 今天比昨天冷。
comparison 西安的天气比首尔不热。 西安的天气没有首尔热。
ba-sentence 我把书没带。 我没把书带。
ba-sentence 你把门别关上。 你别把门关上。
ba-sentence 他把作業沒有做完。 他沒有把作業做完。
measure-word 我买了一张裤子。 我买了一条裤子。
measure-word 他家有两条猫。 他家有两只猫。
needless-le 我每天都喝了咖啡。 我每天都喝咖啡。
needless-le 我还没吃饭了。 我还没吃饭。
question-ma 你是不是学生吗？ 你是不是学生？
question-ma 你为什么不去吗？ 你为什么不去？
separable-verb 他去年结婚了她。 他去年跟她结婚了。
separable-verb 请你帮忙我。 请你帮我的忙。
separable-verb 我去年毕业了北京大学。 我去年从北京大学毕业了。
lost-subject 在老师的帮助下，使他的成绩提高了。 在老师的帮助下，他的成绩提高了。
said-twice 我们这样做的目的是为了提高效率。 我们这样做的目的是提高效率。
said-twice 今年的游客超过30万人以上。 今年的游客超过30万人。
mixed-patterns 我们围绕环保为中心展开了讨论。 我们围绕环保展开了讨论。
"""


@pytest.mark.parametrize(("kind", "wrong", "right"), re.findall(r"^(\S+) (.+) (\S+)$", MENDED, re.MULTILINE))
def test_an_error_is_mended(kind, wrong, right):
    found = ruled(wrong)
    assert {finding.kind for finding in found} == {kind}
    assert fixed(wrong, found) == right


@pytest.mark.parametrize(
    ("kind", "text", "place"),
    [
        ("unpaired-mark", "他说：“今天很冷。我们别出门了。", "“"),
        ("unpaired-mark", "这本书（第二版）》很好。", "》"),
        ("unpaired-mark", "他说：“这是《春天”》的开头。", "”"),
        ("impossible-date", "合同在13月到期。", "13月"),
        ("impossible-date", "他生于2023年2月29日。", "2月29日"),
        ("impossible-date", "请在四月三十一日前交稿。", "四月三十一日"),
        ("impossible-date", "发布日期是2024-06-31。", "06-31"),
        ("impossible-time", "上午15点开会。", "15点"),
        ("impossible-time", "火车晚上25:30到站。", "25:30"),
        ("fall-by-times", "用电量减少了将近 3 倍。", "3 倍"),
        ("ba-sentence", "回家以后，我把作业做。", "做"),
    ],
)
def test_an_error_with_no_certain_fix_is_explained(kind, text, place):
    (finding,) = ruled(text)
    assert (finding.kind, finding.original, finding.replacement, finding.severity) == (kind, place, None, "warning")
    assert "may be" not in finding.message


RIGHT = """
圆周率约为3.14，详见config.json和说明.txt。
比分是3:2，时间是10:30。
今天真开心:)
调用print(你好)即可。
一.项目背景
苹果(红色)、梨(黄色)、桃(粉色)和李子(紫色)都有。
他参加了’98国际展览会。
警方没收了这两幅画。
真的吗？！太好了！！
1）先洗手；2）再吃饭。
左引号写作“（”，右引号写作“）”。
他说：“我还没写完
加载中...
我们一定会回来。”
他分别写了"春"、"夏"、"秋"和"冬"。
“一边…一边…”表示同时。
北京—上海的列车很快。
一、二年级的学生分获二、三名。
他生于2024年2月29日，农历二月三十日不是节日。
这个孩子18月龄，保质期是24个月。
指数上涨了25点，比分是25:70。
产量增加了两倍。
他住在二楼，排第二个，有十二本书，读二年级。
有效期間為二個月。
鲁迅的《吶喊》很有名。
這位皇后的頭髮很長，她剛出發。
他的表现令人惊异。
盟军在诺曼底登陆，报纸刊登陆军的消息。
见mygithub和github.com的说明。
因为下雨，但是比赛很重要，所以我们还是去了。
只要你来，我就高兴。
他比很多人都高，比赛很精彩。
我没把他不喜欢的菜端上来。
这把伞不好用。
比特币很贵，比萨很好吃。
桃之夭夭，灼灼其华。
我买了一张裤子的照片。
我们好久没见了。
他每天吃了饭就散步。
你知道他是谁吗？
你想吃点什么吗？
一见面他就笑了。
通过宣传，让更多人了解政策。
他通过了考试，使父母很高兴。
"""


@pytest.mark.parametrize("text", RIGHT.strip().splitlines())
def test_right_text_is_left_alone(text):
    assert ruled(text) == []


def test_a_quotation_may_run_over_paragraphs():
    assert ruled("他说：“第一段话。\n\n“第二段话。\n\n“第三段话。”") == []
    assert ruled("他说：“第一段话。\n\n第二段话。”") == []
    assert [f.line for f in ruled("他说：“第一段话。\n\n她说：“第二段话。”")] == [1]


@pytest.mark.parametrize(
    ("spacing", "right"),
    [
        ("off", "用 Go 和 C 写，也用Rust写，共3个。"),
        ("always", "用 Go 和 C 写，也用 Rust 写，共 3 个。"),
        ("never", "用Go和C写，也用Rust写，共3个。"),
        ("consistent", "用 Go 和 C 写，也用 Rust 写，共3个。"),
    ],
)
def test_spacing_follows_its_setting(spacing, right):
    text = "用 Go 和 C 写，也用Rust写，共3个。"
    assert fixed(text, ruled(text, spacing=spacing)) == right


@pytest.mark.parametrize(
    ("language", "text", "right"),
    [
        ("markdown", "**请注意**, 明天放假。", "**请注意**，明天放假。"),
        ("markdown", "先运行`make`, 然后再看结果。", "先运行`make`，然后再看结果。"),
        ("markdown", "先看https://example.com/a, 然后再看结果。", None),
        ("markdown", "大家快来看\\!这里有好东西。", None),
        ("org", "*请注意*, 明天放假。", None),
        ("latex", "会议下周召开,请准时参加\\cite{a,b}。", "会议下周召开，请准时参加\\cite{a,b}。"),
    ],
)
def test_a_mark_is_widened_only_where_the_markup_survives(language, text, right):
    assert fixed(text, ruled(text, language)) == (right or text)


def test_a_row_of_data_is_never_fixed_unasked(checker):
    rows = "姓名,年龄,城市\n张三,北京,他今年毕业。\n"
    assert checker.fix(rows) == rows
    assert checker.fix("会议下周召开,请准时参加.") == "会议下周召开，请准时参加。"


@pytest.mark.parametrize("seed", range(6))
def test_findings_never_overlap_and_fixes_keep_the_markup(seed):
    chance = random.Random(seed)
    parts = [*re.findall(r"\S+", MENDED + RIGHT), *' ,.()“”"\n', "**重点**", "`a, b`", "[链接](a,b)", "\r\n", "😀"]
    text = "".join(chance.choices([part for part in parts if not re.fullmatch("[a-z-]+", part)], k=400))
    found = ruled(text, "markdown", spacing="always")
    assert found and all(a.end <= b.start for a, b in pairwise(found))
    assert all(text[f.start : f.end] == f.original for f in found)
    markup = re.compile(r"\*\*|`a, b`|\]\(a,b\)|\r?\n|😀")
    assert markup.findall(fixed(text, found)) == markup.findall(text)


def test_the_changelogs_table_turns_the_rules_off():
    severity = tomllib.loads(documented("CHANGELOG.md", "toml"))["severity"]
    text = "\n\n".join(rule.kind.wrong for rule in RULES if rule.kind.code in severity)
    assert len(ruled(text)) >= len(severity) and ruled(text, severity=severity) == []
