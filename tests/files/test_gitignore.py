"""The files of a folder, held against git's own list."""

import os
import random
import subprocess

import pytest
from conftest import write

from cgec_ls.files.sources import walk

FOLDERS = ["", "docs/", "docs/sub/", "docs/sub/docs/", "草稿/", "b.md/"]
NAMES = ["a.md", "A1.txt", "z.md", "中.md", "a b.md", "#a.md", "!a.md", "[a].md"]
PARTS = [
    "*", "*", "**", "*.md", "*.txt", "docs", "docs", "sub", "草稿", "a.md", "b.md", "?.md", "???.md", "a*", "DOCS", "d**s",
    "[a-z].md", "[!a].md", "[^z]*", "[z-a].md", "[a", "[]a].md", "[[:upper:]]*", "[[:no:]]", "\\#a.md", "#a.md", "\\!a.md",
    "\\[a].md", "a\\ b.md", "a.md\\", "{a,z}.md", " a.md", "",
]  # fmt: skip


@pytest.fixture
def git(project, tmp_path, monkeypatch):
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", str(tmp_path / "gitconfig"))
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path))

    def run(*arguments, folder=project):
        return subprocess.run(["git", *arguments], cwd=folder, check=True, capture_output=True).stdout

    run("init")
    return run


def ours(folder):
    return {path.relative_to(folder).as_posix() for path in walk(folder, lambda error: pytest.fail(str(error)))}


def theirs(git, folder):
    names = os.fsdecode(git("ls-files", "-zco", "--exclude-standard", folder=folder)).split("\0")
    return {name for name in names if name.endswith((".md", ".txt"))}


def rules(chance):
    def line():
        path = "/".join(chance.choices(PARTS, k=chance.choice([1, 1, 1, 2, 3])))
        return (
            chance.choice(["", "", "!"]) + chance.choice(["", "", "/"]) + path + chance.choice(["", "", "", "/", "  "])
        )

    return chance.choice(["", "\ufeff"]) + chance.choice(["\n", "\r\n"]).join(
        line() for _ in range(chance.randrange(5))
    )


@pytest.mark.parametrize("ignore_case", ["false", "true"])
def test_generated_rules_give_the_files_that_git_lists(git, project, ignore_case):
    chance, sizes = random.Random(ignore_case), set()
    write(project, {folder + name: "" for folder in FOLDERS for name in NAMES})
    git("config", "core.ignorecase", ignore_case)
    git("add", "docs/sub/z.md", "草稿/中.md")
    for _ in range(100):
        places = [".gitignore", "docs/.gitignore", "docs/sub/.gitignore", ".git/info/exclude", "../git/ignore"]
        write(project, files := {place: rules(chance) for place in places})
        folder = project / chance.choice(FOLDERS[:3])
        listed = theirs(git, folder)
        assert ours(folder) == listed, files
        sizes.add(len(listed))
    assert len(sizes) > 10


def test_a_list_of_what_to_keep(git, project):
    write(project, {".gitignore": "*\n!*/\n!*.md\n", "docs/a.md": "", "docs/b.txt": ""})
    assert ours(project) == theirs(git, project) == {"docs/a.md"}


def test_a_linked_work_tree_and_a_nested_repository_have_their_own_rules(git, project):
    write(project, {".gitignore": "*.txt", ".git/info/exclude": "b.md", "kept.txt": "", "inner/c.txt": ""})
    git("add", "-f", ".gitignore", "kept.txt")
    git("-c", "user.name=a", "-c", "user.email=a@example.com", "commit", "-m", "a")
    git("worktree", "add", tree := project.with_name("tree"))
    git("init", "inner")
    write(tree, {"a.md": "", "b.md": "", "c.txt": ""})
    assert ours(tree) == theirs(git, tree) == {"a.md", "kept.txt"}
    assert ours(project) == {"kept.txt", "inner/c.txt"}


@pytest.mark.parametrize("setting", ["core.splitIndex", "index.sparse", "feature.manyFiles"])
def test_any_kind_of_index_is_no_error(git, project, setting):
    write(project, {".gitignore": "b.md", "a.md": "", "b.md": ""})
    git("config", setting, "true")
    git("add", ".")
    assert ours(project) == theirs(git, project) == {"a.md"}
