import pytest
from conftest import eventually, patched
from editing import URI, actions, edits

from benchmarks import soak
from benchmarks.client import span

SPY = """
import sys
from cgec_ls.lint.grammar.resident import Grammar
real = Grammar.verdicts
Grammar.verdicts = lambda self, keys: (sys.stderr.write("".join(k[0] + "\\n" for k in keys)), sys.stderr.flush(), real(self, keys))[-1]
"""


@pytest.mark.parametrize(("encoding", "which"), [("utf-8", 0), ("utf-16", 1), ("utf-32", 2)])
def test_positions_are_in_the_clients_units(start, encoding, which):
    client, width = start(encoding=encoding), (3, 1, 1)[which]
    for text, line, columns in [
        ("𠮷𠮷😀我以经到了。", 0, (15, 7, 4)),
        ("好👍🏽，我以经到了。", 0, (17, 7, 5)),
        ("第一页。\f第二页。\u2028我以经到了。", 0, (31, 11, 11)),
        ("第一行。\r\n第二行。\r\n我以经到了。", 2, (3, 1, 1)),
        ("第一行。\r第二行。\n我以经到了。", 2, (3, 1, 1)),
    ]:
        client.open(URI, text)
        where = span(line, columns[which], line, columns[which] + width)
        assert [d["range"] for d in client.diagnostics(URI)] == [where]
        assert edits(actions(client, where)["Change to “已经”"]) == [(where, "已")]
        client.change(URI, {"range": where, "text": "已"})
        assert client.diagnostics(URI) == []
        assert client.request("workspace/executeCommand", command="cgec-ls.fixedText", arguments=[URI]) == text.replace(
            "以", "已"
        )


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-32"])
def test_after_random_edits_the_server_agrees_with_a_fresh_one(encoding):
    assert soak.random_edits(encoding, 300)[0] > 0


def test_the_run_of_cycles_measures_each_tenth():
    sizes, _ = soak.cycles(20)
    assert len(sizes) == 10 and max(sizes) < 1.5 * min(sizes)


def test_initialize_is_answered_before_the_models_load_and_progress_is_shown(start, tmp_path):
    hold = f"""
import os, time
from cgec_ls.checker import Checker
real = Checker.load
def load(self):
    while not os.path.exists({str(tmp_path / "go")!r}):
        time.sleep(0.01)
    return real(self)
Checker.load = load
"""
    client = start(patched(hold, "--stdio"), capabilities={"window": {"workDoneProgress": True}})
    client.open(URI, "我以经到了。")
    client.change(URI, {"range": span(0, 0), "text": "今天"})
    assert client.wait(lambda m: m.get("method") == "$/progress")["params"]["value"]["kind"] == "begin"
    assert actions(client, span(0, 3)) == {}
    (tmp_path / "go").touch()
    assert [d["range"] for d in client.diagnostics(URI)] == [span(0, 3, 0, 4)]
    assert [m["params"]["version"] for m in client.received if "diagnostics" in m.get("params", ())] == [2]
    client.wait(lambda m: m.get("method") == "$/progress" and m["params"]["value"]["kind"] == "end")


@pytest.mark.parametrize("stop", ["close", "cancel"])
def test_work_that_is_no_longer_wanted_stops(start, project, tmp_path, stop):
    """The first batch is held in the models until the server has been told. No other may follow it."""
    hold = f"""
import os, time
fast = real
def real(*arguments):
    while not os.path.exists({str(tmp_path / "go")!r}):
        time.sleep(0.01)
    return fast(*arguments)
"""
    text = "".join(f"这是第{n}段。\n" for n in range(5000))
    client = start(patched(SPY + hold, "--stdio"), options={"threads": 1})
    if stop == "cancel":
        (project / "a.txt").write_text(text, "utf-8")
        client.send({"id": 0, "method": "workspace/executeCommand", "params": {"command": "cgec-ls.workspaceFindings"}})
    else:
        client.open(URI, text)
    eventually(client.log)
    if stop == "cancel":
        client.notify("$/cancelRequest", id=0)
        assert client.wait(lambda m: m.get("id") == 0)["error"]["code"] == -32800
    else:
        client.close(URI)
        assert client.wait(lambda m: "diagnostics" in m.get("params", ()))["params"] == {"uri": URI, "diagnostics": []}
    client.request("no/such")
    in_hand = client.log()
    (tmp_path / "go").touch()
    later = [f"今天是第{n}天。" for n in range(100)]
    client.open("untitled:two", "".join(later))
    client.diagnostics("untitled:two")
    assert sorted(client.log().removeprefix(in_hand).split()) == sorted(later)


def test_only_the_changed_sentence_reaches_the_models(start):
    client = start(patched(SPY, "--stdio"))
    client.open(URI, "我以经到了。他们在公园散步。\n\n天气很好。")
    client.diagnostics(URI)
    before = client.log()
    client.change(URI, {"range": span(0, 6), "text": "今天"})
    assert len(client.diagnostics(URI)) == 1
    assert client.log().removeprefix(before) == "今天他们在公园散步。\n"


