"""A fix applies only to the very text that was checked."""

import re

from conftest import patched
from editing import URI, actions, edits
from hypothesis import given
from hypothesis import strategies as st
from lsprotocol import types

from benchmarks.client import span
from cgec_ls.server import changes
from cgec_ls.text.lines import Lines

WRONG = "我以经到了。"
LONG = "这是第一段。\n\n" * 300  # enough that only the lines around an edit are parsed at first
PATIENT = "from cgec_ls.server import scheduler; scheduler.LONGEST_SAVE = 100"
HELD = """
import threading
from cgec_ls.lint.grammar.resident import Grammar
from cgec_ls.server import scheduler
scheduler.LONGEST_SAVE = 0.2
real = Grammar.verdicts
Grammar.verdicts = lambda self, keys: threading.Event().wait() if "商" in str(keys) else real(self, keys)
"""
FIX_ALL = {"textDocument": {"uri": URI}, "range": span(0, 0), "context": {"diagnostics": [], "only": ["source.fixAll"]}}


def on_save(client):
    return [edit for action in actions(client, span(0, 0), only=["source.fixAll"]).values() for edit in edits(action)]


def test_fixing_on_save_waits_for_the_new_text_to_be_checked(start, home):
    client = start(patched(PATIENT, "--stdio"), options={"pause": 10_000})
    for text, change, expected in [
        (WRONG, {"range": span(0, 3, 0, 5), "text": "商为生"}, []),
        (WRONG, {"text": "我以经商为生。"}, []),
        ("我以\n经到了。", {"range": span(1, 1, 1, 3), "text": "商为生"}, []),
        ("好。\n\n" + WRONG, {"range": span(0, 0), "text": "```\n"}, []),
        (LONG + WRONG, {"range": span(2, 0), "text": "```\n"}, []),
        (LONG + WRONG, {"range": span(2, 0), "text": "<!-- cgec-ls: disable -->\n\n"}, []),
        (LONG + WRONG, {"range": span(0, 0), "text": "他们以经走了。"}, [span(0, 2, 0, 3), span(600, 1, 600, 2)]),
    ]:
        client.open(URI, text, "markdown")
        assert on_save(client)
        client.change(URI, change)
        assert on_save(client) == [(where, "已") for where in expected]
    client.request("workspace/executeCommand", command="cgec-ls.addWord", arguments=["以经", "user", URI])
    assert on_save(client) == []


def test_nothing_old_is_applied_while_the_models_are_busy(start):
    client = start(patched(HELD, "--stdio"))
    client.open(URI, WRONG)
    assert client.diagnostics(URI)
    client.change(URI, {"range": span(0, 3, 0, 5), "text": "商为生"})
    assert on_save(client) == [] and actions(client, span(0, 1)) == {}
    assert client.request("workspace/executeCommand", command="cgec-ls.fixedText", arguments=[URI]) == "我以经商为生。"

    client.send({"id": "save", "method": "textDocument/codeAction", "params": FIX_ALL})
    client.change(URI, {"text": WRONG})
    assert client.wait(lambda m: m.get("id") == "save")["result"] == []


def test_a_sentence_keeps_its_quick_fixes_only_if_one_of_them_changed_it(start):
    client = start(options={"pause": 10_000})
    for new, is_kept in [("已", True), ("已已", False)]:
        client.open(URI, "我以经到公圆门口了。")
        assert len(client.diagnostics(URI)) == 2
        client.change(URI, {"range": span(0, 1, 0, 2), "text": new})
        assert ("Change to “公园”" in actions(client, span(0, 0, 1, 0))) == is_kept


def partial(start, end, text):
    return types.TextDocumentContentChangePartial(types.Range(types.Position(*start), types.Position(*end)), text)


texts, places = st.text("好a\r\n", max_size=8), st.tuples(st.integers(0, 4), st.integers(0, 4))


@given(texts, st.lists(st.tuples(places, places, texts), max_size=5))
def test_changes_that_arrive_together_apply_one_after_another(text, steps):
    def offset(line, column):
        parts = re.split("(\r\n|\r|\n)", expected)
        return len("".join(parts[: 2 * line]) + "".join(parts[2 * line : 2 * line + 1])[:column])

    expected = text
    for first, second, new in steps:
        start, end = sorted((offset(*first), offset(*second)))
        expected = expected[:start] + new + expected[end:]
    assert changes.changed(Lines(text), [partial(*step) for step in steps], "utf-16") == expected


def test_many_changes_at_once_index_the_document_once(start):
    probe = """
from cgec_ls.text.lines import Lines
from cgec_ls.server import commands
real, indexed = Lines.__init__, []
Lines.__init__ = lambda self, text: (indexed.append(len(text)), real(self, text))[-1]
commands.COMMANDS["indexed"] = lambda ls: sum(indexed)
"""
    client, text = start(patched(probe + PATIENT, "--stdio")), f"{WRONG}\n" * 1000
    client.open(URI, text)
    client.change(URI, *({"range": where, "text": new} for where, new in reversed(on_save(client))))
    assert client.diagnostics(URI) == []
    assert client.request("workspace/executeCommand", command="indexed") < 5 * len(text)


def test_after_a_change_or_settings_that_cannot_be_read_nothing_is_fixed_on_save(start, project):
    client = start(patched(PATIENT, "--stdio"))
    client.open(URI, WRONG)
    assert on_save(client)
    client.change(URI, {"range": span(0, 3, 0, -1), "text": "商为生。"})
    assert on_save(client) == []
    client.change(URI, {"range": span(0, 0), "text": "今天"})
    assert on_save(client) == []
    client.change(URI, {"text": WRONG})
    assert on_save(client)
    (project / "cgec-ls.toml").write_text('exclude = ["unfinished')
    client.notify("workspace/didChangeWatchedFiles", changes=[])
    assert on_save(client) == [] and actions(client, span(0, 1))
