import json
import subprocess
import sys

import docx
import pytest

WRONG, RIGHT = "我们因该出发了。", "我们应该出发了。"
TRADITIONAL = "今天天氣很好。\r\n這批貨已被發往臺北，我以經通知他了。\r\n"
ENCODINGS = {"utf-8": "", "utf-8 ": "\ufeff", "utf-16-le": "\ufeff", "utf-16-be": "\ufeff", "gb18030": "", "big5": ""}


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text if isinstance(text, bytes) else text.encode())


def test_text_output_marks_the_span_at_its_display_width(cli):
    status, out, _ = cli("check", "-", stdin="OK\t\x1b，" + WRONG)
    assert status == 1
    assert out.splitlines() == [
        "-:1:8: warning: Same-sound slip: change “因该” to “应该”. [same-sound]",
        "    1 | OK  ，我们因该出发了。",
        "      |           ^^",
    ]
    assert cli("check", "-", stdin=RIGHT) == (0, "", "")


def test_every_encoding_gives_the_same_findings_and_is_kept_by_fix(cli, project):
    write(project, {f"{name}.txt": (mark + TRADITIONAL).encode(name) for name, mark in ENCODINGS.items()})
    (project / "big5.txt").chmod(0o750)
    findings = json.loads(cli("check", "--format", "json", ".")[1])
    assert len(findings) == len(ENCODINGS)
    assert {
        (f["start"], f["end"], f["line"], f["column"], f["original"], f["replacement"], f["type"]) for f in findings
    } == {(20, 21, 2, 12, "以", "已", "S")}
    assert cli("check", "--fix", ".")[0] == 0
    for name, mark in ENCODINGS.items():
        assert (project / f"{name}.txt").read_bytes() == (mark + TRADITIONAL.replace("以", "已")).encode(name)
    assert sys.platform == "win32" or (project / "big5.txt").stat().st_mode & 0o777 == 0o750


def test_folders_are_walked_as_git_would_and_bad_files_are_named(cli, project):
    names = ["a.md", "sub/b.tex", "build/c.md", "sub/d.gen.md", "sub/keep.gen.md", "drafts/e.md", "f.json"]
    write(project, dict.fromkeys(names, WRONG))
    write(project, {".gitignore": "\ufeffbuild/\r\n*.gen.md\r\n", "sub/.gitignore": "!keep.gen.md"})
    write(project, {"cgec-ls.toml": 'exclude = ["drafts"]', "binary.txt": bytes(range(256)), "fake.docx": "no"})
    status, out, error = cli("check", "--format", "json", ".", "missing.md", "a.md")
    assert [f["path"].replace("\\", "/") for f in json.loads(out)] == ["a.md", "sub/b.tex", "sub/keep.gen.md"]
    assert status == 2
    assert (
        "binary.txt: it is binary" in error
        and "missing.md: No such file" in error
        and "fake.docx: it is not a Word" in error
    )


def test_diff_previews_what_fix_does(cli, project):
    write(project, {"a.md": f"# 标题\n\n{WRONG}", "data.json": f'["{WRONG}"]'})
    (project / "link.md").symlink_to("a.md")
    status, out, _ = cli("check", "--diff", "a.md", "data.json")
    assert status == 1 and f"-{WRONG}\n" in out and f"+{RIGHT}\n" in out and "data.json" not in out
    assert (project / "a.md").read_text("utf-8").endswith(WRONG)
    assert "data.json is not fixed: give its --language" in cli("check", "--fix", "link.md", "data.json")[2]
    assert (project / "a.md").read_text("utf-8").endswith(RIGHT) and (project / "link.md").is_symlink()
    assert cli("check", "--fix", "-", stdin=WRONG)[:2] == (0, RIGHT)


def test_fix_applies_only_sure_fixes(cli):
    text = "我学习中文在大学三年了。他是我最好朋友之一。我昨天不去学校，因为我有病了。\n" + WRONG
    findings = json.loads(cli("check", "--profile", "learner", "--format", "json", "-", stdin=text)[1])
    assert {f["sure"] for f in findings} == {True, False}
    expected = text
    for f in reversed(findings):
        expected = expected[: f["start"]] + f["replacement"] + expected[f["end"] :] if f["sure"] else expected
    assert cli("check", "--profile", "learner", "--fix", "-", stdin=text)[1] == expected


