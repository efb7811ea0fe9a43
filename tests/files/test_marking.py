"""Marks at random places in Word documents: rejecting them restores every character and its formatting."""

import io
import random
from zipfile import ZipFile

import docx
import pytest
from lxml import etree
from test_word import CASES, W, field, fill, odd_names, online, p, package, r, strict

from cgec_ls.errors import CheckError
from cgec_ls.files.marking import AUTHOR, Mark, marked
from cgec_ls.files.new_word import new_document
from cgec_ls.files.package import local_name, namespace, zipped
from cgec_ls.files.word import text_of_word
from cgec_ls.text.edits import Edit, apply_edits

TYPES = {"[Content_Types].xml": '<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types"/>'}
BOLD = '<w:r><w:rPr><w:b/><w:rPrChange w:id="1" w:author="甲"><w:rPr/></w:rPrChange></w:rPr><w:t>粗体字</w:t><w:tab/><w:t>又一段</w:t></w:r>'
EARLIER = p(
    '<w:bookmarkStart w:id="0"/>',
    BOLD,
    f'<w:ins w:id="2" w:author="甲">{r("先前加的")}{r("两段字")}</w:ins>',
    '<w:del w:id="3" w:author="甲"><w:r><w:delText>删了</w:delText></w:r></w:del>',
    '<w:bookmarkEnd w:id="0"/>',
    f'<w:moveTo w:id="4" w:author="甲">{r("移来的字")}</w:moveTo>',
    field("REF a", "域的结果"),
    '<w:r><w:t>正文</w:t><w:footnoteReference w:id="7"/><w:t>接着写</w:t></w:r>',
)
STORIES = dict(footnotes=f'<w:footnote w:id="7">{p("脚注的字")}</w:footnote>', header=p("页眉的字"))


def parts_of(data):
    with ZipFile(io.BytesIO(data)) as archive:
        return {name.replace("\\", "/"): archive.read(name) for name in archive.namelist()}


def attribute(element, name):
    return element.get(namespace(element) + name)


def outline(element):
    """Without identifiers, which a copy must renew."""
    return element.tag, [(key, value) for key, value in element.items() if not key.endswith("}id")]


def as_rejected(xml):
    """Each character or other leaf, with its formatting and all that holds it."""
    leaves = []
    for leaf in etree.fromstring(xml).iter():
        chain = [leaf, *leaf.iterancestors()]
        names, ours = {*map(local_name, chain)}, [e for e in chain if attribute(e, "author") == AUTHOR]
        if (
            (len(leaf) and local_name(leaf) != "p")
            or "rPr" in names
            or local_name(leaf).startswith(("comment", "r"))
            or "ins" in map(local_name, ours)
        ):
            continue
        holders = [outline(e) for e in chain[1:] if e not in ours]
        style = [outline(e) for rpr in chain[min(1, len(chain) - 1)].iterchildren("{*}rPr") for e in rpr.iter()]
        leaves += ((shown, style, holders) for shown in leaf.text or [leaf.tag])
    return leaves


def random_marks(chance, text):
    marks, at = [], 0
    while (at := at + chance.randrange(3)) < len(text):
        end = min(at + chance.randint(1, 4), len(text))
        if "\n" not in text[at:end]:
            edits = (
                Edit(at, end, ""),
                Edit(at, end, "改" * (end - at)),
                Edit(at, end, "<&>"),
                Edit(at, at, "前"),
                Edit(end, end, "后"),
            )
            marks.append(Mark(at, end, [f"第{len(marks)}条", "</w:t>\x00"], chance.choice([None, *edits])))
            at = end + 1
        at += "\n" in text[at:end]
    return marks


