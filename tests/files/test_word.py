"""Word documents as several programs write them, held against python-docx."""

import io
import random
import re
from zipfile import ZIP_DEFLATED, ZipFile

import docx
import pytest
from docx.enum.text import WD_BREAK
from docx.oxml import parse_xml
from docx.table import Table

from cgec_ls.errors import CheckError
from cgec_ls.files.word import read_word

W = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
RELATIONS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
PREFIXES = f'xmlns:w="{W}" xmlns:mc="urn:mc" xmlns:m="urn:m" xmlns:wp="urn:wp" xmlns:v="urn:v"'
WORDS = ["我们", "今天", "到了。", "Word 2016", " ", "<&>", "😀", "，", "\t", "\n"]


def r(text):
    return f"<w:r><w:t>{text}</w:t></w:r>"


def p(*parts, mark=""):
    properties = f'<w:pPr><w:tabs><w:tab w:pos="1"/></w:tabs><w:rPr>{mark}</w:rPr></w:pPr>'
    return f"<w:p>{properties}{''.join(part if part.startswith('<') else r(part) for part in parts)}</w:p>"


def field(instruction, result=None):
    begin, separate, end = (f'<w:r><w:fldChar w:fldCharType="{kind}"/></w:r>' for kind in ("begin", "separate", "end"))
    inside = instruction if instruction.startswith("<") else f"<w:r><w:instrText>{instruction}</w:instrText></w:r>"
    return begin + inside + (separate + r(result) if result else "") + end


def relations(**targets):
    links = "".join(f'<Relationship Type="{RELATIONS}/{kind}" Target="{name}"/>' for kind, name in targets.items())
    return f"<Relationships>{links}</Relationships>"


def package(body, **stories):
    return {
        "_rels/.rels": relations(officeDocument="word/document.xml"),
        "word/document.xml": f"<w:document {PREFIXES}><w:body>{body}</w:body></w:document>",
        "word/_rels/document.xml.rels": relations(**{kind: f"{kind}.xml" for kind in stories}),
    } | {f"word/{kind}.xml": f"<w:{kind} {PREFIXES}>{xml}</w:{kind}>" for kind, xml in stories.items()}


@pytest.fixture
def read(project):
    def read(parts):
        with ZipFile(project / "a.docx", "w", ZIP_DEFLATED) as archive:
            for name, xml in parts.items():
                archive.writestr(name, xml)
        return read_word(project / "a.docx")

    return read


def fill(chance, container, depth=0):
    for _ in range(chance.randint(1, 4)):
        if depth < 2 and chance.random() < 0.25:
            table = container.add_table(1, 2, *[914400] * container.__class__.__name__.endswith(("Header", "Footer")))
            for cell in table.rows[0].cells:
                fill(chance, cell, depth + 1)
        paragraph = container.add_paragraph()
        for word in chance.choices(WORDS, k=chance.randrange(6)):
            (run := paragraph.add_run(word)).bold = chance.random() < 0.3
            if chance.random() < 0.1:
                run.add_break(WD_BREAK.PAGE)
            if chance.random() < 0.2:
                paragraph._p.append(parse_xml(f'<w:hyperlink xmlns:w="{W}">{r("链接")}</w:hyperlink>'))


def lines(container):
    for block in container.iter_inner_content():
        if isinstance(block, Table):
            yield from (line for row in block.rows for cell in row.cells for line in lines(cell))
        else:
            yield block.text


def strict(parts):
    old, new = (
        r"http://schemas.openxmlformats.org/(wordprocessingml|officeDocument)/2006/",
        r"http://purl.oclc.org/ooxml/\1/",
    )
    return {name: re.sub(old, new, xml) for name, xml in parts.items()}


def online(parts):
    """Word Online names the main part document2.xml, and gives its path from the root."""
    moved = {name.replace("document.xml", "document2.xml"): xml for name, xml in parts.items()}
    return moved | {"_rels/.rels": parts["_rels/.rels"].replace("word/document.xml", "/word/document2.xml")}


def odd_names(parts):
    return {name.replace("word/", "Word\\"): xml for name, xml in parts.items()}


def test_generated_documents_read_as_python_docx_reads_them(read):
    for seed in range(12):
        chance, document, saved = random.Random(seed), docx.Document(), io.BytesIO()
        stories = document, document.sections[0].header, document.sections[0].footer
        for story in stories:
            fill(chance, story)
        document.save(saved)
        with ZipFile(saved) as archive:
            wanted = (name for name in archive.namelist() if re.search("document|header|footer|rels", name))
            parts = {name: archive.read(name).decode() for name in wanted}
        for dialect in (dict, strict, online, odd_names):
            assert read(dialect(parts)) == "\n".join(line for story in stories for line in lines(story))


