"""Baselines, `--min-confidence` and `--fail-on`."""

import json
import random

import pytest
from conftest import ROOT, write

A, B, C = "我以经到了。", "我们因该早点回家。", "他们在公圆散步。"
FILE, STORED = ".cgec-ls/baseline.jsonl", (ROOT / "tests/stored/v2/baseline.jsonl").read_bytes()
GUIDE = f"{B}\n\n{A}\n\n{A}\n"


@pytest.fixture
def found(command):
    def found(*arguments, **more):
        status, out, error = command("check", "--format", "json", *arguments, **more)
        assert status == bool(json.loads(out)), error
        return [(finding["path"], finding["line"]) for finding in json.loads(out)]

    return found


@pytest.fixture
def record(command, project):
    def record(files):
        write(project, files)
        status, out, error = command("check", "--write-baseline", FILE, ".")
        assert (status, out) == (0, ""), error

    return record


def test_the_stored_format_is_written_and_read_from_any_folder(record, found, command, project, monkeypatch):
    record({"docs/指南.md": GUIDE})
    assert (project / FILE).read_bytes() == STORED
    write(project, {FILE: b"\xef\xbb\xbf" + STORED.replace(b"\n", b"\r\n")})
    assert command("check", "--baseline", FILE, "docs") == (
        0,
        "",
        "Files checked: 1, findings: 0, in the baseline: 3\n",
    )
    monkeypatch.chdir(project / "docs")
    assert found("--baseline", f"../{FILE}", "--message-language", "zh", project / "docs/指南.md") == []


def test_findings_stay_hidden_wherever_their_text_moves_and_one_more_is_reported(record, found, project):
    record({"0.md": GUIDE, "1.md": f"{C}\n\n{A}"})
    for seed in range(12):
        chance, is_copied = random.Random(seed), seed % 2
        texts = [
            A,
            A,
            f"- {A}",
            "我们**因该**早\n点回家。",
            f"> {C}",
            "天气很好。",
            *chance.sample([A, B, C], is_copied),
        ]
        chance.shuffle(texts)
        for path in project.glob("*.md"):
            path.unlink()
        places = [f"{chance.randrange(4)}.md" for _ in texts]
        write(project, {n: "\n\n".join(t for t, at in zip(texts, places, strict=True) if at == n) for n in places})
        assert len(found("--baseline", FILE, ".")) == is_copied


def test_the_new_copy_is_the_one_reported_even_when_it_is_checked_alone(record, found, project):
    record({"a.md": f"{B}\n\n{C}"})
    write(project, {"a.md": f"我们因该早点去机场。\n\n{B}", "copy.md": B, "moved.md": C})
    assert found("--baseline", FILE, ".") == [("a.md", 1), ("copy.md", 1)]
    assert found("--baseline", FILE, "copy.md", "moved.md") == [("copy.md", 1)]
    assert found("--baseline", FILE, "-", stdin=f"{B}\n{B}\n{A}") == [("-", 2), ("-", 3)]


def test_an_edit_further_off_or_another_underline_does_not_bring_a_finding_back(found, project):
    entry = {"path": "a.md", "before": "我们", "original": "因该", "after": "早点回家。", "later": "field"}
    write(project, {"b": f'{{"cgec-ls-baseline": 1}}\n\n{json.dumps(entry)}', "a.md": "我们因该早点回家，天快黑了。"})
    assert found("a.md") and not found("--baseline", "b", "a.md")


def test_writing_again_drops_what_is_gone_and_keeps_what_was_not_checked(record, command, project):
    record({"a.md": A, "b.md": B, "gone.md": C, "broken.md": C, "\udcff\n.md": C})
    (project / "gone.md").unlink()
    write(project, {"a.md": "我已经到了。", "broken.md": b"\0"})
    status, _, error = command("check", "--write-baseline", FILE, "a.md", "broken.md")
    assert status == 2 and error.endswith("recorded: 3\n")
    paths = [json.loads(line)["path"] for line in (project / FILE).read_text("utf-8").splitlines()[1:]]
    assert paths == ["../b.md", "../broken.md", "../\udcff\n.md"]


def test_a_baseline_is_not_checked_and_drops_what_is_excluded(command, project):
    write(project, {"a.md": A, "b.md": B})
    for count in (2, 2, 1):
        write(project, {"cgec-ls.toml": 'exclude = ["b.md"]' * (count == 1)})
        assert command("check", "--write-baseline", "old.txt", ".")[2].endswith(f"recorded: {count}\n")
    assert command("check", "--baseline", "old.txt", ".")[0] == 0


