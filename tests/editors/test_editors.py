"""The lines of docs/editors.md, in the real editors: a diagnostic, a quick fix, and a word added."""

import json
import subprocess

import pytest
from conftest import ROOT, documented, eventually, write

pytestmark = pytest.mark.slow
TEXT, FIXED = "我们因该出发了。\n𠮷😀他们在公圆散步。\n", "我们应该出发了。\n𠮷😀他们在公圆散步。\n"
ACTIONS = ["Change to “应该”", "Add “公圆” to your dictionary"]


@pytest.fixture
def configure(tmp_path, monkeypatch):
    for name in ("HOME", "XDG_CONFIG_HOME", "XDG_STATE_HOME", "XDG_CACHE_HOME", "XDG_DATA_HOME"):
        monkeypatch.setenv(name, str(tmp_path))
    monkeypatch.setenv("ACTIONS", json.dumps(ACTIONS))

    def configure(name, language):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(documented("docs/editors.md", language), "utf-8")
        return tmp_path / name

    return configure


def draft(project, suffix):
    (project / ".git").mkdir()
    (path := project / f"草稿 一{suffix}").write_text(TEXT, "utf-8")
    return path


def outcome(path, home):
    return path.read_text("utf-8"), (home / "dictionary.txt").read_text("utf-8")


def test_neovim(configure, project, home):
    init, path = configure("nvim/init.lua", "lua"), draft(project, ".md")
    subprocess.run(["nvim", "--headless", "-u", init, path, "-l", ROOT / "tests/editors/neovim.lua"], check=True)
    assert outcome(path, home) == (FIXED, "公圆\n")


def test_neovim_undoes_an_ignore(configure, project, home):
    write(home, {"ignored.jsonl": '{"before": "我们", "original": "因", "after": "该出发"}\n'})
    init, path = configure("nvim/init.lua", "lua"), draft(project, ".md")
    subprocess.run(["nvim", "--headless", "-u", init, path, "-l", ROOT / "tests/editors/unignore.lua"], check=True)
    assert (home / "ignored.jsonl").read_bytes() == b""


def test_emacs(configure, project, home):
    init, path = configure("init.el", "elisp"), draft(project, ".txt")
    subprocess.run(["emacs", "--batch", "-l", init, path, "-l", ROOT / "tests/editors/emacs.el"], check=True)
    assert outcome(path, home) == (FIXED, "公圆\n")


def test_helix(configure, project, home):
    import pexpect
    import pyte

    configure("helix/languages.toml", "toml")
    path, screen = draft(project, ".md"), pyte.Screen(120, 30)
    editor, terminal = pexpect.spawn("hx", [str(path)], cwd=project, dimensions=(30, 120)), pyte.ByteStream(screen)

    def shown():
        while editor.expect([pexpect.TIMEOUT, b"(?s).+"], timeout=0.1):
            terminal.feed(editor.after)
        return "".join(screen.buffer[y][x].data for y in range(screen.lines) for x in range(screen.columns))

    try:
        for left, title, downs in zip((2, 1), ACTIONS, (0, 1), strict=True):
            eventually(lambda left=left: f"● {left}" in shown())
            editor.send("gg]d a")
            eventually(lambda title=title: title in shown())
            editor.send("\x0e" * downs + "\r")
        eventually(lambda: "●" not in shown())
        editor.send(":wq\r")
        editor.expect(pexpect.EOF)
    finally:
        editor.close(force=True)
    assert outcome(path, home) == (FIXED, "公圆\n")
