"""A fix in Traditional text is written as its document is."""

import lzma

import pytest
from editing import URI, actions, edits

from cgec_ls import Checker
from cgec_ls.prose import extract
from cgec_ls.text.edits import extract_edits
from cgec_ls.text.forms import Forms
from cgec_ls.text.scripts import to_simplified
from cgec_ls.text.traditional import to_traditional

TAIWAN, HONG_KONG, EITHER = "他們在家裡等著。", "他們在家裏等着。", "今天天氣很好。"
ALIKE = "他站在我的候面。"  # in both scripts


@pytest.mark.parametrize(
    ("rest", "wrong", "right"),
    [
        (EITHER, "他坐在那理看着我。", "他坐在那裏看着我。"),
        (EITHER, "他坐在那理看著我。", "他坐在那裡看著我。"),
        ("家裡很安靜。", "他坐在那理看着我。", "他坐在那裡看着我。"),
        ("", "他在房間理看書，家裏很安靜。", "他在房間裏看書，家裏很安靜。"),
        (EITHER, "他在房間理看書。", "他在房間裡看書。"),
        ("我们看着他走了。" * 3, "他在房間理看書。", "他在房間裡看書。"),
        (EITHER, ALIKE, "他站在我的後面。"),
        ("他是我的乾爹。", ALIKE, "他站在我的後面。"),
        ("", ALIKE, "他站在我的后面。"),
        ("今天天气很好。", "王玥站在我的候面。", "王玥站在我的后面。"),
        (EITHER * 3, "他们在房间理看书。", "他们在房间里看书。"),
    ],
)
def test_a_fix_has_the_script_and_forms_of_its_document(checker, rest, wrong, right):
    assert checker.correct(f"{wrong}\n\n{rest}") == f"{right}\n\n{rest}"


def replacement(wrong, mended, rest=""):
    """What the models' correction of the Simplified reading becomes."""
    (edit,) = extract_edits(to_simplified(wrong), mended)
    new = to_traditional(wrong, to_simplified(wrong), edit)
    return new and "".join(map(Forms([wrong, rest]).of, new))


@pytest.mark.parametrize(
    ("wrong", "mended", "forms"),
    [
        ("他看者我", "他看着我", {TAIWAN: "著", HONG_KONG: "着", "家裏有著名的著作": "着", "看著、想著、拿着": "著", "": "著"}),
        ("他很住名", "他很著名", {TAIWAN: "著", HONG_KONG: "著"}),
        ("三公理", "三公里", {TAIWAN: "里", HONG_KONG: "里"}),
        ("這條路現", "这条路线", {"電綫": "綫", HONG_KONG: "線", "電線": "線"}),
        ("因位下雨", "因为下雨", {"爲了": "爲", "為了": "為"}),
        ("吃棉包", "吃面包", {"麪條": "麪", "麵條和表面": "麵"}),
        ("去抬北", "去台北", {"台中": "台", "臺中": "臺", HONG_KONG: "台"}),
        ("公步結果", "公布结果", {"宣布": "布", "宣佈，布料，布袋": "佈"}),
        ("唱完歌候回家", "唱完歌后回家", {"": "後"}),
        ("皇候來了", "皇后来了", {"": "后"}),
    ],
)  # fmt: skip
def test_each_form_follows_the_document(wrong, mended, forms):
    assert {rest: replacement(wrong, mended, rest) for rest in forms} == forms


@pytest.mark.parametrize(
    ("right", "simplified"),
    [
        ("藉這件事", "借这件事"),
        ("賸餘的錢", "剩余的钱"),
        ("妳來了", "你来了"),
        ("穿著名牌", "穿着名牌"),
        ("記帳", "记账"),
    ],
)
def test_what_conversion_leaves_is_no_error(right, simplified):
    assert replacement(right, simplified) is None


def test_text_that_conversion_could_misread_draws_nothing():
    learner = Checker("learner")
    for text in ("他是我的乾爹。", "他看著我。", "你在做甚麼？", "我們要注意衞生。"):
        assert learner.check(text) == []


def test_hong_kongs_forms_are_not_taken_for_japanese():
    for text in ("他看着書", "屋邨的問題", "他感到羞耻，因為他遲到了。"):
        first, _ = extract(f"{text}\n\n{EITHER}", "plaintext").sentences
        assert (first.text, first.traditional) == (text, True)


@pytest.mark.parametrize(("name", "forms"), [("taiwan", "裡著"), ("hongkong", "裏着")])
def test_edited_text_is_known_for_what_it_is(data, name, forms):
    with lzma.open(data / f"traditional/{name}.txt.xz", "rt", encoding="utf-8") as file:
        lines = file.read().splitlines()[::20]
    assert all(sentence.traditional for sentence in extract("\n\n".join(lines), "plaintext").sentences)
    assert "".join(map(Forms(lines).of, "裡着")) == forms


def test_correct_knows_the_script_of_the_whole_file(cli, project):
    lines = [ALIKE, "他在房間理看書。", *[""] * 600, HONG_KONG, *[""] * 70_000, ALIKE]
    (project / "a.txt").write_text("\n".join(lines), "utf-8")
    for status, out, _ in (cli("correct", "a.txt"), cli("correct", stdin="\n".join(lines))):
        assert (status, out.split()) == (0, ["他站在我的後面。", "他在房間裏看書。", HONG_KONG, "他站在我的後面。"])


def test_the_server_follows_a_change_of_forms(start):
    client = start()
    for rest, form in [(TAIWAN, "裡"), (HONG_KONG, "裏")]:
        client.open(URI, "他坐在那理看書。" + rest)
        (found,) = client.diagnostics(URI)
        assert f"“那{form}”" in found["message"]
        assert edits(actions(client, found["range"])[f"Change to “那{form}”"]) == [(found["range"], form)]