def test_an_edit_goes_ahead_of_a_long_backlog(start):
    slow = SPY + "import time\nfast = real\nreal = lambda *a: (time.sleep(0.2), fast(*a))[1]"
    client = start(patched(slow, "--stdio"))
    client.open(URI, "".join(f"这是第{n}段。\n\n" for n in range(10_000)), "markdown")
    client.diagnostics(URI)
    client.change(URI, {"range": span(19_998, 0), "text": "我以经到了。"})
    assert [d["range"] for d in client.diagnostics(URI)] == [span(19_998, 1, 19_998, 2)]
    assert "Change to “已经”" in actions(client, span(19_998, 1))
    assert client.log().count("\n") < 5000


def test_other_fixes_stay_on_offer_after_one_is_applied(start):
    client = start(options={"pause": 10_000}, capabilities={"workspace": {"workspaceEdit": {"documentChanges": True}}})
    client.open(URI, "我以经到了。他们在公圆散步。")
    assert len(client.diagnostics(URI)) == 2
    client.change(URI, {"range": span(0, 1, 0, 2), "text": "早已"})
    (change,) = actions(client, span(0, 11))["Change to “公园”"]["edit"]["documentChanges"]
    assert change == {
        "textDocument": {"uri": URI, "version": 2},
        "edits": [{"range": span(0, 11, 0, 12), "newText": "园"}],
    }
    assert actions(client, span(0, 2)) == {}


def test_the_protocol_thread_leaves_long_work_to_others(start):
    probe = """
import sys, threading
from cgec_ls.analysis import Analysis
from cgec_ls.server import memory
def watch(owner, name):
    real = getattr(owner, name)
    setattr(owner, name, lambda *a: (sys.stderr.write(f"{name}:{threading.current_thread().name}\\n"), real(*a))[1])
watch(memory, "give_back"), watch(Analysis, "findings")
real = Analysis.backlog = Analysis.pending
Analysis.pending = lambda self, sentences: self.backlog(sentences) if len(sentences) > 8 else real(self, sentences)
watch(Analysis, "backlog")
"""
    client = start(patched(probe, "--stdio"))
    client.open(URI, "".join(f"今天是第{n}天。" for n in range(20)))
    client.diagnostics(URI)
    eventually(lambda: client.log().count("give_back") == 2)
    assert "backlog" in client.log() and "findings" in client.log() and "MainThread" not in client.log()


def test_all_the_fixes_of_a_sentence_or_a_file(start):
    client = start()
    client.open(URI, "我以经到公圆门口了。他们以经走了。")
    client.diagnostics(URI)
    assert [new for _, new in edits(actions(client, span(0, 1))["Apply all 2 fixes in this sentence"])] == ["已", "园"]
    (fix_all,) = actions(client, span(0, 0), only=["source.fixAll"]).values()
    assert [new for _, new in edits(fix_all)] == ["已", "园", "已"]


def test_a_missing_word_underlines_a_visible_character(start):
    client = start(options={"profile": "learner"})
    client.open(URI, "他是我最好朋友之一。\n我想去北京旅游，因我喜欢历史。")
    missing = [d for d in client.diagnostics(URI) if d["data"]["type"] == "M" and d["data"]["replacement"]]
    assert missing
    for diagnostic in missing:
        begin, end = diagnostic["range"].values()
        assert end["character"] == begin["character"] + 1
        fix = actions(client, diagnostic["range"])[f"Add “{diagnostic['data']['replacement']}”"]
        assert edits(fix)[0][0] == {"start": end, "end": end}


def test_hover_teaches_and_escapes(start):
    capabilities = {"textDocument": {"hover": {"contentFormat": ["markdown"]}}}
    client = start(options={"profile": "learner"}, capabilities=capabilities, locale="zh-cn")
    client.open(URI, "我们因该出发了，请看<b>[图](x)。")
    client.diagnostics(URI)
    shown = client.request("textDocument/hover", textDocument={"uri": URI}, position=span(0, 2)["start"])
    text = shown["contents"]["value"]
    assert "原句：我们**因**该" in text and "改后：我们**应**该" in text
    assert "因该 yīn gāi → 应该 yīng gāi" in text and "读音相同或相近" in text
    assert r"\<b\>\[图\]\(x\)" in text


def test_a_file_is_known_by_its_name_where_the_editor_has_no_mode(start, project):
    client, uri = start(), (project / "草稿 一.typ").as_uri()
    client.open(uri, '#let x = "他以经走了。"\n我以经到了。')
    assert [d["range"]["start"]["line"] for d in client.diagnostics(uri)] == [1]


def test_a_cell_of_no_known_language_is_checked_but_never_fixed_unasked(start, project):
    client, uri = start(), (project / "a.ipynb").as_uri().replace("file:", "vscode-notebook-cell:") + "#W0"
    client.open(uri, "我以经到了。")
    assert len(client.diagnostics(uri)) == 1
    assert actions(client, span(0, 0), uri, only=["source.fixAll"]) == {}


def test_the_server_exits_when_its_input_closes_mid_check(start):
    client = start()
    client.open(URI, "".join(f"第{n}个人说我以经到了。\n" for n in range(20_000)))
    client.diagnostics(URI)
    client.process.stdin.close()
    assert client.process.wait(30) == 1


def test_shutdown_and_exit(start):
    client = start()
    assert client.request("shutdown") is None
    client.send({"method": "exit"})
    assert client.process.wait(30) == 0
