"""What a status bar is told."""

from conftest import write
from editing import execute, sent


def test_each_file_is_told_to_be_checked_or_why_it_is_not(start, project):
    write(project, {"cgec-ls.toml": 'exclude = ["left.md"]', "essays/cgec-ls.toml": 'profile = "learner"'})
    client = start(options={"client": {"status": True}})
    for name, text, expected in [
        ("a.md", "天气很好。", {"state": "checked", "profile": "writer"}),
        ("essays/a.md", "天气很好。", {"state": "checked", "profile": "learner"}),
        ("left.md", "天气很好。", {"state": "excluded"}),
        ("off.md", "<!-- cgec-ls: disable-file -->\n\n天气很好。", {"state": "disabled"}),
        ("english.md", "Fine weather.", {"state": "empty"}),
        ("japanese.md", "今日は天気がいいですね。", {"state": "empty"}),
        (".cgec-ls/terms.txt", "以经到了 -> 已经到了", {"state": "empty"}),
        ("deep.typ", "#a[" * 5000 + "天气很好。", {"state": "failed", "reason": "its markup is nested too deeply"}),
    ]:
        client.open(uri := (project / name).as_uri(), text)
        client.settled(uri)
        told = [status for status in sent(client, "cgec-ls/fileStatus") if status["uri"] == uri]
        assert told == [{"uri": uri, "state": "checking"}, {"uri": uri, **expected}]


def test_the_projects_profile_is_known_under_the_editors(start, project):
    write(project, {"cgec-ls.toml": 'profile = "learner"'})
    client = start(options={"profile": "writer"})
    assert [execute(client, name, "") for name in ("profile", "projectProfile")] == ["writer", "learner"]
