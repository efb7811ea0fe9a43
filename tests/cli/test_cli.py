import json
import re
import subprocess
import sys

import docx
import pytest
from conftest import ROOT, write

from cgec_ls.cli.parser import FORMATS

WRONG, RIGHT = "我们因该早点回家。", "我们应该早点回家。"
TRADITIONAL = "今天天氣很好。\r\n這批貨已被發往臺北，我以經通知他了。\r\n"
ENCODINGS = {"utf-8": "", "utf-8 ": "\ufeff", "utf-16-le": "\ufeff", "utf-16-be": "\ufeff", "gb18030": "", "big5": ""}


def test_text_output_marks_the_span_at_its_display_width(command):
    status, out, _ = command("check", "-", stdin="OK\t\x1b，" + WRONG)
    assert status == 1
    assert out.splitlines() == [
        "-:1:8: warning: Same-sound slip: change “因该” to “应该”. [same-sound]",
        "    1 | OK  ，我们因该早点回家。",
        "      |           ^^",
    ]
    assert command("check", "-", stdin=RIGHT) == (0, "", "Files checked: 1, findings: 0\n")


def test_every_encoding_gives_the_same_findings_and_is_kept_by_fix(command, project):
    write(project, {f"{name}.txt": (mark + TRADITIONAL).encode(name) for name, mark in ENCODINGS.items()})
    (project / "big5.txt").chmod(0o750)
    findings = json.loads(command("check", "--format", "json", ".")[1])
    assert len(findings) == len(ENCODINGS)
    assert {
        (f["start"], f["end"], f["line"], f["column"], f["original"], f["replacement"], f["type"]) for f in findings
    } == {(20, 21, 2, 12, "以", "已", "S")}
    assert command("check", "--fix", ".")[0] == 0
    for name, mark in ENCODINGS.items():
        assert (project / f"{name}.txt").read_bytes() == (mark + TRADITIONAL.replace("以", "已")).encode(name)
    assert sys.platform == "win32" or (project / "big5.txt").stat().st_mode & 0o777 == 0o750


def test_folders_are_walked_as_git_would_and_bad_files_are_named(command, project):
    names = ["a.md", "sub/b.tex", "build/c.md", "sub/d.gen.md", "sub/keep.gen.md", "drafts/e.md", "f.json"]
    write(project, dict.fromkeys(names, WRONG))
    write(project, {".gitignore": "\ufeffbuild/\r\n*.gen.md\r\n", "sub/.gitignore": "!keep.gen.md"})
    write(project, {"cgec-ls.toml": 'exclude = ["drafts"]', "binary.txt": bytes(range(256)), "fake.docx": "no"})
    status, out, error = command("check", "--format", "json", ".", "missing.md", "a.md")
    assert [f["path"].replace("\\", "/") for f in json.loads(out)] == ["a.md", "sub/b.tex", "sub/keep.gen.md"]
    assert status == 2
    assert (
        "binary.txt: it is binary" in error
        and "missing.md: No such file" in error
        and "fake.docx: it is not a Word" in error
    )


def test_diff_previews_what_fix_does(command, project):
    write(project, {"a.md": f"# 标题\n\n{WRONG}", "data.json": f'["{WRONG}"]'})
    (project / "link.md").symlink_to("a.md")
    status, out, _ = command("check", "--diff", "a.md", "data.json")
    assert status == 1 and f"-{WRONG}\n" in out and f"+{RIGHT}\n" in out and "data.json" not in out
    assert (project / "a.md").read_text("utf-8").endswith(WRONG)
    assert "data.json is not fixed: give its --language" in command("check", "--fix", "link.md", "data.json")[2]
    assert (project / "a.md").read_text("utf-8").endswith(RIGHT) and (project / "link.md").is_symlink()
    assert command("check", "--fix", "-", stdin=WRONG)[:2] == (0, RIGHT)


def test_fix_applies_only_sure_fixes(command):
    text = "我学习中文在大学三年了。他是我最好朋友之一。我昨天不去学校，因为我有病了。\n" + WRONG
    findings = json.loads(command("check", "--profile", "learner", "--format", "json", "-", stdin=text)[1])
    assert {f["sure"] for f in findings} == {True, False}
    expected = text
    for f in reversed(findings):
        expected = expected[: f["start"]] + f["replacement"] + expected[f["end"] :] if f["sure"] else expected
    assert command("check", "--profile", "learner", "--fix", "-", stdin=text)[1] == expected


