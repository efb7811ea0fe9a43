"""The workspace's findings follow its files, and the stored ones."""

import shutil
from urllib.parse import quote

import pytest
from conftest import eventually, patched, write
from editing import execute, sent, told

from cgec_ls.server.open_file import path_of

WRONG, RIGHT, PARK = "我以经到了。", "我已经到了。", "他们在公圆散步。"
EAGER = "from cgec_ls.server import saved_files as s; s.LEAST_REST, s.REST = 0.05, 0"
ONLY_WHEN_PROMPTED = "from cgec_ls.server import saved_files as s; s.LEAST_REST = 1000"
WATCHES = {"workspace": {"didChangeWatchedFiles": {"dynamicRegistration": True}}}


def shown(client, project):
    """As an editor would list them: the number of findings in each file that has any."""
    last = {path_of(p["uri"]): len(p["diagnostics"]) for p in sent(client, "textDocument/publishDiagnostics")}
    return {path.relative_to(project).as_posix(): count for path, count in last.items() if count}


@pytest.mark.parametrize("watches", [True, False])
def test_findings_follow_every_kind_of_change(start, project, home, watches):
    write(project, {"a.md": WRONG, "docs/b.txt": WRONG + PARK, "c.md": RIGHT})
    client = start(
        patched(ONLY_WHEN_PROMPTED if watches else EAGER, "--stdio"), capabilities=WATCHES if watches else {}
    )
    assert [len(file["diagnostics"]) for file in execute(client, "workspaceFindings")] == [1, 0, 2]
    assert shown(client, project) == {"a.md": 1, "docs/b.txt": 2}
    assert ("'**/*'" in str(sent(client, "client/registerCapability"))) == watches
    for change, expected in [
        (lambda: write(project, {"a.md": RIGHT}), {"docs/b.txt": 2}),
        (lambda: (project / "docs").rename(project / "文档"), {"文档/b.txt": 2}),
        (lambda: write(project, {"new/d.md": PARK}), {"文档/b.txt": 2, "new/d.md": 1}),
        (lambda: execute(client, "addWord", "公圆", "workspace", ""), {"文档/b.txt": 1}),
        (lambda: shutil.rmtree(project / ".cgec-ls"), {"文档/b.txt": 2, "new/d.md": 1}),
        (lambda: write(home, {"dictionary.txt": "以经"}), {"文档/b.txt": 1, "new/d.md": 1}),
        (
            lambda: write(project, {".cgec-ls/terms.txt": "已经 -> 业已"}),
            {"a.md": 1, "c.md": 1, "文档/b.txt": 1, "new/d.md": 1},
        ),
        (lambda: write(project, {".cgec-ls/terms.txt": ""}), {"文档/b.txt": 1, "new/d.md": 1}),
        (lambda: write(project, {".gitignore": "new/"}), {"文档/b.txt": 1}),
        (lambda: write(project, {".gitignore": "", "cgec-ls.toml": 'exclude = ["*.txt"]'}), {"new/d.md": 1}),
        (lambda: (project / "new/d.md").unlink(), {}),
    ]:
        change()
        if watches:
            client.notify("workspace/didChangeWatchedFiles", changes=[])
        eventually(lambda expected=expected: shown(client, project) == expected)
    assert not sent(client, "window/showMessage")


def test_an_open_file_has_its_own_findings_until_it_is_closed(start, project):
    write(project, {"a@1.md": WRONG, "b.md": WRONG})
    client, uri = start(patched(EAGER, "--stdio")), "file://" + quote(str(project / "a@1.md"), safe="/@")
    execute(client, "workspaceFindings")
    client.open(uri, WRONG * 3)
    client.diagnostics(uri)
    write(project, {"a@1.md": WRONG * 2, "b.md": RIGHT})
    eventually(lambda: shown(client, project) == {"a@1.md": 3})
    client.close(uri)
    eventually(lambda: shown(client, project) == {"a@1.md": 2})

    cell = (project / "a@1.md").as_uri().replace("file://", "vscode-notebook-cell://ssh-remote%2Bhost") + "#W0"
    client.open(cell, RIGHT)
    client.diagnostics(cell)
    assert sent(client, "textDocument/publishDiagnostics")[-2] == {
        "uri": (project / "a@1.md").as_uri(),
        "diagnostics": [],
    }
    client.close(cell)
    client.request("no/such")
    assert [len(p["diagnostics"]) for p in sent(client, "textDocument/publishDiagnostics")[-2:]] == [2, 0]

    execute(client, "clearWorkspaceFindings")
    client.open(uri, RIGHT)
    client.close(uri)
    client.request("no/such")
    assert shown(client, project) == {}


def test_a_new_word_runs_no_model_and_reads_only_the_files_with_findings(start, project):
    probe = """
import sys
from cgec_ls.analysis import Analysis
from cgec_ls.server import saved_files
read, run = saved_files.read_source, Analysis.run
saved_files.read_source = lambda path: (sys.stderr.write(path.name + "\\n"), read(path))[1]
Analysis.run = lambda *arguments: (sys.stderr.write("run\\n"), run(*arguments))[1]
"""
    write(project, {"a.md": RIGHT, "b.md": WRONG, "c.md": RIGHT})
    client = start(patched(probe, "--stdio"))
    execute(client, "workspaceFindings")
    before = client.log()
    execute(client, "addWord", "以经", "user", "")
    eventually(lambda: not shown(client, project))
    execute(client, "workspaceFindings")
    assert client.log().removeprefix(before) == "b.md\n"


def test_a_file_that_cannot_be_read_is_named_as_text_and_the_rest_are_checked(start, project):
    write(project, {"[a](command:b).txt": b"\0", "c.txt": WRONG})
    client = start()
    execute(client, "workspaceFindings")
    assert "[a] (command:b).txt is not checked" in told(client)
    assert shown(client, project) == {"c.txt": 1}
