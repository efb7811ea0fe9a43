"""The rewriter, the judge and the chain, on the shipped models."""

import json
import shutil

import pytest
from hypothesis import given
from hypothesis import strategies as st
from safetensors import safe_open
from safetensors.numpy import load_file, save_file

from cgec_ls import Checker, CheckError
from cgec_ls.diagnose.marks import mark_of
from cgec_ls.model.confidence.rereading import reread
from cgec_ls.model.draft import Draft, SymbolChange
from cgec_ls.model.meaning import alters_meaning
from cgec_ls.model.reading import Reading, Readings
from cgec_ls.text.edits import Edit, apply_edits, extract_edits
from training.manifest import write_manifest


@pytest.fixture(scope="module")
def models(checker):
    return checker.load().models


@pytest.fixture(scope="module")
def learner():
    return Checker("learner")


@pytest.mark.parametrize(
    ("wrong", "right"),
    [
        ("我每天学习汉语在图书馆。", "我每天在图书馆学习汉语。"),
        ("我对中国文化很感兴趣趣", "我对中国文化很感兴趣"),  # a change of length at the very end
        ("这家店的𰻞面以经卖完了。", "这家店的𰻞面已经卖完了。"),  # a character outside the vocabulary
    ],
)
def test_the_rewriter_mends(models, wrong, right):
    best = max(Reading(models, wrong).nmt, key=lambda proposal: proposal.score)
    assert apply_edits(wrong, [best.edit]) == right and best.score > 0.5


def test_the_rewriter_copies_a_right_sentence(models):
    text = "昨天下午我和两个同学一起去了图书馆，借了几本关于中国历史的书。"
    assert models.rewriter.rewrite(text, Reading(models, text).memory)[0] == text


def test_the_rewriters_opinion_of_an_edit_does_not_depend_on_the_others(models):
    text, edits = "我们因该出发了。", [Edit(2, 3, "应"), Edit(6, 7, ""), Edit(0, 0, "明天早上")]
    alone = [Reading(models, text).gains([edit])[0] for edit in edits]
    assert Reading(models, text).gains(edits) == pytest.approx(alone, abs=1e-4)


def test_reading_again_tells_a_fix_from_another_slip(models):
    readings = Readings(models)
    fix, slip = reread(readings, readings("我以经到了。"), [Edit(1, 2, "已"), Edit(1, 2, "衣")])
    assert fix["still_wrong"] < 0.3 < 0.7 < slip["still_wrong"] and fix["nmt_gain"] > 0 > slip["nmt_gain"]


def test_learner_runs_all_three_correctors(learner):
    assert set(learner.load().profile.chain) == {"se", "nmt", "sc"}
    assert learner.correct("我学习在学校。") == "我在学校学习。"


def test_a_move_stays_one_fix_when_its_words_are_changed_too():
    draft = Draft("我学习汉语在图书馆。")
    draft.apply([SymbolChange(Edit(1, 9, "在图书馆学习汉语"), 0.9)])
    draft.apply([SymbolChange(Edit(1, 1, "都"), 0.6), SymbolChange(Edit(5, 5, "里"), 0.7)])
    assert [change[:2] for change in draft.changes()] == [(Edit(1, 9, "都在图书馆里学习汉语"), 0.6)]


@pytest.mark.parametrize(
    ("text", "both"),
    [("参加会议的大约有五十人左右。", "参加会议的有五十人。"), ("他是一个非常很好的老师。", "他是一个好的老师。")],
)
def test_rival_fixes_are_not_both_made(learner, text, both):
    assert len([f for f in learner.check(text) if f.replacement is not None]) <= 1 and learner.correct(text) != both


