"""Settings, dictionaries and ignores."""

import json
import random
import shutil
import subprocess
import sys
from argparse import Namespace
from types import SimpleNamespace

import pytest
from conftest import ROOT, eventually, write
from editing import actions, execute, told

from benchmarks.client import span
from cgec_ls import Checker, CheckError
from cgec_ls.cli.inputs import configured
from cgec_ls.files.decoding import decode
from cgec_ls.model.manifest import SHIPPED
from cgec_ls.server.commands import dictionary_path
from cgec_ls.server.configuration import Configuration
from cgec_ls.text.edits import Edit
from cgec_ls.user.folders import stored_for
from cgec_ls.user.overrules import Ignore, Overrules, add_entry, read_words, remove_ignore

SAVED = {
    "utf-8": lambda text: text.encode(),
    "bom-crlf": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "spaces": lambda text: ("\n" + text.replace("\n", "  \n\n")).encode(),
    "unfinished": lambda text: text.rstrip().encode(),
    "utf-16": lambda text: text.encode("utf-16"),
    "gb18030": lambda text: text.encode("gb18030"),
}


def run(client, action):
    since = len(client.received)
    client.request(
        "workspace/executeCommand", command=action["command"]["command"], arguments=action["command"]["arguments"]
    )
    return since


@pytest.mark.parametrize("scope", ["your", "the workspace"])
def test_an_added_word_goes_at_once_and_lasts(start, project, home, cli, scope):
    client, uri, text = start(), (project / "a.md").as_uri(), "迫不急待餐厅今天开业了。"
    client.open(uri, text)
    (found,) = client.diagnostics(uri)
    since = run(client, actions(client, found["range"], uri)[f"Add “迫不急待” to {scope} dictionary"])
    assert client.diagnostics(uri, since=since) == []
    assert ((home if scope == "your" else project / ".cgec-ls") / "dictionary.txt").read_text("utf-8") == "迫不急待\n"
    assert not list(project.parent.rglob("*.lock"))
    restarted = start()
    restarted.open(uri, text)
    assert restarted.diagnostics(uri) == []
    assert cli("check", "-", stdin=text)[0] == 0


def test_a_selection_can_be_added(start):
    client, uri = start(), "untitled:a"
    client.open(uri, "他们在公圆散步。")
    client.diagnostics(uri)
    assert "Add “公圆散步” to your dictionary" in actions(client, span(0, 3, 0, 7), uri)


def test_an_ignore_follows_its_text_across_a_restart(start):
    client, uri = start(), "untitled:a"
    client.open(uri, "我以经到了。")
    (found,) = client.diagnostics(uri)
    assert client.diagnostics(uri, since=run(client, actions(client, found["range"], uri)["Ignore this finding"])) == []
    restarted = start()
    restarted.open(uri, "他们以经走了。\n今天我以经到了。")
    assert [d["range"]["start"]["line"] for d in restarted.diagnostics(uri)] == [0]


def test_an_ignore_is_undone_from_its_sentence_wherever_it_is_stored(start, project, home):
    kept, entry = Ignore("在", "圆", "").line() + "\n", Ignore("我", "以", "经到了")
    write(project, {".cgec-ls/ignored.jsonl": f"{entry.line()}\n{kept}"})
    write(home, {"ignored.jsonl": entry.line()})
    client, uri, title = start(), (project / "docs/a.md").as_uri(), "Stop ignoring “我【以】经到了”"
    client.open(uri, "天气很好。我以**经**到了。", "markdown")
    assert client.diagnostics(uri) == []
    assert entry._asdict() in execute(client, "ignored", uri)
    assert actions(client, span(0, 1), uri) == {}
    since = run(client, actions(client, span(0, 13), uri)[title])
    assert client.diagnostics(uri, since=since)[0]["range"] == span(0, 6, 0, 7)
    assert title not in actions(client, span(0, 6), uri)
    assert execute(client, "ignored", uri) == [json.loads(kept)]
    assert (project / ".cgec-ls/ignored.jsonl").read_text("utf-8") == kept and not (project / "docs").exists()