def test_what_is_hidden_is_not_fixed(record, command, project):
    record({"a.md": A, "old.md": C})
    write(project, {"a.md": f"{A}\n\n{B}\n\n{C}", "old.md": ""})
    diff = command("check", "--baseline", FILE, "--diff", "a.md")[1]
    assert [line for line in diff.splitlines()[2:] if line[0] == "+"] == ["+我们应该早点回家。"]
    assert command("check", "--baseline", FILE, "--fix", "-", stdin=A + B)[:2] == (0, f"{A}我们应该早点回家。")
    assert command("check", "--baseline", FILE, "--fix", "a.md")[2].endswith(
        "findings: 0, fixed: 1, in the baseline: 2\n"
    )
    assert (project / "a.md").read_text("utf-8") == f"{A}\n\n我们应该早点回家。\n\n{C}"


def test_a_baseline_takes_what_fix_leaves_however_confident(command, project):
    write(project, {"a.md": f"# {A}\n\n{B}"})
    assert command("check", "--fix", "--write-baseline", FILE, "a.md")[2].endswith("fixed: 1, recorded: 1\n")
    assert command("check", "--min-confidence", "1", "--write-baseline", FILE, "a.md")[2].endswith("recorded: 1\n")


@pytest.mark.parametrize("name", ["text", "json", "sarif", "github", "html"])
def test_every_format_leaves_out_what_is_hidden(record, command, project, name):
    record({"a.md": A})
    write(project, {"a.md": f"{A}\n\n{B}"})
    out = command("check", "--baseline", FILE, "--format", name, "a.md")[1]
    assert "“应该”" in out and "“已经”" not in out


@pytest.mark.parametrize(
    ("stored", "cause"),
    [
        ("# 我的文章", "is not a baseline"),
        ('{"cgec-ls-baseline": 2}', "from a later release"),
        ('{"cgec-ls-baseline": 1}\n<<<<<<< HEAD', "line 2 must be"),
        ('{"cgec-ls-baseline": 1}\n{"path": 1, "before": "", "original": "", "after": ""}', "line 2 must be"),
    ],
)
def test_another_file_is_neither_read_as_a_baseline_nor_replaced(command, project, stored, cause):
    write(project, {"b.md": stored, "a.md": A})
    for option in ("--baseline", "--write-baseline"):
        status, out, error = command("check", option, "b.md", "a.md")
        assert (status, out) == (2, "") and cause in error and (project / "b.md").read_text("utf-8") == stored


def test_min_confidence_hides_and_does_not_fix_the_less_likely(command, found):
    text, learner = (ROOT / "tests/pages/essay-learner.txt").read_text("utf-8") + B, ("--profile", "learner", "-")
    findings = json.loads(command("check", "--format", "json", *learner, stdin=text)[1])
    least = sorted(finding["confidence"] for finding in findings)[len(findings) // 2]
    kept = [("-", finding["line"]) for finding in findings if finding["confidence"] >= least]
    assert found("--min-confidence", least, *learner, stdin=text) == kept and len(kept) < len(findings)
    fixed = command("check", "--min-confidence", "1", "--fix", "-", stdin=B)[1]
    assert (fixed != B) == (findings[-1]["confidence"] == 1)


def test_fail_on_sets_the_status_and_hides_nothing(command, project):
    levels = ["error", "warning", "information", "hint"]
    for severity in levels:
        write(project, {"cgec-ls.toml": f'severity = "{severity}"'})
        results = [command("check", "--fail-on", level, "-", stdin=A)[:2] for level in ("never", *levels)]
        assert [status for status, _ in results] == [int(n > levels.index(severity)) for n in range(5)]
        assert all(f"{severity}: " in out for _, out in results)
    assert command("check", "--fail-on", "never", "missing.md")[0] == 2


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--format docx", "needs --output"),
        ("--output out", "--format docx or html"),
        ("--output out --format docx --fix", "only makes copies"),
        ("--write-baseline b --changed-since HEAD", "whole files"),
        ("--write-baseline b", "not standard input"),
        ("--changed-since HEAD", "not standard input"),
        ("--changed-since=", "is empty"),
        ("--baseline b --write-baseline b", "not allowed with"),
        ("--baseline b", "make one with --write-baseline"),
        ("--min-confidence 90", "from 0 to 1"),
        ("--min-confidence nan", "from 0 to 1"),
    ],
)
def test_options_that_make_no_sense_are_refused(command, project, options, cause):
    status, _, error = command("check", *options.split(), "-", stdin=A)
    assert status == 2 and cause in error and not list(project.iterdir())
