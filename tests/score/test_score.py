from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cgec_ls import CheckError
from cgec_ls.diagnose import ensembles
from cgec_ls.diagnose.formats import Place, parse_input, parse_results
from cgec_ls.score import cged, errant, maxmatch, spelling
from cgec_ls.score.m2 import format_m2, parse_m2

TEXTS = st.text("我你的了去，", min_size=1, max_size=15)


def test_the_scorers_match_the_standard_ones(data):
    folder = data / "test/nlpcc2018"
    output = (folder / "example-output.txt").read_text("utf-8").splitlines()
    words, characters = (parse_m2((folder / name).read_text("utf-8")) for name in ("gold.01.m2", "gold.char.m2"))
    assert maxmatch.score(output, words).percentages() == pytest.approx((38.77, 21.40, 33.36), abs=0.1)
    assert errant.score(output, characters)["all"].percentages() == pytest.approx((42.16, 24.37, 36.79), abs=1.0)


def test_annotate_then_score(cli, project):
    _, m2, _ = cli("annotate", stdin="他学生\t他是学生\t他是个学生\n我去也\t我也去\n你好\t你好\n")
    assert m2.split("\n\n")[0].splitlines() == [
        "S 他 学 生", "A 1 1|||M|||是|||REQUIRED|||-NONE-|||0", "A 1 1|||M|||是 个|||REQUIRED|||-NONE-|||1",
    ]  # fmt: skip
    (project / "gold.m2").write_text(m2, "utf-8")
    out = cli("score", "errant", "-", "gold.m2", stdin="他是个学生\n我去也\n您好\n")[1]
    assert out.splitlines()[-1].split() == ["all", "50.00", "50.00", "50.00"]
    status, _, error = cli("score", "maxmatch", "-", "gold.m2", stdin="他\n")
    assert status == 2 and "1 sentences" in error


def test_near_characters_in_the_thesaurus_cost_less():
    assert errant.cilin_cost("看", "瞧") < errant.cilin_cost("看", "桌") < 2


def test_maxmatch_reads_the_output_as_the_reference_does():
    gold = parse_m2("S 他 去 了 商店 昨天\nA 1 4|||S|||到 了 学校|||REQUIRED|||-NONE-|||0\n")
    assert maxmatch.score(["他 到 了 学校 昨天"], gold) == (1, 1, 1)
    assert maxmatch.score(["他到了学校昨天"], gold) == (1, 1, 1)
    assert maxmatch.score(["他 到 了 商店 昨天"], gold) == (0, 1, 1)


@given(TEXTS, TEXTS)
def test_a_reference_scores_full_marks_against_its_own_m2(source, target):
    gold = parse_m2(format_m2(errant.annotate(source, [target])))
    assert errant.score([target], gold)["all"].f() == 1
    assert "".join(maxmatch.segment_like(list(source), target)) == target


def test_cged_metrics():
    gold = parse_results("1, 2, 3, S\n1, 5, 5, M\n2, correct\n3, correct\n4, 1, 1, R")
    scores = cged.score(parse_results("1, 2, 3, S\r\n1, 6, 6, M\n2, 1, 1, W\n3,\tcorrect\n4, correct"), gold)
    assert scores.false_positive_rate == 0.5
    assert scores.levels == {"detection": (1, 2, 2), "identification": (2, 3, 3), "position": (1, 3, 3)}
    assert scores.accuracy == {"detection": 0.5, "identification": 0.6, "position": 0.4}


def test_spelling_metrics():
    gold = [("因该", "应该"), ("以经", "已经"), ("很好", "很好"), ("公圆", "公园")]
    assert spelling.score(["应该", "一经", "狠好", "公圆"], gold) == {"detection": (2, 3, 3), "correction": (1, 3, 3)}


def test_ensembles():
    a, b, c, d, e = (Place(n, n, "S") for n in range(1, 6))
    models = [[{a: 0.9, b: 0.8, c: 0.7}, {d: 0.6, e: 0.1}], [{a: 0.2}, {}]]
    assert ensembles.union(models) == [{a, b, c}, {d, e}]
    assert ensembles.ranked(models) == [{a, b, c}, {d}]
    assert ensembles.vote(models) == [{a}, set()]


@given(
    st.lists(
        st.sampled_from(
            ["S ", "A ", "\n", "|||", " ", "1", "-1", "9", "我", "noop", ",", "\t", "(sid=", ")", "M", "correct"]
        )
    ).map("".join)
)
def test_any_file_is_read_or_refused(text):
    with suppress(CheckError):
        gold = parse_m2(text)
        output = ["我"] * len(gold)
        assert 0 <= maxmatch.score(output, gold).f() <= 1 and 0 <= errant.score(output, gold)["all"].f() <= 1
    with suppress(CheckError):
        assert all(unit or text for unit, _ in parse_input(text))
    with suppress(CheckError):
        assert cged.score(*[parse_results(text)] * 2).levels["position"].f() == 1


def test_cged_scores_only_the_references_units():
    assert cged.score({"1": set(), "2": set()}, {"1": set()}) == cged.score({"1": set()}, {"1": set()})
    with pytest.raises(CheckError, match="lacks 1 of the reference's units"):
        cged.score({}, {"1": set()})
