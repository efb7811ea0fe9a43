"""The server against LSP 3.17, and against whatever else a client may send."""

import subprocess
import sys

import pytest
from editing import URI, actions, execute, sent

from benchmarks.client import Client, span

WRONG = "我以经到了。"
PARSE_ERROR, INVALID_REQUEST, NOT_FOUND, INVALID_PARAMS, INTERNAL = -32700, -32600, -32601, -32602, -32603
NOT_INITIALIZED, MODIFIED, FAILED = -32002, -32801, -32803
HOVER = {"textDocument": {"uri": URI}, "position": span(0, 1)["start"]}
JUNK = [None, True, -1, 2**40, 1.5, "", "\0", "~\0", "\ud800", "file://[", "file:///%00", "file:///" + "a" * 300 + "/b"]
JUNK += [[], [[]], [None], ["[z-a]", "\\"], {}, {"jsonrpc": "2.0", "id": 1}]


@pytest.fixture
def fresh():
    """A server that is still to be initialized."""
    yield (client := Client())
    client.stop()


def test_requests_out_of_turn_are_refused(fresh):
    fresh.open(URI, WRONG)
    fresh.notify("initialized")
    for method, params in [
        ("textDocument/hover", HOVER),
        ("textDocument/hover", {}),
        ("shutdown", {}),
        ("no/such", {}),
    ]:
        assert fresh.request(method, **params)["code"] == NOT_INITIALIZED
    for wrong in (
        {"capabilities": 1},
        {"rootUri": "file://["},
        {"rootPath": "//a"},
        {"locale": []},
        {"capabilities": {"general": {"positionEncodings": [[]]}}},
    ):
        assert fresh.request("initialize", **{"capabilities": {}} | wrong)["code"] == INVALID_PARAMS
    assert not any("method" in message for message in fresh.received)

    assert "capabilities" in fresh.initialize()
    assert execute(fresh, "fixedText", URI) is None
    assert fresh.request("initialize", capabilities={})["code"] == INVALID_REQUEST
    for method in ("$/cancelRequest", "exit", "textDocument/didOpen", "textDocument/definition"):
        assert fresh.request(method)["code"] == NOT_FOUND

    assert fresh.request("shutdown") is None
    for method, params in [("textDocument/hover", HOVER), ("shutdown", {}), ("initialize", {"capabilities": {}})]:
        assert fresh.request(method, **params)["code"] == INVALID_REQUEST
    fresh.notify("exit")
    assert fresh.process.wait(30) == 0


def test_exit_needs_no_initialize(fresh):
    fresh.send({"method": "exit"})
    assert fresh.process.wait(30) == 1


def test_values_from_a_later_protocol_are_passed_over(start):
    capabilities = {
        "general": {"positionEncodings": ["utf-7", "utf-8"]},
        "workspace": {"workspaceEdit": {"resourceOperations": ["copy"], "failureHandling": "retry"}},
        "textDocument": {
            "hover": {"contentFormat": ["html", "markdown"]},
            "publishDiagnostics": {"tagSupport": {"valueSet": [1, 99]}},
            "completion": {"completionItemKind": {"valueSet": [99]}, "insertTextMode": 9},
            "documentSymbol": {"symbolKind": {"valueSet": [255]}},
        },
    }
    client = start(capabilities=capabilities, trace="loud")
    client.open(URI, WRONG)
    (found,) = client.diagnostics(URI)
    assert found["range"] == span(0, 3, 0, 6)
    foreign = {"range": span(0, 3), "message": "", "severity": 9, "tags": [9]}
    assert "Change to “已经”" in actions(client, found["range"], diagnostics=[foreign], triggerKind=9)
    shown = client.request("textDocument/hover", textDocument={"uri": URI}, position=found["range"]["start"])
    assert shown["contents"]["kind"] == "markdown"