@pytest.mark.parametrize("save", SAVED)
def test_removing_an_ignore_keeps_every_other_byte(home, save):
    entry, path = Ignore("我", "以", "经到了"), home / "ignored.jsonl"
    respelt = json.dumps({"note": 1, **entry._asdict()}, separators=(",", ":"))
    others = ["# 这些是我们不想再看到的提示", "broken {", Ignore("他", "以", "经到了").line(), "# " + entry.line()]
    rest = SAVED[save]("\n".join(others) + "\n")
    text = decode(rest).text
    at = text.index("broken")
    write(home, {path.name: decode(rest).edited([Edit(at, at, f"{entry.line()}\r\n  {respelt} \n")])})
    assert stored_for(None).overrules.ignores == {entry, Ignore("他", "以", "经到了")}
    remove_ignore(path, entry)
    assert path.read_bytes() == rest and list(home.iterdir()) == [path]


def test_stored_files_take_effect_with_no_word_from_the_editor(start, project, home):
    client, uri = start(options={"client": {"status": True}}), (project / "docs/a.txt").as_uri()
    client.open(uri, "我以经到了。")
    for change, severities in [
        (lambda: None, [2]),
        (lambda: write(home, {"ignored.jsonl": Ignore("", "以", "经").line()}), []),
        (lambda: write(home, {"ignored.jsonl": ""}), [2]),
        (lambda: write(project.parent, {".cgec-ls/dictionary.txt": "以经"}), []),
        (lambda: shutil.rmtree(project.parent / ".cgec-ls"), [2]),
        (lambda: write(project, {"docs/cgec-ls.toml": 'severity = "error"'}), [1]),
    ]:
        change()
        eventually(lambda severities=severities: [d["severity"] for d in client.settled(uri)] == severities)
    write(home, {"dictionary.txt": "以经"})
    assert actions(client, span(0, 0), uri, only=["source.fixAll"]) == {}


@pytest.mark.parametrize("save", SAVED)
def test_the_first_stored_formats_open_whole_however_they_are_saved(project, home, save):
    for file in (ROOT / "tests/stored/v1").iterdir():
        home.mkdir(exist_ok=True)
        (home / file.name).write_bytes(SAVED[save](file.read_text("utf-8")))
    settings, overrules, problems, _ = stored_for(project)
    assert problems == []
    assert (settings.profile, settings.chain, settings.pause, settings.threads) == ("learner", "se,sc", 500, 2)
    assert (settings.message_language, settings.device, settings.exclude) == ("zh", "cpu", ("草稿/",))
    assert settings.severity == {"W": "hint", "de": "off"}
    assert overrules.words == {"衣衣不舍", "食全食美", "卷积核"}
    assert overrules.ignores == {Ignore("我", "以", "经到了"), Ignore("他", "", "学生。")}
    before = (home / "dictionary.txt").read_bytes()
    add_entry(home / "dictionary.txt", "幂等")
    assert (home / "dictionary.txt").read_bytes().startswith(before)
    assert stored_for(project).overrules.words == overrules.words | {"幂等"}


def test_writers_at_once_lose_no_word(home):
    code = "import sys, pathlib\nfrom cgec_ls.user.overrules import add_entry\n"
    code += "for n in range(40): add_entry(pathlib.Path(sys.argv[1]), f'词语{sys.argv[2]}{n}')"
    writers = [subprocess.Popen([sys.executable, "-c", code, home / "dictionary.txt", name]) for name in "甲乙丙"]
    assert [writer.wait() for writer in writers] == [0, 0, 0]
    assert len(read_words(home / "dictionary.txt")[0]) == 120


def test_a_wrong_setting_is_named_and_the_rest_applies(start, project):
    (project / "pyproject.toml").write_text(
        '[tool.cgec-ls]\nprofil = "learner"\nthreads = "two"\nseverity = { S = "error", X = "off" }'
    )
    problems = stored_for(project).problems
    assert [p.split(": ", 1)[1] for p in problems] == [
        "unknown key `profil`; did you mean `profile`?", "`threads` must be a whole number", "unknown key `severity.X`",
    ]  # fmt: skip
    client, uri = start(), (project / "a.txt").as_uri()
    client.open(uri, "我以经到了。")
    assert client.diagnostics(uri)[0]["severity"] == 1
    assert "pyproject.toml: unknown key `profil`" in told(client)