def assert_marks_well(file, chance, *, all_editable=True):
    before, text = parts_of(file.getvalue()), text_of_word(file)
    after = parts_of(data := marked(file, text, marks := random_marks(chance, text)))
    if all_editable:
        assert text_of_word(io.BytesIO(data)) == apply_edits(text, filter(None, (mark.edit for mark in marks)))
    for name, xml in before.items():
        if not name.endswith((".rels", "Types].xml")) and xml != after[name]:
            assert as_rejected(after[name]) == as_rejected(xml), name
    elements = [e for name, xml in after.items() if name.endswith(".xml") for e in etree.fromstring(xml).iter()]
    identifiers = {name: [] for name in ("comment", "commentRangeStart", "commentRangeEnd", "commentReference")}
    revisions = [attribute(e, "id") for e in elements if attribute(e, "author")]
    for element in (e for e in elements if local_name(e) in identifiers):
        identifiers[local_name(element)].append(attribute(element, "id"))
        if local_name(element) != "comment":
            *inner, root = map(local_name, element.iterancestors())
            assert root == "document" and not {"txbxContent", "ruby", "ins", "del", "moveTo"}.intersection(
                inner[1:] if local_name(element) == "commentReference" else inner
            )
    assert len(revisions) == len(set(revisions))
    assert len(identifiers["comment"]) == len(marks) and len({*map(frozenset, identifiers.values())}) == 1
    assert not any(local_name(e) == "ins" and local_name(e.getparent()) in ("ins", "moveTo") for e in elements)
    assert not any(
        local_name(e) == "t"
        and attribute(e.getparent().getparent(), "author") == AUTHOR
        and local_name(e.getparent().getparent()) == "del"
        for e in elements
    )
    return data


@pytest.mark.parametrize("dialect", [dict, strict, online, odd_names])
def test_earlier_revisions_notes_and_headers_survive(dialect):
    for seed in range(15):
        assert_marks_well(zipped(dialect(package(EARLIER, **STORIES) | TYPES)), random.Random(seed))


def test_generated_documents_are_marked_and_python_docx_finds_each_comment():
    for seed in range(5):
        chance, document, saved = random.Random(seed), docx.Document(), io.BytesIO()
        for story in (document, document.sections[0].footer):
            fill(chance, story)
        document.save(saved)
        comments = docx.Document(io.BytesIO(assert_marks_well(saved, chance))).comments
        assert [comment.text for comment in comments] == [f"第{n}条\n</w:t>\ufffd" for n in range(len(comments))]


@pytest.mark.parametrize("case", CASES)
def test_what_cannot_be_edited_gets_a_comment_alone(case):
    for seed in range(8):
        file, all_editable = (
            zipped(package(CASES[case][0]) | TYPES),
            "\ufffc" not in CASES[case][1] and "ruby" not in case,
        )
        assert_marks_well(file, random.Random(seed), all_editable=all_editable)
    if "ruby" in case:
        assert text_of_word(io.BytesIO(marked(file, "汉字", [Mark(0, 1, ["注"], Edit(0, 1, "汗"))]))) == "汉字"


def test_a_replacement_keeps_the_formatting_of_each_character():
    data = marked(zipped(package(p("细", BOLD)) | TYPES), "细粗体字\t又一段", [Mark(0, 2, ["注"], Edit(0, 2, "甲乙"))])
    (addition,) = etree.fromstring(parts_of(data)["word/document.xml"]).iter(f"{{{W}}}ins")
    assert [[local_name(e) for e in run.iterdescendants()] for run in addition] == [["t"], ["rPr", "b", "t"]]


def test_any_text_becomes_a_document_that_reads_the_same():
    for seed in range(30):
        chance = random.Random(seed)
        text = "".join(chance.choices(["我们", " ", "\t", "\n", "<w:p>&amp;", "😀", "\u2028", "\x85"], k=12))
        file = new_document(text)
        assert text_of_word(file) == text
        assert_marks_well(file, chance)


def test_a_document_that_changed_or_has_too_many_marks_is_refused():
    with pytest.raises(CheckError, match="changed while"):
        marked(new_document("甲"), "乙", [])
    with pytest.raises(CheckError, match="32,767 comments"):
        marked(new_document("甲"), "甲", [Mark(0, 1, ["注"])] * 32_768)
