"""`--changed-since`, in repositories that git itself makes."""

import json
import os
import random
import re
import shutil
import subprocess

import docx
import pytest
from conftest import ROOT, documented, write

from cgec_ls.files.changes import changed_lines
from cgec_ls.lint.grammar.resident import Grammar

A, B, C, FINE = "我以经到了。", "我们因该早点回家。", "他们在公圆散步。", "今天天气很好。"


@pytest.fixture
def git(project, monkeypatch):
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", os.devnull)

    def git(*arguments, folder=project):
        options = "-c", "user.name=test", "-c", "user.email=test@example.com", "-c", "protocol.file.allow=always"
        return subprocess.run(
            ["git", *options, *arguments], cwd=folder, check=True, capture_output=True, text=True
        ).stdout

    git("init", "-b", "main")
    return git


@pytest.fixture
def commit(git, project):
    def commit(files, folder=project):
        write(folder, files)
        git("add", "-A", folder=folder)
        git("commit", "-m", "text", folder=folder)

    return commit


@pytest.fixture
def since(command):
    def since(ref, *arguments):
        status, out, error = command("check", "--format", "json", "--changed-since", ref, *(arguments or ["."]))
        assert status == bool(json.loads(out or "[]")), error
        return [(finding["path"], finding["line"]) for finding in json.loads(out)]

    return since


def test_only_changed_sentences_reach_the_models(commit, since, project, monkeypatch):
    commit({"a.txt": f"{A}\n{FINE}\n{C}\n", "b.txt": A, "binary.txt": b"\0", ".gitignore": "ignored.txt"})
    assert since("HEAD") == []
    write(project, {"a.txt": f"{A}\n{B}\n{C}\n", "untracked.txt": f"{FINE}\n{B}", "ignored.txt": C})
    read, verdicts = [], Grammar.verdicts
    monkeypatch.setattr(Grammar, "verdicts", lambda self, batch: read.extend(batch) or verdicts(self, batch))
    assert since("HEAD") == [("a.txt", 2), ("untracked.txt", 2)]
    assert {sentence for sentence, _ in read} == {B, FINE}


def test_a_run_with_no_changed_prose_loads_no_model(commit, command, project):
    commit({"a.md": A, "b.py": "a = 1"})
    write(project, {"b.py": "a = 2"})
    assert command("check", "--changed-since", "HEAD", "--models", "nowhere", ".") == (
        0,
        "",
        "Passed over, unchanged: 1 .md\nFiles checked: 1, findings: 0\n",
    )


def test_renames_line_ends_encodings_and_odd_names_change_no_line(commit, git, since, project, monkeypatch):
    names = ["-a.md", '文 "b"\t[*].md', "\udcff.md", "e\u0301.md"]
    commit(
        {f"docs/{name}": f"{FINE}\n\n{A}\n" for name in names}
        | {"old.md": f"{C}\n\n{FINE}\n\n{A}\n", "gbk.md": B.encode("gbk")}
    )
    git("gc")
    (project / "old.md").unlink()
    write(project, {f"docs/{name}": f"{FINE}\r\n\r\n{A}\r\n\r\n{B}" for name in names[:3]})
    write(project, {"docs/new.md": f"{C}\n\n{B}\n\n{FINE}\n\n{A}\n", "gbk.md": B, "docs/copy.md": B})
    (project / "link.md").symlink_to("docs/-a.md")
    monkeypatch.chdir(project / "docs")
    wanted = {*((name, 5) for name in names[:3]), ("new.md", 3), ("copy.md", 1), ("../link.md", 5)}
    assert set(since("HEAD", ".", "../gbk.md", "../link.md")) == wanted


def test_a_branch_is_compared_with_where_it_parted_by_any_name(commit, git, since, project, tmp_path):
    commit({"a.txt": f"{A}\n"})
    git("tag", "-a", "-m", "first", "v1")
    git("branch", "topic")
    commit({"a.txt": "我已经到了。\n"})
    git("checkout", "topic")
    commit({"a.txt": f"{A}\n{B}\n"})
    for ref in ("main", "v1", "HEAD~1", "HEAD^0~", "v1^{}", git("rev-parse", "--short", "main").strip() + "^"):
        assert since(ref) == [("a.txt", 2)]
    git("worktree", "add", "--detach", tmp_path / "tree", "topic")
    assert since("main", tmp_path / "tree") == [(str(tmp_path / "tree/a.txt"), 2)]