def test_settings_apply_without_a_restart(start, project):
    client, uri = start(capabilities={"workspace": {"configuration": True}}), (project / "草稿/a.txt").as_uri()
    client.open(uri, "我以经到了。")
    assert client.diagnostics(uri)[0]["message"].startswith("Same-sound")
    client.settings = {"message_language": "zh"}
    client.notify("workspace/didChangeConfiguration", settings=None)
    assert client.diagnostics(uri, lambda found: found[0]["message"].startswith("音近"))
    (project / "cgec-ls.toml").write_text('exclude = ["/草稿/"]', "utf-8")
    client.notify("workspace/didChangeWatchedFiles", changes=[])
    assert client.diagnostics(uri, lambda found: not found) == []


@pytest.mark.parametrize("name", ["cgec-ls.toml", "pyproject.toml"])
def test_only_the_user_or_a_trusted_project_names_the_models(project, home, name):
    def in_editor(client):
        configuration = Configuration({})
        configuration.initialize({"client": client})
        return configuration.of(project / "docs/a.md")

    def on_command_line(**options):
        return configured(project / "docs", Namespace(**options))

    (project / name).write_text("[tool.cgec-ls]\n" * (name == "pyproject.toml") + 'models = "theirs"\npause = 7')
    for stored in (on_command_line(), *map(in_editor, [None, {}, {"trusted": False}, {"trusted": "false"}])):
        assert (stored.settings.model_folder, stored.settings.pause) == (SHIPPED, 7)
        assert f"{name}: `models` is not used" in stored.problems[0]
    assert in_editor({"trusted": True}).settings.model_folder == project / "theirs"
    assert on_command_line(models=str(project / "theirs")).settings.model_folder == project / "theirs"
    home.mkdir()
    (home / "cgec-ls.toml").write_text('models = "mine"')
    assert on_command_line().settings.model_folder == in_editor({}).settings.model_folder == home / "mine"


@pytest.mark.parametrize(
    ("link", "target"),
    [
        (".cgec-ls/dictionary.txt", "../outside/dictionary.txt"),
        (".cgec-ls/dictionary.txt", "../outside/new/words.txt"),
        (".cgec-ls/dictionary.txt", ".git/config"),
        (".cgec-ls", "../outside"),
    ],
)
def test_no_link_leads_a_word_out_of_the_workspace(project, tmp_path, link, target):
    write(project, {"../outside/dictionary.txt": "mine\n", ".git/config": "mine\n"})
    (project / link).parent.mkdir(exist_ok=True)
    (project / link).symlink_to(project / target)
    before, server = set(tmp_path.rglob("*")), SimpleNamespace(configuration=Configuration({}))
    with pytest.raises(CheckError, match="a link leads"):
        add_entry(project / ".cgec-ls/dictionary.txt", "幂等")
    with pytest.raises(CheckError, match="a link leads"):
        dictionary_path(server, "workspace", (project / "a.md").as_uri())
    assert set(tmp_path.rglob("*")) == before
    assert {path.read_text() for path in before if path.is_file()} == {"mine\n"}


def test_no_link_leads_a_removal_out_of_the_workspace(project, tmp_path):
    entry = Ignore("我", "以", "经到了")
    write(tmp_path, {"outside/ignored.jsonl": entry.line()})
    (project / ".cgec-ls").symlink_to(tmp_path / "outside")
    with pytest.raises(CheckError, match="a link leads"):
        remove_ignore(project / ".cgec-ls/ignored.jsonl", entry)
    assert (tmp_path / "outside/ignored.jsonl").read_text("utf-8") == entry.line()