def test_formats_for_tools_and_teachers_keep_text_as_text(command, project):
    write(project, {"a,b%&.txt": f"<script>alert(1)</script>\n😀{WRONG}"})
    (result,) = json.loads(command("check", "--format", "sarif", ".")[1])["runs"][0]["results"]
    assert result["locations"][0]["physicalLocation"] == {
        "artifactLocation": {"uri": "a%2Cb%25%26.txt"},
        "region": {"startLine": 2, "startColumn": 4, "endLine": 2, "endColumn": 5},
    }
    assert command("check", "--format", "github", ".")[1].startswith(
        "::warning file=a%2Cb%25&.txt,line=2,endLine=2,col=4,"
    )
    page = command("check", "--format", "html", ".")[1]
    assert "<del>因</del><ins>应</ins>" in page and "<script" not in page and "a,b%&amp;.txt" in page
    assert "<th>Total</th><td>0</td><td>0</td><td>1</td><td>0</td><td>1</td>" in page


def test_word_essays_are_read_and_never_written(command, project):
    essay = docx.Document()
    essay.add_heading("我的周末")
    essay.add_paragraph("我们").add_run("因").bold = True
    essay.paragraphs[-1].add_run("该出发了。")
    essay.add_table(1, 1).cell(0, 0).text = "他们在公圆散步。"
    essay.save(project / "作文.docx")
    saved = (project / "作文.docx").read_bytes()
    _, out, error = command("check", "--fix", "--format", "json", ".")
    assert [(f["line"], f["original"]) for f in json.loads(out)] == [(2, "因"), (3, "圆")]
    assert "only read" in error and (project / "作文.docx").read_bytes() == saved


@pytest.mark.parametrize("options", [[], ["--profile", "learner"], ["--chain", "nmt,se,nmt,se,sc"]])
def test_correct_gives_a_line_for_each_line(command, options):
    text = "我以经到了。\r\n\nHello\f\u2028world \n他以经走了。"
    assert command("correct", *options, stdin=f"\ufeff{text}")[:2] == (
        0,
        text.replace("以", "已").replace("\r", "") + "\n",
    )


def test_correct_answers_each_line_as_it_comes():
    with subprocess.Popen(
        [sys.executable, "-m", "cgec_ls", "correct"], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as process:
        process.stdin.write(f"{WRONG}\n".encode())
        process.stdin.flush()
        assert process.stdout.readline().decode() == f"{RIGHT}\n"


def test_diagnose_reads_both_forms(command):
    status, out, _ = command("diagnose", stdin="(sid=1)\t我以经到了。\n2\t今天天气很好。\n")
    assert (status, out) == (0, "1, 2, 3, S\n2, correct\n")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["correct", "--chain", "se,gpt"], "`chain`: must be"),
        (["check", "--language", "klingon", "-"], "unknown language"),
        (["check", "--models", "nowhere", "-"], "manifest.json is missing"),
        (["check", "--encoding", "base64", "-"], "unknown encoding"),
        (["check", "essay.wps"], "save it as .docx"),
        (["diagnose"], "line 1 is neither"),
        (["annotate"], "line 1 has no tab"),
        ([], "give a command"),
    ],
)
def test_bad_input_gets_a_clear_error(command, arguments, cause):
    status, _, error = command(*arguments, stdin=WRONG)
    assert status == 2 and cause in error and "Traceback" not in error


def test_doctor_reports_versions_checksums_and_settings(command, project, model_copy):
    write(project, {"cgec-ls.toml": 'profile = "learner"'})
    status, out, _ = command("doctor")
    assert status == 0 and "ctranslate2 4." in out and 'profile = "learner"' in out and "我已经到了。" in out
    (model_copy / "gate.safetensors").write_bytes(b"")
    status, out, _ = command("doctor", "--models", model_copy)
    assert status == 2 and out.count("DAMAGED") == 1


def test_check_ends_with_what_it_checked_and_what_it_passed_over(command, project):
    names = "a.md b.csv c.CSV d.bib e.doc f.wps Makefile build/g.md h.log drafts/i.md node_modules/j.md ~$k.docx"
    write(project, dict.fromkeys(names.split(), RIGHT) | {"l.docx": "no", "LICENSE.txt": "© José".encode("latin-1")})
    write(project, {".gitignore": "build\n*.log\n.gitignore", "cgec-ls.toml": 'exclude = ["drafts", "*.toml"]'})
    (project / "m.md").symlink_to("a.md")
    for options in ([], ["--diff"], *(["--format", name] for name in FORMATS if name != "docx")):
        assert command("check", *options, ".", "d.bib")[2].splitlines()[-10:] == [
            "Passed over, to be saved as .docx first: 1 .doc, 1 .wps",
            "Passed over, of no known language: 2 .csv, 1 with no suffix",
            "Passed over, not in an encoding for Chinese (see --encoding): 1 .txt",
            "Passed over, excluded by the settings: 1 .md, 1 .toml",
            "Passed over, ignored by git: 1 .log, 1 build/, 1 with no suffix",
            "Passed over, installed libraries: 1 node_modules/",
            "Passed over, links and special files: 1 .md",
            "Passed over, Word's lock files: 1 .docx",
            "Not checked, for the errors above: 1 .docx",
            "Files checked: 2, findings: 0",
        ]


