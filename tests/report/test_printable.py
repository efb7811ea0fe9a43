"""Text from files, names and settings stays text in a terminal and in a workflow log."""

import json
import re

import pytest
from conftest import write

from cgec_ls.cli.parser import FORMATS

ODD = "\x1b[31m\x9b\u202e\n::error::z\r ::warning::y ##[error]x ##vso[task.complete]"
TEXT = f"{ODD}，我以经到了。\n\n ::error::a\n"
OBEYED = re.compile(r"[\x1b\x9b\u202e\r]|^\s*::(error|warning)::|##(vso)?\[", re.MULTILINE)
COMMANDS = [
    *(["check", "--format", name, "."] for name in FORMATS if name != "docx"), ["check", "--diff", "."], ["check", "--fix", "-"],
    ["check", f"{ODD}.lost"], ["check", f"--{ODD}", "."], ["check", "--language", ODD, "."], ["check", "--models", ODD, "."],
    ["check", "--format", "docx", "--output", ODD, "."], ["check", "--baseline", ODD, "."], ["check", "--changed-since", ODD, ODD],
    ["correct"], ["correct", ODD], ["annotate", "pairs"], ["diagnose", "pairs"], ["doctor", "--models", ODD],
]  # fmt: skip


@pytest.mark.parametrize("terminal", [True, False], ids=["terminal", "workflow"])
def test_no_command_passes_on_codes_or_commands(command, project, monkeypatch, terminal):
    if not terminal:
        monkeypatch.setattr("cgec_ls.cli.output.is_shown", lambda _: True)
    odd = json.dumps(ODD)
    write(project, dict.fromkeys([f"{ODD}.txt", "::error::b.txt", f"a.{ODD}", f"{ODD}/node_modules/a"], TEXT))
    write(project, {"cgec-ls.toml": f"{odd} = 1\nprofile = {odd}\nexclude = [{odd}]", f"{ODD}/cgec-ls.toml": "="})
    write(project, {"pairs": "##[error]\x1b我以经到了。\t##[error]\x1b我已经到了。\n"})
    for arguments in COMMANDS:
        _, out, error = command(*arguments, stdin=TEXT, terminal=terminal)
        assert "\\x1b" in out + error, arguments
        assert not OBEYED.search(out + "\n" + error), arguments


def test_a_pipe_is_a_log_only_in_a_workflow(cli, project, monkeypatch):
    write(project, {"pairs": "\x1b\t\x1b\n"})
    monkeypatch.delenv("GITHUB_ACTIONS", raising=False)
    assert "\x1b" in cli("annotate", "pairs")[1]
    monkeypatch.setenv("GITHUB_ACTIONS", "true")
    assert "\\x1b" in cli("annotate", "pairs")[1]


def test_a_program_gets_the_exact_text(command, project):
    write(project, {f"{ODD}.txt": TEXT})
    assert json.loads(command("check", "--format", "json", ".")[1])[0]["path"] == f"{ODD}.txt"
    assert command("check", "--fix", "-", stdin=TEXT)[1] == TEXT.replace("以", "已")
