"""Where rules, models and a project's own words meet."""

import json

import pytest
from conftest import ROOT, write

from cgec_ls import Checker
from cgec_ls.lint.grammar.meant import without_meant
from cgec_ls.lint.grammar.naming import kind_of
from cgec_ls.lint.kinds import KINDS
from cgec_ls.lint.lint import Lint
from cgec_ls.lint.passage import Passage
from cgec_ls.lint.usage import Usage
from cgec_ls.lint.words import words_of
from cgec_ls.prose import extract
from cgec_ls.text.edits import Edit

GENERICS = "泛型很常用。泛型类有类型参数。泛型方法也有。使用泛型更安全。泛型不难学。接口也支持泛型。\n"
EXPLICIT = "这里需要显式转换。显式声明更清楚。请显式调用它。显式类型更安全。建议显式指定路径。也可以显式关闭连接。\n"


@pytest.fixture(scope="module")
def learner():
    return Checker("learner", message_language="en")


@pytest.fixture(scope="module")
def lexicon(checker):
    return checker.load().models.lexicon


def test_a_rule_and_a_model_give_one_finding_which_the_rule_explains(learner):
    (finding,) = learner.check("他比我很高。")
    assert finding.kind == "comparison" and "他比我高得多" in finding.message


@pytest.mark.parametrize(
    ("text", "right"),
    [
        ("我很喜欢北京的生活.", "我很喜欢北京的生活。"),
        ("我有二个哥哥。", "我有两个哥哥。"),
        ("西安的天气比首尔不热。", "西安的天气没有首尔热。"),
        ("这家商店比那家很便宜。", "这家商店比那家便宜。"),
        ("吃完飯以后，我們去散步。", "吃完飯以後，我們去散步。"),
    ],
)
def test_the_models_add_nothing_to_a_rules_fix(learner, text, right):
    assert learner.correct(text) == right


def test_a_sentence_with_several_faults_of_punctuation(checker):
    found = checker.check("会议下周召开,请准时参加.他说：“不要迟到。")
    assert [(f.kind, f.original) for f in found] == [("half-width", ","), ("half-width", "."), ("unpaired-mark", "“")]


@pytest.mark.parametrize(
    "text", ["你不可能任意竄改版本紀錄。", "這個計畫需要新的軟體和網路。", "每次疊代都會更新結果。"]
)
def test_taiwans_words_are_right(checker, learner, text):
    assert checker.check(text) == []
    assert not [finding for finding in learner.check(text) if finding.kind == "same-sound"]


@pytest.mark.parametrize("text", ["我们研究研究。", "大家认识认识。", "咱们商量商量吧。"])
def test_a_verb_may_be_doubled(checker, learner, text):
    assert checker.check(text) == []
    assert not [finding for finding in learner.check(text) if finding.type in "RS"]


def test_a_doubled_word_is_still_a_slip(checker):
    assert checker.correct("你可以可以在这里修改设置。") == "你可以在这里修改设置。"


@pytest.mark.parametrize(
    ("book", "slip", "right"),
    [(GENERICS, "我们来定义一个范型类。", "泛型"), (EXPLICIT, "这个参数必须显示指定。", "显式")],
)
def test_a_rare_word_that_sounds_like_a_frequent_term(checker, book, slip, right):
    assert [finding.words.corrected for finding in checker.check(book + slip)] == [right]


def test_another_word_that_fits_is_no_slip_for_a_term(checker):
    essays = "我学汉语。汉语很难。他教汉语。汉语有声调。她爱汉语。汉语考试快到了。我们说汉语。"
    assert checker.check(essays + "我的朋友会说韩语。") == []


def test_the_files_of_a_run_are_one_project(command, project):
    write(project, {"a.md": GENERICS + "请输入账号。\n\n账号不能为空。", "b.md": "本章介绍范型。\n\n请输入帐号。"})

    def kinds(*paths):
        return [f["kind"] for f in json.loads(command("check", "--format", "json", *paths)[1])]

    assert "two-spellings" not in kinds("b.md")
    assert kinds(".") == ["project-term", "two-spellings"]


def test_a_word_that_is_used_again_and_again_is_meant(lexicon):
    def kept(text, flagged, *, sure=False):
        document = extract(text, "plaintext")
        found = [(s, Lint(0, 2, "时间", sure=sure, confidence=0.8)) for s in document.sentences[:flagged]]
        return len(without_meant(found, document.sentences, lambda: Usage([text]), lexicon))

    page = "事件很多。事件会冒泡。事件可以取消。事件有名字。"
    assert (kept(page, 1), kept(page, 4), kept(page, 1, sure=True), kept("事件很多。", 1)) == (0, 4, 1, 1)


def test_a_slip_in_every_file_is_still_a_slip(command, project):
    write(project, {f"{n}.md": "我们因该出发了。" for n in range(6)})
    assert len(json.loads(command("check", "--format", "json", ".")[1])) == 6


def test_the_nearest_terms_hold_and_a_bad_line_is_named(command, project, home):
    write(home, {"terms.txt": "登陆 -> 登入\n网志 → 博客\n"})
    write(
        project, {".cgec-ls/terms.txt": "\ufeff# 术语\r\n登陆 -》 登录\r\n只有一边\r\n", "a.md": "请先登陆，再写网志。"}
    )
    _, _, said = command("check", "--fix", "a.md")
    assert (project / "a.md").read_text("utf-8") == "请先登录，再写博客。"
    assert "terms.txt: line 3 must be `wrong -> right`" in said


def test_stored_terms_still_open(command, project):
    write(project, {".cgec-ls/terms.txt": (ROOT / "tests/stored/v2/terms.txt").read_bytes()})
    assert command("correct", stdin="登陆github看诺曼底登陆。\n")[1] == "登录GitHub看诺曼底登陆。\n"


@pytest.mark.parametrize(
    ("text", "edit", "pinyin"),
    [
        ("他跑的很快。", Edit(2, 3, "得"), "de"),
        ("他慢慢的离开。", Edit(3, 4, "地"), "de"),
        ("我有一个猫。", Edit(3, 4, "只"), "zhī"),
    ],
)
def test_pinyin_follows_the_role(lexicon, text, edit, pinyin):
    (words,) = words_of(Passage(text, False), [Lint(*edit)], lexicon)
    assert words.pinyin[1].split()[-1] == pinyin and "yí" not in words.pinyin[0]


@pytest.mark.parametrize(("text", "edit"), [("你去哪儿吗？", Edit(4, 5, "呢")), ("我有二个哥哥。", Edit(2, 3, "一"))])
def test_another_word_is_no_slip_of_shape(lexicon, text, edit):
    assert kind_of(text, edit, lexicon) == "word-choice"


def test_a_message_quotes_whole_words(lexicon):
    (words,) = words_of(Passage("这家商店比那家便宜。", False), [Lint(3, 7, "比那家店")], lexicon)
    assert words.written == "商店比那家"


def test_explain_lists_the_kinds_and_teaches_one(command):
    listed = [line.split()[:2] for line in command("explain")[1].splitlines()]
    assert [code for code, _ in listed] == list(KINDS) and ["spacing", "off"] in listed
    assert "正：他比我高。" in command("explain", "comparison", "--message-language", "zh")[1]
    status, _, said = command("explain", "idoim")
    assert status == 2 and "did you mean `idiom`" in said