@pytest.mark.parametrize("names", ["", "a.csv", "a.bib b.doc c.wps"])
def test_a_folder_with_nothing_to_check_fails(command, project, names):
    write(project, dict.fromkeys(names.split(), WRONG))
    status, _, error = command("check", ".")
    assert status == 2 and "no file was checked" in error and error.endswith("Files checked: 0, findings: 0\n")


def test_the_hook_takes_whatever_names_a_commit_holds(command, project):
    hook = (ROOT / ".pre-commit-hooks.yaml").read_text()
    entry = re.search("entry: cgec-ls (.*)", hook)[1].split()
    foreign = {
        "LICENSE.txt": "© 2020 José Müller, déjà".encode("latin-1"),
        "ru.md": "Это свободная программа".encode("cp1251"),
    }
    foreign |= {"ja.txt": "これは日本語の文章です。".encode("shift_jis"), "quotes.txt": "It’s “free”".encode("cp1252")}
    dashed = ["-a.md", "-h.md", "--fix.md", "--models=x.md"]
    write(project, foreign | dict.fromkeys([*dashed, "draft.md"], WRONG) | {"cgec-ls.toml": 'exclude = ["draft.md"]'})
    for name in (*foreign, "draft.md"):
        status, _, error = command(*entry, name)
        assert status == 0 and "Passed over" in error
    status, out, _ = command(*entry, "--format", "json", *dashed, *foreign)
    assert status == 1 and [f["path"] for f in json.loads(out)] == dashed
    assert command(*entry, "--fix", *dashed, *foreign)[0] == 0
    assert {(project / name).read_text("utf-8") for name in dashed} == {RIGHT}


def test_sarif_has_no_dots_in_its_uris_and_declares_each_encoding(command, project, monkeypatch):
    write(project, {"in/gbk.txt": WRONG.encode("gbk"), "in/big5.txt": TRADITIONAL.encode("big5"), "out.txt": WRONG})
    write(project, {"deep/er/c.txt": "", "deep/b.txt": f"\ufeff{WRONG}".encode("utf-16-be")})
    (project / "in/link").symlink_to("../deep/er")
    monkeypatch.chdir(project / "in")
    paths = project / "in/../in/gbk.txt", "../in/big5.txt", "../out.txt", "link/../b.txt"
    (run,) = json.loads(command("check", "--format", "sarif", *paths)[1])["runs"]
    assert [(a["location"]["uri"], a["encoding"]) for a in run["artifacts"]] == [
        ((project / "in/gbk.txt").as_uri(), "GB18030"),
        ("big5.txt", "Big5-HKSCS"),
        ((project / "out.txt").as_uri(), "UTF-8"),
        ((project / "deep/b.txt").as_uri(), "UTF-16BE"),
    ]
    places = [result["locations"][0]["physicalLocation"]["artifactLocation"] for result in run["results"]]
    assert places == [artifact["location"] for artifact in run["artifacts"]]


@pytest.mark.parametrize("is_file", [False, True])
def test_correct_gives_the_lines_before_an_overlong_one(command, project, is_file):
    write(project, {"a.txt": (text := f"{WRONG}\n" * 3 + "a" * 10_000_001 + f"\n{WRONG}\n")})
    status, out, error = command("correct", "a.txt") if is_file else command("correct", stdin=text)
    assert (status, out) == (2, f"{RIGHT}\n" * 3) and "line 4 has more than" in error


def test_correct_gives_the_lines_before_one_in_another_encoding(command):
    status, out, error = command("correct", stdin=f"{WRONG}\n".encode() + WRONG.encode("gbk") + b"\n")
    assert (status, out) == (2, f"{RIGHT}\n") and "--encoding" in error
    for name in ("gbk", "utf-16"):
        assert command("correct", "--encoding", name, stdin=f"{WRONG}\n".encode(name))[:2] == (0, f"{RIGHT}\n")


@pytest.mark.parametrize("manifest", ["[[1, 2]]", '{"tagger": 1}', "[" * 100_000], ids=["list", "number", "deep"])
def test_a_wrong_manifest_is_named(command, project, manifest):
    write(project, {"mine/manifest.json": manifest})
    for arguments in (["check", "-"], ["doctor"]):
        status, out, error = command(*arguments, "--models", "mine", stdin=WRONG)
        assert status == 2 and "Reinstall" in out + error and "internal" not in error