def test_a_link_within_the_workspace_or_from_the_users_folder_is_followed(project, home):
    write(project, {"docs/words.txt": "", ".cgec-ls/ignored.jsonl": ""})
    home.mkdir()
    for folder, word in ((project / ".cgec-ls", "幂等"), (home, "甪直")):
        (folder / "dictionary.txt").symlink_to(project / "docs/words.txt")
        add_entry(folder / "dictionary.txt", word)
    assert (project / "docs/words.txt").read_text("utf-8") == "幂等\n甪直\n"


def test_one_severity_stands_for_every_type(command, project, home):
    write(home, {"cgec-ls.toml": 'severity = { same-sound = "error" }'})
    write(project, {"cgec-ls.toml": 'severity = "hint"'})
    _, out, error = command("check", "-", stdin="我以经到了。")
    assert out.startswith("-:1:2: hint:") and "severity" not in error
    assert Checker(severity="off").check("我以经到了。") == []


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("pyproject.toml", "tool = 1", "`tool` must be a table"),
        ("pyproject.toml", "[[tool]]", "`tool` must be a table"),
        ("pyproject.toml", "tool.cgec-ls = false", "must be a table"),
        ("cgec-ls.toml", 'severity = "loud"', "`severity` must be one of"),
        ("cgec-ls.toml", 'exclude = ["[z-a]"]', "'[z-a]' is not a valid pattern"),
        ("cgec-ls.toml", "exclude = ['a\\']", "is not a valid pattern"),
        ("cgec-ls.toml", 'models = "~\\u0000"', "null character"),
        ("cgec-ls.toml", "pause = 2027-01-01", "whole number"),
        pytest.param("cgec-ls.toml", "pause = " + "9" * 5000, "digits", id="digits"),
        pytest.param("cgec-ls.toml", "pause = 0x" + "f" * 5000, "must be from", id="hexadecimal"),
        pytest.param("cgec-ls.toml", "exclude = " + "[" * 5000, "nested too deeply", id="deep-toml"),
        pytest.param(".cgec-ls/ignored.jsonl", "[" * 100_000, "entry 1", id="deep-json"),
        (".cgec-ls/dictionary.txt", "\0", "binary"),
    ],
)
def test_a_wrong_stored_file_is_named_and_the_check_goes_on(command, project, name, text, cause):
    write(project, {name: text, "a.md": "Nothing to find."})
    status, _, error = command("check", "a.md")
    assert status == 0 and str(project / name) in error and cause in error


def test_a_wrong_pattern_costs_only_itself(project):
    write(project, {"cgec-ls.toml": """exclude = ["*", "[z-a]", "!*/", "!*.md", "第?章.md"]"""})
    excludes = stored_for(project).settings.excludes
    assert [excludes(project / name) for name in ("docs/a.md", "docs/a.txt", "第一章.md")] == [False, True, True]


def test_an_ignore_hides_the_findings_that_touch_its_text():
    chance = random.Random(0)

    def text(longest):
        return "".join(chance.choices("甲乙", k=chance.randint(0, longest)))

    verdicts = set()
    for _ in range(2000):
        sentence, ignores = text(10), {Ignore(text(3), text(2), text(3)) for _ in range(3)}
        start, end = sorted(chance.choices(range(len(sentence) + 1), k=2))
        places = [(n + len(i.before), i) for i in ignores for n in range(11) if sentence.startswith("".join(i), n)]
        verdicts.add(expected := any(at <= end and start <= at + len(i.original) for at, i in places))
        remark = SimpleNamespace(start=start, end=end)
        assert Overrules(ignores=frozenset(ignores)).silences(sentence, remark) == expected
    assert verdicts == {True, False}


def test_a_finding_does_not_go_through_all_the_ignores():
    class Counted(frozenset):
        passes = 0

        def __iter__(self):
            self.passes += 1
            return super().__iter__()

    overrules = Overrules(ignores=Counted(Ignore(f"第{n}", "以", "经到了") for n in range(100)))
    hidden = [overrules.silences(f"第{n}以经到了。", SimpleNamespace(start=3, end=4)) for n in range(90, 110)]
    assert (hidden.count(True), overrules.ignores.passes) == (10, 1)