def test_settings_are_registered_for_and_can_be_taken_away(start):
    offered = {"configuration": True, "didChangeConfiguration": {"dynamicRegistration": True}}
    client = start(capabilities={"workspace": offered})

    def profile_after(answer, pushed=None):
        client.answers["workspace/configuration"], since = answer, len(client.received)
        client.notify("workspace/didChangeConfiguration", settings=pushed)
        client.wait(lambda m: m.get("method") == "workspace/configuration", since)
        client.request("no/such")
        return execute(client, "profile", URI)

    client.wait(lambda m: m.get("method") == "workspace/configuration")
    ((registered,),) = (params["registrations"] for params in sent(client, "client/registerCapability"))
    assert registered["method"] == "workspace/didChangeConfiguration"
    for nothing in ([None], None, [], 7):
        assert profile_after({"result": [{"profile": "learner"}]}) == "learner"
        assert profile_after({"result": nothing}) == "writer"
    assert profile_after({"result": [None]}, {"cgec-ls": {"profile": "learner"}}) == "learner"
    assert profile_after({"error": "no"}) == "learner"
    client.open(URI, WRONG)
    assert client.diagnostics(URI) and not sent(client, "window/showMessage") and not client.log()


def test_pushed_settings_can_be_taken_away(start):
    client = start()
    for nothing, profile in [
        ({"other": {}}, "learner"),
        (None, "learner"),
        ({"cgec-ls": None}, "writer"),
        ({}, "writer"),
    ]:
        client.notify("workspace/didChangeConfiguration", settings={"cgec-ls": {"profile": "learner"}})
        client.notify("workspace/didChangeConfiguration", settings=nothing)
        assert execute(client, "profile", URI) == profile
    assert not sent(client, "client/registerCapability")


def test_the_server_exits_when_the_editors_process_dies(start):
    with subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE) as editor:
        client = start(processId=editor.pid)
        assert execute(client, "profile", URI) == "writer"
        editor.kill()
        assert client.process.wait(30) == 1
    from_afar = start(processId=editor.pid)
    from_afar.open(URI, WRONG)
    assert from_afar.diagnostics(URI)


@pytest.mark.parametrize("can_edit", [True, False])
def test_a_client_without_code_action_literals_gets_commands(fresh, can_edit):
    capabilities = {"textDocument": {"codeAction": {}}, "workspace": {"applyEdit": can_edit}}
    assert fresh.initialize(capabilities=capabilities)["capabilities"]["codeActionProvider"] is True
    fresh.open(URI, WRONG)
    fresh.diagnostics(URI)
    offered = actions(fresh, span(0, 1))
    assert all(set(command) == {"title", "command", "arguments"} for command in offered.values())
    assert "Ignore this finding" in offered and ("Change to “已经”" in offered) == can_edit
    if can_edit:
        fix = {key: offered["Change to “已经”"][key] for key in ("command", "arguments")}
        assert fresh.request("workspace/executeCommand", **fix) is None
        fresh.change(URI, {"text": "我以经商为生。"})
        assert fresh.request("workspace/executeCommand", **fix)["code"] == MODIFIED
        (asked,) = sent(fresh, "workspace/applyEdit")
        assert asked["edit"] == {"changes": {URI: [{"range": span(0, 1, 0, 2), "newText": "已"}]}}


def spoilt(value):
    """Each copy of `value` that has one part replaced by junk, or left out."""
    yield from JUNK
    if isinstance(value, dict):
        for key, part in value.items():
            yield {other: value[other] for other in value if other != key}
            yield from (value | {key: junk} for junk in spoilt(part))
    elif isinstance(value, list):
        for at, part in enumerate(value):
            yield from ([*value[:at], junk, *value[at + 1 :]] for junk in spoilt(part))


