import pickle
import random
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import pytest
from conftest import documented

from cgec_ls import Checker, CheckError
from cgec_ls.lint.grammar.naming import kind_of
from cgec_ls.lint.grammar.resident import Grammar
from cgec_ls.model.store import Models
from cgec_ls.text.edits import Edit


def found(checker, text, language="plaintext"):
    return [(f.start, f.original, f.replacement) for f in checker.check(text, language)]


def test_a_finding_says_what_to_do(checker):
    (finding,) = checker.check("你好。\n我们因该出发了。")
    assert (finding.start, finding.end, finding.line, finding.column) == (6, 7, 2, 3)
    assert (finding.original, finding.replacement, finding.type, finding.kind) == ("因", "应", "S", "same-sound")
    assert finding.message == "Same-sound slip: change “因该” to “应该”."
    assert 0.5 < finding.confidence <= 1
    assert Checker(message_language="zh").check("我们因该出发了。")[0].message == "音近别字：“因该”应为“应该”。"


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("plaintext", "这家店的𰻞𰻞面和饸饹以经卖完了。"),  # characters outside the vocabulary
        ("plaintext", "她说：“我以经读过‘序言’了……”"),
        ("plaintext", "我们看了展览，" * 100 + "他以经累了。"),
        ("plaintext", "這批貨已被發往臺北，我以經通知他了。"),
        ("plaintext", "図書館で勉強しました。\n\nSee you soon.\n\n我以经到了。"),
        ("plaintext", "这台 MacBook 以经用了 3 年，售价 7,999 元。"),
        ("markdown", "> 他说他以经\n> 到学校了。"),
        ("markdown", "---\nslug: 公圆\n---\n我以经到了。"),
        ("latex", r"当 $x>0$ 时，\textbf{结论以经成立}\cite[第3页]{甲}。"),
        ("typst", "#{ let 以经 = 1 }\n#strong[我以经到了。]"),
    ],
    ids=lambda value: value[:10],
)
def test_only_the_error_is_flagged(checker, language, text):
    assert found(checker, text, language) == [(text.rindex("以"), "以", "已")]


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("plaintext", "这台 MacBook 有 16GB 内存，售价 7,999 元。"),
        ("plaintext", "我们明天去tu'shu'g"),
        ("plaintext", "我们明天去图书馆。"),
        ("plaintext", "我们明天去图书\n馆看书。"),
        ("plaintext", "甪直镇的团队用幂等接口和卷积核做实验。"),
        ("plaintext", "這個軟體可以透過網路下載資料，妳想試著用用看嗎？"),
        ("plaintext", "我們在咖啡店裡聊了很久，後來才發現天已經黑了。"),
        ("plaintext", "请运行 make install(需要 root)，然后重启。"),
        ("markdown", "详见[[公圆笔记]]。"),
        ("markdown", "示例：\n\n    echo 以经完成\n\n```\n以经完成\n```\n\n`以经完成`"),
        ("plaintext", ""),
    ],
    ids=lambda value: value[:10],
)
def test_good_text_draws_nothing(checker, language, text):
    assert found(checker, text, language) == []


def test_spaces_neither_hide_nor_shift_an_error(checker):
    assert found(checker, "今天 天气很好，\u3000我们去公圆。") == [(13, "圆", "园")]


def test_a_fix_is_in_the_script_of_its_text(checker):
    assert checker.correct("他們在公圓裡散步。\n\n他们在公圆里散步。") == "他們在公園裡散步。\n\n他们在公园里散步。"


def test_a_line_without_punctuation_is_checked_to_its_end(checker):
    text = "今天的天气很好" * 60 + "我以经到了"
    assert (text.index("以"), "以", "已") in found(checker, text)


def test_a_fix_that_would_break_markup_is_withheld(checker):
    assert checker.correct("我们我们明天去北京。") == "我们明天去北京。"
    for text in ("**我们**我们明天去北京。", "我\n们我\n们明天去北京。"):
        assert [f.replacement for f in checker.check(text, "markdown")] in ([None], [""])
        assert "****" not in checker.correct(text, "markdown")
        assert checker.correct(text, "markdown").count("\n") == text.count("\n")
    assert found(checker, "```\nx\n\n我以经到了。", "markdown") == [(8, "以", None)]