BOX = f"<w:txbxContent>{p('框')}</w:txbxContent>"
CASES = {
    "ruby": (p(f"<w:r><w:ruby><w:rt>{r('hàn')}</w:rt><w:rubyBase>{r('汉')}</w:rubyBase></w:ruby></w:r>", "字"), "汉字"),
    "ruby of WPS": (p(field(r'EQ \* jc0 \* "Font:宋体" \o \ad(\s \up 9(hàn),汉)'), "字"), "汉字"),
    "tracked": (p("甲", f"<w:del>{r('删')}</w:del><w:ins>{r('乙')}</w:ins><w:moveFrom>{r('移')}</w:moveFrom>"), "甲乙"),
    "deleted in inserted": (p("甲", f"<w:ins><w:del>{r('删')}</w:del></w:ins>"), "甲"),
    "deleted mark": (p("我以", mark="<w:del/>") + p("经", mark="<w:moveFrom/>") + p("到了", mark="<w:ins/>") + p("乙"), "我以经到了\n乙"),
    "deleted last mark": (p("甲", mark="<w:del/>") + f"<w:tbl><w:tr><w:tc>{p('乙', mark='<w:del/>')}</w:tc></w:tr></w:tbl>", "甲\n乙"),
    "deleted row": (f"<w:tbl><w:tr><w:trPr><w:del/></w:trPr><w:tc>{p('删')}</w:tc></w:tr></w:tbl>{p('甲')}", "甲"),
    "fields": (p("见", field("REF a", "图一"), field("XE 索引"), field(field("REF b", "条件"), "结果")), "见图一结果"),
    "controls": (f"<w:sdt><w:sdtContent>{p('甲', '<w:smartTag>' + r('乙') + '</w:smartTag>')}</w:sdtContent></w:sdt>", "甲乙"),
    "objects": (p("当", "<m:oMath><m:r><m:t>x</m:t></m:r></m:oMath>", "按", "<w:r><w:drawing><wp:inline/></w:drawing></w:r>"), "当\ufffc按\ufffc"),
    "text box": (p("甲", f"<w:r><mc:AlternateContent><mc:Choice><wp:anchor>{BOX}</wp:anchor></mc:Choice><mc:Fallback>{BOX}</mc:Fallback></mc:AlternateContent></w:r>", "乙"), "甲乙\n框"),
    "inline text box": (p(f"<w:r><wp:inline>{BOX}</wp:inline></w:r>"), "\ufffc\n框"),
}  # fmt: skip


@pytest.mark.parametrize("case", CASES)
def test_the_text_is_what_a_reader_sees(read, case):
    body, text = CASES[case]
    assert read(package(body)) == read(strict(package(body))) == text


def test_notes_headers_and_footers_follow_the_body(read):
    rule = f'<w:footnote w:type="separator">{p("<w:r><w:separator/></w:r>")}</w:footnote>'
    notes = dict(
        footnotes=f"{rule}<w:footnote>{p('脚注')}</w:footnote>", endnotes=f"<w:endnote>{p('尾注')}</w:endnote>"
    )
    body = p("正", '<w:r><w:footnoteReference w:id="1"/></w:r>', "文")
    assert read(package(body, footer=p("页脚"), header=p("页眉"), **notes)) == "正文\n脚注\n尾注\n页眉\n页脚"


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"word/document.xml": "<workbook/>"}, "not a Word document"),
        ({"_rels/.rels": "<Relationships/>"}, "not a Word document"),
        ({"word/_rels/document.xml.rels": relations(footnotes="lost.xml")}, "damaged"),
        ({"word/document.xml": '<!DOCTYPE a [<!ENTITY e "甲">]>' + package(p("&e;"))["word/document.xml"]}, "damaged"),
        (package("<w:altChunk/>"), "imported text"),
    ],
)
def test_what_cannot_be_read_is_never_taken_for_empty(read, change, cause):
    with pytest.raises(CheckError, match=cause):
        read(package(p("甲")) | change)


def test_damage_anywhere_gives_a_message_or_the_body(read, project):
    read(package(p("我以经到了。")))
    whole, outcomes = (project / "a.docx").read_bytes(), set()
    for at in range(len(whole)):
        (project / "a.docx").write_bytes(whole[:at] + bytes([whole[at] ^ 0x89]) + whole[at + 1 :])
        try:
            outcomes.add(read_word(project / "a.docx"))
        except CheckError:
            outcomes.add(None)
    assert outcomes == {"我以经到了。", None}