def test_nothing_that_a_client_sends_is_an_internal_error(start, project):
    client, uri = start(options={"client": {"status": True}}), (project / "a.md").as_uri()
    named, where = {"uri": uri, "version": 1}, span(0, 1)
    settings = dict.fromkeys(["profile", "chain", "message_language", "pause", "threads", "device", "models"])
    settings |= {"severity": {"S": "error"}, "exclude": ["b"]}
    context = {"diagnostics": [{"range": where, "message": ""}], "only": ["quickfix"]}
    requests = [
        ("textDocument/hover", {"textDocument": named, "position": where["start"]}),
        ("textDocument/codeAction", {"textDocument": named, "range": where, "context": context}),
        *(
            ("workspace/executeCommand", {"command": f"cgec-ls.{name}", "arguments": arguments})
            for name, *arguments in [
                ("addWord", "新词", "user", uri),
                ("dictionaryPath", "workspace", uri),
                ("ignore", "甲", "乙", "丙"),
                ("unignore", "甲", "乙", "丙", uri),
                ("ignored", uri),
                ("projectProfile", uri),
                ("fixedText", uri),
                ("profile", uri),
                ("applyEdit", uri, 0, {"changes": {}}),
            ]
        ),
    ]
    notifications = [
        ("textDocument/didOpen", {"textDocument": named | {"languageId": "markdown", "text": WRONG}}),
        ("textDocument/didChange", {"textDocument": named, "contentChanges": [{"range": where, "text": ""}]}),
        ("textDocument/didSave", {"textDocument": named}),
        ("workspace/didChangeConfiguration", {"settings": {"cgec-ls": settings}}),
        ("workspace/didChangeWorkspaceFolders", {"event": {"added": [{"uri": "file:///no/such", "name": ""}], "removed": []}}),
        ("workspace/didChangeWatchedFiles", {"changes": [{"uri": uri, "type": 1}]}),
        ("$/cancelRequest", {"id": 1}),
        ("$/setTrace", {"value": "off"}),
        ("window/workDoneProgress/cancel", {"token": 1}),
        ("notebookDocument/didClose", {"notebookDocument": named, "cellTextDocuments": []}),
        ("textDocument/didClose", {"textDocument": named}),
    ]  # fmt: skip
    client.open(uri, WRONG)
    client.diagnostics(uri)
    for method, params in requests:
        for junk in spoilt(params):
            client.send({"id": (number := -len(client.received)), "method": method, "params": junk})
            client.wait(lambda m, number=number: m.get("id") == number, -number)
    for method, params in notifications:
        for junk in spoilt(params):
            client.send({"method": method, "params": junk})
            execute(client, "profile", uri)
            if method == "workspace/didChangeConfiguration":
                execute(client, "fixedText", uri)
    client.notify("workspace/didChangeConfiguration", settings={})
    client.open(URI, WRONG)
    assert client.settled(URI)
    assert [m for m in client.received if "internal" in str(m).lower()] == []
    assert INTERNAL not in {m["error"]["code"] for m in client.received if "error" in m}
    assert "Traceback" not in client.log()


def test_a_message_that_is_no_request_is_answered_with_a_null_id(start, home):
    client = start()
    for body, code in [
        (b"{", PARSE_ERROR),
        (b'"\xff"', PARSE_ERROR),
        (b"[" * 100_000, PARSE_ERROR),
        (b"[]", INVALID_REQUEST),
        (b'{"jsonrpc": "2.0", "id": [], "method": "shutdown"}', INVALID_REQUEST),
        (b'{"jsonrpc": "2.0", "method": 1}', INVALID_REQUEST),
    ]:
        since = len(client.received)
        client.send_bytes(body)
        answer = client.wait(lambda m: "error" in m, since)
        assert (answer["id"], answer["error"]["code"]) == (None, code)
    client.send({"jsonrpc": "1.0", "id": "old", "method": "shutdown"})
    assert client.wait(lambda m: m.get("id") == "old")["error"]["code"] == INVALID_REQUEST
    home.write_text("a file stands where the folder should be")
    failure = execute(client, "dictionaryPath", "user", URI)
    assert failure["code"] == FAILED and str(home) in failure["message"]
