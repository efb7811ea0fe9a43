"""`--format docx`, read back by python-docx and by LibreOffice."""

import json
import subprocess
from zipfile import ZipFile

import docx
import pytest
from conftest import ROOT, write
from docx.opc.constants import CONTENT_TYPE, RELATIONSHIP_TYPE
from docx.opc.packuri import PackURI
from docx.opc.part import Part
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from docx.shared import Cm

from cgec_ls import Checker
from cgec_ls.files.word import read_word
from cgec_ls.finding import fixed

ESSAY = (
    "我的学习\n\n老师说话说的很慢，我一个朋友也不有。\n他是我最好朋友之一。\n我的房间比他的房间很大。\n昨天我不去上课。\n"
    + "😀\t我们因该早点回家。\x0c\n他说：“我以经到了。”"
)
LEARNER = ("--profile", "learner")
MARK = ("check", *LEARNER, "--format", "docx", "--output", "out")


def rich_essay(path, *, revised=False):
    essay, w = docx.Document(), nsdecls("w")
    essay.add_heading("我的周末")
    essay.sections[0].header.paragraphs[0].text = "作业以经交给老师了。"
    first = essay.add_paragraph("我们")
    first.add_run("因该早").bold = True
    essay.add_comment(first.add_run("点回家。"), "写得好", author="老师")
    first._p.append(
        parse_xml(f'<w:r {w}><w:rPr><w:vertAlign w:val="superscript"/></w:rPr><w:footnoteReference w:id="1"/></w:r>')
    )
    note = f'<w:footnotes {w}><w:footnote w:id="1"><w:p><w:r><w:t>他以经走了。</w:t></w:r></w:p></w:footnote></w:footnotes>'
    notes = Part(PackURI("/word/footnotes.xml"), CONTENT_TYPE.WML_FOOTNOTES, note.encode(), essay.part.package)
    essay.part.relate_to(notes, RELATIONSHIP_TYPE.FOOTNOTES)
    essay.add_picture(str(ROOT / "docs/calibration.png"), width=Cm(4))
    essay.add_table(1, 2, "Table Grid").cell(0, 1).text = "他们在公圆散步。"
    essay.add_paragraph("".join(ESSAY.splitlines()[2:6]))
    if revised:
        earlier = f'<w:ins {w} w:id="90" w:author="老师"><w:r><w:t>我以经到家了。</w:t></w:r></w:ins>'
        essay.add_paragraph("天黑了。")._p.append(parse_xml(earlier))
    essay.save(path)


def corrected(text, language):
    """With each likely fix, except in the one quotation."""
    findings = Checker("learner").check(text, language)
    return fixed(text, (finding for finding in findings if finding.confidence >= 0.8 and "“" not in finding.sentence))


def parts_of(path):
    with ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def test_likely_fixes_are_tracked_and_every_finding_has_its_reason(command, project):
    rich_essay(essay := project / "作文.docx", revised=True)
    saved, findings = essay.read_bytes(), json.loads(command("check", *LEARNER, "--format", "json", ".")[1])
    status, out, _ = command(*MARK, "作文.docx")
    assert (status, out) == (1, f"作文.docx → out/作文.docx (findings: {len(findings)})\n")
    assert essay.read_bytes() == saved and {finding["confidence"] >= 0.8 for finding in findings} == {True, False}
    accepted = read_word(copy := project / "out/作文.docx")
    assert accepted == corrected(read_word(essay), "docx") and "我们应该早点回家" in accepted
    earlier, *comments = docx.Document(copy).comments
    assert (earlier.author, earlier.text) == ("老师", "写得好")
    assert [comment.paragraphs[0].text for comment in comments] == [finding["message"] for finding in findings]
    assert "Pinyin: 因该 yīn gāi → 应该 yīng gāi\nThe characters sound alike" in comments[0].text
    before, after = parts_of(essay), parts_of(copy)
    assert before.keys() == after.keys() and any("media" in name for name in before)
    assert {n for n in before if before[n] != after[n]} <= {
        f"word/{n}.xml" for n in ("document", "comments", "footnotes", "header1")
    }


@pytest.mark.parametrize(("name", "ending", "encoding"), [("a.txt", "\r\n", "gb18030"), ("a.md", "\r", "utf-8-sig")])
def test_a_text_becomes_a_new_document(command, project, name, ending, encoding):
    write(project, {name: ESSAY.replace("\n", ending).encode(encoding)})
    assert command(*MARK, name)[0] == 1
    wanted = corrected(ESSAY, "markdown" if name == "a.md" else "plaintext")
    assert read_word(project / "out/a.docx") == wanted.replace("\x0c", "\ufffd")
    assert "应该" in wanted and "“我以经到了。”" in wanted
    assert "以经" in list(docx.Document(project / "out/a.docx").comments)[-1].text


MACRO = """<script:module xmlns:script="http://openoffice.org/2000/script" script:name="Module1" script:language="StarBasic">
Sub Review(url, verb)
    Dim hidden(0) As New com.sun.star.beans.PropertyValue
    hidden(0).Name = "Hidden" : hidden(0).Value = True
    document = StarDesktop.loadComponentFromURL(url, "_blank", 0, hidden())
    dispatcher = createUnoService("com.sun.star.frame.DispatchHelper")
    dispatcher.executeDispatch(document.CurrentController.Frame, ".uno:" + verb + "AllTrackedChanges", "", 0, Array())
    Dim word(0) As New com.sun.star.beans.PropertyValue
    word(0).Name = "FilterName" : word(0).Value = "MS Word 2007 XML"
    document.storeToURL(url + "." + verb, word())
    document.close(True)
End Sub
Sub Main
    For Each url In Array({urls})
        Review(url, "Accept") : Review(url, "Reject")
    Next
End Sub
</script:module>"""


@pytest.mark.slow
def test_libreoffice_rejects_to_the_original_and_accepts_to_the_corrected(command, project, tmp_path):
    rich_essay(project / "rich.docx")
    rich_essay(project / "revised.docx", revised=True)
    write(project, {"plain.txt": (plain := ESSAY.replace("\x0c", ""))})
    assert command(*MARK, ".")[0] == 1
    rich, revised = read_word(project / "rich.docx"), read_word(project / "revised.docx")
    office = ["soffice", f"-env:UserInstallation={(tmp_path / 'office').as_uri()}", "--headless"]
    subprocess.run([*office, "--terminate_after_init"], check=True, timeout=120)
    urls = ", ".join(f'"{path.as_uri()}"' for path in project.glob("out/*.docx"))
    write(tmp_path, {"office/user/basic/Standard/Module1.xba": MACRO.format(urls=urls)})
    subprocess.run([*office, "macro:///Standard.Module1.Main"], check=True, timeout=120)
    for name, text in {"plain": plain, "rich": rich, "revised": revised}.items():
        accepted, rejected = (project / f"out/{name}.docx.{verb}" for verb in ("Accept", "Reject"))
        wanted = corrected(text, "plaintext" if name == "plain" else "docx")
        # LibreOffice puts a tab after the number of a footnote.
        assert read_word(accepted).replace("\n\t", "\n") == wanted != text
        assert read_word(rejected).replace("\n\t", "\n") == text.replace("我以经到家了。", "")
        assert b"<w:ins " not in parts_of(accepted)["word/document.xml"]
        assert len(docx.Document(accepted).comments) == len(docx.Document(project / f"out/{name}.docx").comments)
        assert len(docx.Document(accepted).inline_shapes) == len(docx.Document(accepted).tables) == (name != "plain")
