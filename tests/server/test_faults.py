"""A clear message, the server goes on, and nothing stored is lost."""

import os
import sys

import pytest
from conftest import patched
from editing import execute, told

from benchmarks.client import SERVER, span

URI, WRONG = "untitled:one", "我以经到了。"
posix = pytest.mark.skipif(sys.platform == "win32", reason="uses POSIX limits and signals")
FULL_DISK = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000))"
KILLED = "import os; os.{} = lambda *_: os.kill(os.getpid(), 9)"


def add_word(client, word="新词"):
    client.send(
        {
            "id": "add",
            "method": "workspace/executeCommand",
            "params": {"command": "cgec-ls.addWord", "arguments": [word, "user", URI]},
        }
    )


def test_bad_messages_are_survived_and_never_logged(start):
    client = start()
    for body in (
        "秘密",
        "[]",
        "{}",
        '{"jsonrpc": "2.0", "method": "textDocument/didOpen", "params": {"text": "秘密"}}',
    ):
        client.send_bytes(body.encode())
    client.send_bytes(b"\xff\xfe\xfd")
    client.notify("$/cancelRequest", id=99)
    client.notify("textDocument/didChange", textDocument={"uri": "untitled:no", "version": 1}, contentChanges=[])
    assert client.request("textDocument/hover", position="秘密")["code"] == -32602
    assert client.request("no/such", x=1)["code"] == -32601
    assert client.request("workspace/executeCommand", command="cgec-ls.addWord", arguments=[])["code"] == -32602
    client.open(URI, "\ud800" + WRONG + "好\udc00好好。")
    assert client.diagnostics(URI)[0]["range"] == span(0, 2, 0, 3)
    logged = [m["params"]["message"] for m in client.received if m.get("method", "").startswith("window/")]
    assert logged and "秘密" not in client.log() + "".join(logged)


def test_a_cancelled_request_is_answered(start, project):
    (project / "a.txt").write_text(WRONG, "utf-8")
    client = start()
    client.send({"id": "x", "method": "workspace/executeCommand", "params": {"command": "cgec-ls.workspaceFindings"}})
    client.notify("$/cancelRequest", id="x")
    assert client.wait(lambda m: m.get("id") == "x")["error"]["code"] == -32800
    (file,) = client.request("workspace/executeCommand", command="cgec-ls.workspaceFindings")
    assert (file["uri"], len(file["diagnostics"])) == ((project / "a.txt").as_uri(), 1)


def test_an_exception_in_a_model_costs_one_sentence(start):
    fault = """
from cgec_ls.model.tagger.network import Tagger
real = Tagger.read
def read(self, texts):
    if "圆" in "".join(texts):
        raise RuntimeError(texts)
    return real(self, texts)
Tagger.read = read
"""
    client = start(patched(fault, "--stdio"))
    client.open(URI, "他们在公圆散步。" + WRONG)
    assert len(client.diagnostics(URI)) == 1
    assert "RuntimeError" in told(client) and "圆" not in told(client) + client.log()


@pytest.mark.parametrize("kept", [0.5, 0])
def test_a_damaged_model_is_named_and_can_be_mended(start, model_copy, kept):
    file = model_copy / "tagger/model.bin"
    whole = file.read_bytes()
    os.truncate(file, int(kept * len(whole)))
    client = start([*SERVER, "--models", str(model_copy)])
    client.open(URI, WRONG)
    assert client.diagnostics(URI) == []
    assert str(file) in told(client) and "Reinstall" in told(client)
    file.write_bytes(whole)
    client.notify("textDocument/didSave", textDocument={"uri": URI})
    assert client.diagnostics(URI, bool)


def test_a_library_that_fails_to_import_is_named(start, cli):
    fault = "import sys; sys.modules['ctranslate2'] = None"
    assert "ctranslate2" in told(start(patched(fault, "--stdio")))
    status, _, error = cli("check", "-", stdin=WRONG, before=fault)
    assert status == 2 and "ctranslate2" in error and "Traceback" not in error


def test_a_document_past_a_limit_is_refused_by_name(start, project):
    client, uri = start(), (project / "深.typ").as_uri()
    client.open(uri, "#a[" * 5000 + WRONG, "typst")
    assert "深.typ is not checked: its markup is nested" in told(client)
    client.change(uri, {"text": WRONG})
    assert client.diagnostics(uri)


def test_a_home_that_cannot_be_written(start, home, project):
    home.write_text("a file stands where the folder should be")
    client = start()
    add_word(client)
    assert "Nothing was added" in told(client)
    execute(client, "addWord", "新词", "workspace", URI)
    assert (project / ".cgec-ls/dictionary.txt").read_text("utf-8") == "新词\n"
    client.open(URI, WRONG)
    assert client.diagnostics(URI)


@posix
@pytest.mark.parametrize("fault", [FULL_DISK, KILLED.format("fsync"), KILLED.format("replace")])
def test_a_failed_write_leaves_the_old_file(start, cli, home, project, fault):
    home.mkdir()
    old = {home / "dictionary.txt": "".join(f"词语{n}\n" for n in range(500)), project / "a.txt": WRONG * 200}
    for path, text in old.items():
        path.write_text(text, "utf-8")
    status, _, error = cli("check", "--fix", "a.txt", before=fault)
    client = start(patched(fault, "--stdio"))
    add_word(client)
    if fault == FULL_DISK:
        assert status == 2 and "a.txt is not fixed: File too large" in error
        assert "Nothing was added" in told(client)
        assert [path.name for path in (*project.iterdir(), *home.iterdir())] == ["a.txt", "dictionary.txt"]
    else:
        assert status == client.process.wait(30) == -9
    assert {path: path.read_text("utf-8") for path in old} == old


def test_closing_a_file_frees_its_state(start):
    probe = """
import gc
from cgec_ls.server import commands
from cgec_ls.server.open_file import OpenFile
def held(ls):
    gc.collect()
    return sum(isinstance(o, OpenFile) for o in gc.get_objects()) + len(ls.protocol._request_futures)
commands.COMMANDS["held"] = held
"""
    client = start(patched(probe, "--stdio"))
    for number in range(100):
        client.open(uri := f"untitled:{number}", f"今天是第{number}天。")
        client.change(uri, {"range": span(0, 0), "text": "我想"})
        client.diagnostics(uri)
        client.close(uri)
    assert client.request("workspace/executeCommand", command="held") < 10