def test_findings_do_not_depend_on_neighbours_order_or_cache():
    checker = Checker("learner")
    lines = [
        "我以经到了。",
        *("我对中国文化很感兴趣" + "，也喜欢看电影" * (n % 7) + f"，学了{n}年汉语了。" for n in range(31)),
    ]
    together = list(checker.correct_lines(lines))
    cold = Grammar(Models(checker.settings.model_folder), checker.load().profile)
    for line in random.Random(0).sample(lines, len(lines)):
        assert cold.verdicts([(line, False)]) == checker.load().verdicts([(line, False)])
    assert checker.correct("\n".join(lines)).split("\n") == together


@pytest.mark.parametrize("chain", ["se", "sc", "sc,se", "se,se,sc", "nmt,se,nmt,se,sc"])
def test_any_chain_corrects_and_spares_dictionary_words(chain):
    assert Checker(chain=chain).correct("我以经到了。") == "我已经到了。"
    assert Checker(chain=chain, words=["以经"]).correct("我以经到了。") == "我以经到了。"


@pytest.mark.parametrize(
    ("language", "comment"),
    [("markdown", "<!-- {} -->"), ("html", "<!-- {} -->"), ("latex", "% {}"), ("typst", "// {}"), ("org", "# {}"),
     ("restructuredtext", ".. {}"), ("plaintext", "{}"), ("python", "# {}"), ("git-commit", "# {}")],
)  # fmt: skip
def test_comments_turn_checking_off(checker, language, comment):
    wrong = "# 我以经到了。" if language == "python" else "我以经到了。"

    def flagged(*parts):
        text = "\n\n".join(comment.format(f"cgec-ls: {part}") if part else wrong for part in parts)
        return [f.line // 2 for f in checker.check(text, language)]

    assert flagged("", "disable-next-line", "", "") == [0, 3]
    assert flagged("", "disable", "", "", "enable", "") == [0, 5]
    assert flagged("", "disable-file", "") == []


def test_a_directive_on_a_line_and_one_that_is_only_quoted(checker):
    assert found(checker, "我以经到了。<!-- cgec-ls: disable-line -->\n\n他以经走了。", "markdown") == [
        (39, "以", "已")
    ]
    assert len(found(checker, "`<!-- cgec-ls: disable-file -->`\n\n我以经到了。", "markdown")) == 1


def test_severity_goes_by_kind_and_then_by_type():
    assert Checker(severity={"S": "off"}).check("我以经到了。") == []
    assert Checker(severity={"S": "off", "same-sound": "error"}).check("我以经到了。")[0].severity == "error"


@pytest.mark.parametrize(
    ("text", "edit", "kind"),
    [
        ("他跑的很快", (2, 3, "得"), "de"), ("我不记的了", (3, 4, "得"), "same-sound"), ("一个书", (1, 2, "本"), "measure-word"),
        ("我去了过北京", (2, 3, ""), "aspect"), ("昨天我不去", (3, 4, "没"), "negation"), ("我自已去", (2, 3, "己"), "same-shape"),
        ("我们我们去", (0, 2, ""), "repeated-word"), ("我学习在学校", (1, 6, "在学校学习"), "adverbial-order"),
        ("他学生", (1, 1, "是"), "missing"), ("好、我去", (1, 2, "，"), "punctuation"),
    ],
)  # fmt: skip
def test_kinds(checker, text, edit, kind):
    assert kind_of(text, Edit(*edit), checker.load().models.lexicon) == kind


def test_wrong_arguments_are_named():
    with pytest.raises(CheckError, match=r"`profile` must be one of.*"):
        Checker("expert")
    with pytest.raises(CheckError, match="did you mean `threads`"):
        Checker(thread=2)


def test_a_checker_can_be_sent_to_another_process(checker):
    assert len(pickle.dumps(checker)) < 2000
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        assert pool.submit(checker.check, "我以经到了。").result() == checker.check("我以经到了。")


def test_checking_needs_no_network_pytorch_or_protocol_library():
    code = """
import sys
sys.addaudithook(lambda event, _: event.startswith("socket.") and sys.exit(event))
from cgec_ls import Checker
assert Checker(chain="nmt,se,sc").check("我以经到了。", "markdown")
assert not {"torch", "pygls", "lsprotocol"} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", code], check=True)


def test_the_documented_example_runs():
    exec(documented("docs/usage.md", "python"))