@pytest.mark.parametrize(
    ("before", "after", "alters"),
    [
        ("我有二个哥哥", "我有一个哥哥", True), ("他买了十一本书", "他买了十本书", True), ("今年十四岁", "今年四十岁", True),
        ("等了三个小时", "等了个小时", True), ("比那里不热", "比那里还热", True), ("我想去", "我不想去", True),
        ("房间很大", "房间很小", True), ("任务为完", "任务未完", True),
        ("我有二个哥哥", "我有两个哥哥", False), ("他是个老师", "他是一个老师", False), ("昨天我不去", "昨天我没去", False),
        ("我一为他走了", "我以为他走了", False), ("全不学生都来了", "全部学生都来了", False), ("我不不同意", "我不同意", False),
        ("他很高兴", "他非常高兴", False), ("你是学生吗", "你是不是学生吗", False), ("他聪明，而且努力", "他不但聪明，而且努力", False),
    ],
)  # fmt: skip
def test_a_change_of_meaning_is_known(models, before, after, alters):
    (edit,) = (
        extract_edits(before, after)
        if sorted(before) != sorted(after)
        else [Edit(0, len(before), after).trimmed(before)]
    )
    assert alters_meaning(before, edit, models.lexicon) == alters


@pytest.mark.parametrize(("text", "kept"), [("我有二个哥哥。", "二两"), ("西安的天气比首尔不热。", "不没")])
def test_no_fix_changes_the_meaning(learner, text, kept):
    assert set(learner.correct(text)) & set(kept)


@given(st.text("甲乙丙", min_size=1, max_size=12), st.data())
def test_a_drafts_changes_lead_from_its_source_to_its_text(source, data):
    draft = Draft(source)
    for _ in range(data.draw(st.integers(0, 4))):
        start, end = sorted(data.draw(st.integers(0, len(draft.text))) for _ in range(2))
        draft.hint([(Edit(start, start, "丁"), 0.5)])
        draft.apply([SymbolChange(Edit(start, end, data.draw(st.text("乙丁", max_size=2))), 0.9)])
    found = draft.changes()
    assert apply_edits(source, (change.edit for change in found if not change.is_hint)) == draft.text
    assert not any(a.edit.touches(b.edit) for n, a in enumerate(found) for b in found[:n])


@pytest.mark.parametrize(
    ("wrong", "right", "marked"),
    [
        ("我们因该走", "我们应该走", ("因该", "S")), ("上课的时，他睡了", "上课的时候，他睡了", ("时", "S")),
        ("他学生", "他是学生", ("", "M")), ("我是很高兴", "我很高兴", ("是", "R")), ("我去也", "我也去", ("去也", "W")),
    ],
)  # fmt: skip
def test_an_edit_is_marked_as_cged_marks_it(wrong, right, marked):
    start, end, error_type = mark_of(wrong, *extract_edits(wrong, right))
    assert (wrong[start:end], error_type) == marked


def restamp(path, **changes):
    with safe_open(path, "np") as file:
        stamp = file.metadata()
    save_file(load_file(path), path, stamp | {name: change(stamp[name]) for name, change in changes.items()})


def test_a_judge_of_other_features_is_refused(model_copy):
    restamp(model_copy / "confidence/writer-glance.safetensors", features=lambda names: f"new {names}")
    write_manifest(model_copy)
    with pytest.raises(CheckError, match=r"writer-glance\.safetensors was fitted to other features"):
        Checker(models=model_copy).check("我以经到了。")


def test_weights_for_another_vocabulary_are_refused(model_copy):
    tokens = json.loads((path := model_copy / "tagger/vocabulary.json").read_bytes())
    path.write_text(json.dumps([*tokens[:-2], tokens[-1], tokens[-2]]))
    write_manifest(model_copy)
    with pytest.raises(CheckError, match="fitted to other vocabulary"):
        Checker(models=model_copy).load()


def test_a_folder_of_the_first_release_names_the_upgrade_step(model_copy):
    (model_copy / "rewriter/memory.safetensors").unlink()
    shutil.rmtree(model_copy / "confidence")
    old = {"chain": ["sc", "se"], "threshold": 0.78, "sure": 0.981, "hint": 0.9, "gate": 0.1}
    (model_copy / "profiles.json").write_text(json.dumps({"writer": old}))
    write_manifest(model_copy)
    with pytest.raises(CheckError, match=r"earlier release.*python -m training all .*--base .*副本.tagger"):
        Checker(models=model_copy).load()
