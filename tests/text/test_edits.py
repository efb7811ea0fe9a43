from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cgec_ls.model.symbols import tokenize
from cgec_ls.model.windows import LONGEST, windows
from cgec_ls.text.edits import Edit, apply_edits, extract_edits
from cgec_ls.text.edits.classify import classify

TEXTS = st.text("我你的了去，𠮷", max_size=30)


@pytest.mark.parametrize(
    ("source", "target", "expected"),
    [
        ("我们因该出发", "我们应该出发", [("因", "应", "S")]),
        ("我是很高兴", "我很高兴", [("是", "", "R")]),
        ("他学生", "他是学生", [("", "是", "M")]),
        ("我学习在学校。", "我在学校学习。", [("学习在学校", "在学校学习", "W")]),
        ("因为因为下雨", "因为下雨", [("因为", "", "R")]),
        ("去公圆玩", "去花园玩", [("公圆", "花园", "S")]),
    ],
)
def test_edits_are_those_that_a_reader_would_name(source, target, expected):
    edits = extract_edits(source, target)
    assert [(source[a:b], new, classify(source[a:b], new)) for a, b, new in edits] == expected


@given(TEXTS, TEXTS)
def test_edits_give_the_target_and_do_not_touch(source, target):
    edits = extract_edits(source, target)
    assert apply_edits(source, edits) == target
    assert all(a.end < b.start for a, b in pairwise(edits))


@given(TEXTS, TEXTS, st.randoms())
def test_any_subset_applies_in_any_order(source, target, chance):
    chosen = [edit for edit in extract_edits(source, target) if chance.random() < 0.6]
    text, pending = source, chance.sample(chosen, len(chosen))
    while pending:
        start, end, new = edit = pending.pop()
        text, growth = apply_edits(text, [edit]), len(new) - (end - start)
        pending = [Edit(a + growth, b + growth, r) if a > start else Edit(a, b, r) for a, b, r in pending]
    assert text == apply_edits(source, chosen)


@given(st.text("我了，aZ19.% \u3000\u200b😀'", max_size=30))
def test_tokens_cover_every_visible_character(text):
    tokens = tokenize(text)
    assert len(tokens.symbols) == len(tokens.spans)
    assert "".join("".join(text[a:b] for a, b in tokens.spans).split()) == "".join(text.replace("\u200b", "").split())


@given(st.lists(st.integers(0, 300), min_size=1, max_size=8))
def test_windows_fit_the_models_and_cut_nothing_off(clauses):
    sentence = "，".join("字" * length for length in clauses) + "。"
    found = list(windows(sentence))
    assert all(0 < w.end - w.start <= LONGEST and w.start <= w.first <= w.last <= w.end for w in found)
    assert [at for w in found for at in range(w.first, w.last + 1)] == list(range(len(sentence) + 1))
