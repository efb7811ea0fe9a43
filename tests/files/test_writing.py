"""What `--fix` and `--diff` do to a file."""

import errno
import os
import random
import shutil
import subprocess
import sys

import docx
import pytest
from conftest import write

from cgec_ls.errors import CheckError
from cgec_ls.files.disk import write_atomically

WRONG, RIGHT = "我以经到了。", "我已经到了。"
linux = pytest.mark.skipif(sys.platform != "linux", reason="uses Linux's extended attributes")


def test_a_file_with_a_hard_link_is_refused(command, project):
    write(project, {"a.md": WRONG})
    (project / "b.md").hardlink_to(project / "a.md")
    status, _, error = command("check", "--fix", "a.md")
    assert status == 2 and "a.md is not fixed: it has another hard link" in error
    assert (project / "b.md").samefile(project / "a.md") and (project / "a.md").read_text("utf-8") == WRONG


@linux
def test_extended_attributes_are_kept_or_the_file_is_left(project, monkeypatch):
    (path := project / "a.md").write_bytes(b"old")
    try:
        os.setxattr(path, "user.xdg.tags", b"draft")
    except OSError:
        pytest.skip("this file system has no extended attributes")
    write_atomically(path, b"new")
    assert (path.read_bytes(), os.getxattr(path, "user.xdg.tags")) == (b"new", b"draft")

    def refuse(*_):
        raise OSError(errno.EPERM, "Operation not permitted")

    monkeypatch.setattr(os, "setxattr", refuse)
    with pytest.raises(CheckError, match=r"user\.xdg\.tags cannot be kept"):
        write_atomically(path, b"newer")
    assert [file.read_bytes() for file in project.iterdir()] == [b"new"]


@pytest.mark.parametrize("tool", ["patch -p0 --fuzz=0", "git apply -p0"])
def test_the_diff_applies_and_gives_what_fix_gives(command, project, tool):
    chance, files = random.Random(0), {}
    for number, name in enumerate(["a", "我的 作文", 'a"b', "a\nb", "a\\b", " a", "sub/a"] * 4):
        codec, end = chance.choice(["utf-8", "utf-8-sig", "gbk", "cp950"]), chance.choice(["\n", "\r\n", "\r"])
        wrong = WRONG.replace("经", "經") if codec == "cp950" else WRONG
        lines = [wrong, *chance.choices([wrong, "", "--- a", "::error::a", "Fine."], [3, 6, 1, 1, 6], k=number * 2)]
        files[f"{name}{number}.md"] = ((end * 2).join(lines) + chance.choice(["", end])).encode(codec)
    write(project, files)
    copy = shutil.copytree(project, project.with_name("copy"))
    patch = command("check", "--diff", ".")[1].encode(errors="surrogateescape")
    subprocess.run(tool.split(), input=patch, cwd=copy, check=True)
    assert command("check", "--fix", ".")[0] == 0
    for name, data in files.items():
        assert (copy / name).read_bytes() == (project / name).read_bytes() != data


def test_a_file_with_no_diff_has_a_reason_and_a_terminal_gets_utf8(command, project):
    essay = docx.Document()
    essay.add_paragraph(WRONG)
    essay.save(project / "a.docx")
    write(project, {"b.txt": WRONG.encode("utf-16"), "c.json": WRONG, "d.txt": WRONG.encode("gbk")})
    status, out, error = command("check", "--diff", "a.docx", "b.txt", "c.json")
    assert (status, out) == (1, "")
    assert "a.docx has no diff: Word" in error and "c.json has no diff: give its --language" in error
    assert "b.txt has no diff: patch cannot apply one to UTF-16" in error
    assert command("check", "--diff", "b.txt", "d.txt", terminal=True)[1].count(f"{RIGHT}\n") == 2


@pytest.mark.parametrize("name", ["cgec-ls.toml", ".cgec-ls/dictionary.txt"])
def test_nothing_is_fixed_while_the_users_exceptions_cannot_be_read(command, project, name):
    write(project, {"a.md": WRONG, name: 'exclude = ["a.md"]\n以经\n'.encode() + b"\xff"})
    status, _, error = command("check", "--fix", "a.md")
    assert status == 2 and f"a.md is not fixed: {project / name} cannot be read" in error
    assert (project / "a.md").read_text("utf-8") == WRONG