def test_formats_for_tools_and_teachers_keep_text_as_text(cli, project):
    write(project, {"a,b%&.txt": f"<script>alert(1)</script>\n😀{WRONG}"})
    (result,) = json.loads(cli("check", "--format", "sarif", ".")[1])["runs"][0]["results"]
    assert result["locations"][0]["physicalLocation"] == {
        "artifactLocation": {"uri": "a%2Cb%25%26.txt"},
        "region": {"startLine": 2, "startColumn": 4, "endLine": 2, "endColumn": 5},
    }
    assert cli("check", "--format", "github", ".")[1].startswith("::warning file=a%2Cb%25&.txt,line=2,endLine=2,col=4,")
    page = cli("check", "--format", "html", ".")[1]
    assert "<del>因</del><ins>应</ins>" in page and "<script" not in page and "a,b%&amp;.txt" in page
    assert "<th>Total</th><td>0</td><td>0</td><td>1</td><td>0</td><td>1</td>" in page


def test_word_essays_are_read_and_never_written(cli, project):
    essay = docx.Document()
    essay.add_heading("我的周末")
    essay.add_paragraph("我们").add_run("因").bold = True
    essay.paragraphs[-1].add_run("该出发了。")
    essay.add_table(1, 1).cell(0, 0).text = "他们在公圆散步。"
    essay.save(project / "作文.docx")
    saved = (project / "作文.docx").read_bytes()
    _, out, error = cli("check", "--fix", "--format", "json", ".")
    assert [(f["line"], f["original"]) for f in json.loads(out)] == [(2, "因"), (3, "圆")]
    assert "only read" in error and (project / "作文.docx").read_bytes() == saved


@pytest.mark.parametrize("options", [[], ["--profile", "learner"], ["--chain", "nmt,se,nmt,se,sc"]])
def test_correct_gives_a_line_for_each_line(cli, options):
    text = "我以经到了。\r\n\nHello\f\u2028world \n他以经走了。"
    assert cli("correct", *options, stdin=f"\ufeff{text}")[:2] == (0, text.replace("以", "已").replace("\r", "") + "\n")


def test_correct_answers_each_line_as_it_comes():
    with subprocess.Popen(
        [sys.executable, "-m", "cgec_ls", "correct"], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as process:
        process.stdin.write(f"{WRONG}\n".encode())
        process.stdin.flush()
        assert process.stdout.readline().decode() == f"{RIGHT}\n"


def test_diagnose_reads_both_forms(cli):
    status, out, _ = cli("diagnose", stdin="(sid=1)\t我以经到了。\n2\t今天天气很好。\n")
    assert (status, out) == (0, "1, 2, 3, S\n2, correct\n")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["correct", "--chain", "se,gpt"], "`chain`: must be"),
        (["check", "--language", "klingon", "-"], "unknown language"),
        (["check", "--models", "nowhere", "-"], "manifest.json is missing"),
        (["diagnose"], "line 1 is neither"),
        (["annotate"], "line 1 has no tab"),
        ([], "give a command"),
    ],
)
def test_bad_input_gets_a_clear_error(cli, arguments, cause):
    status, _, error = cli(*arguments, stdin=WRONG)
    assert status == 2 and cause in error and "Traceback" not in error


def test_doctor_reports_versions_checksums_and_settings(cli, project, model_copy):
    write(project, {"cgec-ls.toml": 'profile = "learner"'})
    status, out, _ = cli("doctor")
    assert status == 0 and "ctranslate2 4." in out and 'profile = "learner"' in out and "我已经到了。" in out
    (model_copy / "gate.safetensors").write_bytes(b"")
    status, out, _ = cli("doctor", "--models", model_copy)
    assert status == 2 and out.count("DAMAGED") == 1