def test_the_recipe_works_on_a_shallow_merge_and_a_shallower_one_says_why_not(
    commit, git, command, project, tmp_path, monkeypatch
):
    commit({"a.txt": f"{A}\n"})
    command("check", "--write-baseline", ".cgec-ls/baseline.jsonl", ".")
    commit({})
    git("checkout", "-b", "topic")
    commit({"a.txt": f"{A}{FINE}\n{B}\n"})
    git("checkout", "main")
    commit({"b.txt": C})
    git("merge", "topic")
    recipe = documented("docs/ci.md", "yaml")
    words = re.search("run: cgec-ls (.*--changed-since.*)", recipe)[1].split()
    for depth in (1, int(re.search(r"fetch-depth: (\d+)", recipe)[1])):
        git("clone", f"--depth={depth}", project.as_uri(), tmp_path / str(depth))
        monkeypatch.chdir(tmp_path / str(depth))
        status, out, error = command(*words)
        if depth == 1:
            assert (status, out) == (2, "") and "shallow" in error
    assert status == 1 and re.findall(r"^::warning file=(.*?),line=(\d)", out, re.MULTILINE) == [("a.txt", "2")]


def test_a_shallow_clone_with_no_common_commit_is_compared_directly(commit, git, since, project, tmp_path, monkeypatch):
    commit({"a.txt": f"{A}\n"})
    git("checkout", "-b", "topic")
    commit({"a.txt": f"{A}\n{B}\n"})
    git("clone", "--depth=1", "--no-single-branch", project.as_uri(), tmp_path / "clone")
    monkeypatch.chdir(tmp_path / "clone")
    assert since("origin/main") == [("a.txt", 2)]


def test_a_submodule_is_compared_with_the_commit_that_it_was_at(commit, git, since, project, tmp_path):
    git("init", "-b", "other", tmp_path / "inner")
    commit({"a.txt": f"{A}\n"}, tmp_path / "inner")
    git("submodule", "add", tmp_path / "inner", "sub")
    commit({})
    commit({"a.txt": f"{A}\n{B}\n"}, project / "sub")
    assert since("main") == [("sub/a.txt", 2)]
    assert since("other", "sub") == []
    git("submodule", "add", tmp_path / "inner", "new")
    assert since("main") == [("new/a.txt", 1), ("sub/a.txt", 2)]


def test_a_word_document_is_compared_by_its_paragraphs(commit, since, project):
    (essay := docx.Document()).add_paragraph(A)
    essay.save(project / "a.docx")
    commit({})
    essay.add_paragraph(B)
    essay.save(project / "a.docx")
    assert since("HEAD") == [("a.docx", 2)]


def test_a_new_copy_is_not_hidden_by_the_baseline_and_only_it_is_fixed(commit, since, command, project):
    commit({"a.txt": f"{FINE}\n{A}\n{C}\n{B}\n"})
    command("check", "--write-baseline", "baseline", ".")
    write(project, {"a.txt": f"{A}\n{FINE}\n{A}\n{C}\n{B}{FINE}\n"})
    assert since("HEAD") == [("a.txt", 1), ("a.txt", 5)]
    assert since("HEAD", "--baseline", "baseline", ".") == [("a.txt", 1)]
    assert command("check", "--changed-since", "HEAD", "--baseline", "baseline", "--fix", ".")[0] == 0
    assert (project / "a.txt").read_text("utf-8") == f"我已经到了。\n{FINE}\n{A}\n{C}\n{B}{FINE}\n"


def test_nothing_to_compare_with_is_an_error(commit, command, tmp_path):
    commit({"a.txt": A})
    write(tmp_path, {"outside.txt": A})
    for ref, path, cause in [
        ("mian", ".", "no revision 'mian'"),
        ("HEAD:a.txt", ".", "no revision"),
        ("HEAD", tmp_path / "outside.txt", "not in a git repository"),
    ]:
        status, out, error = command("check", "--changed-since", ref, path)
        assert (status, out) == (2, "") and cause in error


def test_changed_lines_are_those_that_git_adds(git, commit, project):
    for seed in range(10):
        chance, old = random.Random(seed), [f"第{n}行" for n in range(30)]
        new = [
            line
            for n, kept in enumerate(old)
            for line in chance.choice([[kept], [kept], [], [f"改{n}"], [kept, f"加{n}"]])
        ]
        commit({f"{seed}.txt": "\n".join(old) + "\n"})
        write(project, {f"{seed}.txt": "\n".join(new) + "\n"})
        hunks = re.findall(r"^@@ \S+ \+(\d+),?(\d*)", git("diff", "-U0", "--minimal"), re.MULTILINE)
        assert changed_lines(old, new) == {int(first) - 1 + n for first, size in hunks for n in range(int(size or 1))}


@pytest.mark.slow
def test_actionlint_passes_the_recipe():
    program = shutil.which("actionlint") or ROOT / ".ci/tools/workflows/bin/actionlint"
    done = subprocess.run([program, "-"], input=documented("docs/ci.md", "yaml"), capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (0, "")
