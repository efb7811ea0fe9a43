"""Which findings may be applied unasked."""

from pathlib import PurePath

import pytest
from editing import actions

from benchmarks.client import span
from cgec_ls.prose.languages import UNKNOWN, choose_language

WRONG, RIGHT = "我以经到了。", "我已经到了。"


@pytest.mark.parametrize(
    ("name", "editors_name", "language"),
    [
        ("a.txt", "plaintext", "plaintext"), (None, "plaintext", "plaintext"), ("a.typ", "text", "typst"),
        ("notes", "markdown", "markdown"), ("a.html", "jinja-html", "html"), ("COMMIT_EDITMSG", "text", "git-commit"),
        ("Makefile", "plaintext", UNKNOWN), (".env", "plaintext", UNKNOWN), ("deploy", "plaintext", UNKNOWN),
        ("CMakeLists.txt", "plaintext", UNKNOWN), ("requirements-dev.txt", "plaintext", UNKNOWN),
        ("a.csv", "plaintext", UNKNOWN), ("a.json", "json", UNKNOWN), ("a.txt", "json", UNKNOWN), (None, "bibtex", UNKNOWN),
        ("a.ipynb", "json", "jupyter"), ("a.ipynb", "js-json", "jupyter"),
        ("a.vue", "html", "vue"), ("a.vue", "web", "vue"), (None, "adoc", "asciidoc"), ("a.adoc", "text", "asciidoc"), (None, "gettext", "po"),
    ],
)  # fmt: skip
def test_a_language_is_known_from_the_name_or_the_editor(name, editors_name, language):
    assert choose_language(name and PurePath(name), editors_name) == language


def test_a_guessed_language_is_checked_and_never_fixed(checker):
    assert [(f.replacement, f.sure) for f in checker.check(WRONG, UNKNOWN)] == [("已", False)]
    assert (checker.fix(WRONG, UNKNOWN), checker.fix(WRONG)) == (WRONG, RIGHT)


def test_the_command_line_fixes_only_files_of_a_known_language(cli, project):
    names = ["Makefile", ".env", "CMakeLists.txt", "deploy", "a.txt"]
    for name in names:
        (project / name).write_text(WRONG, "utf-8")
    assert cli("check", "--fix", *names)[0] == 1
    assert [name for name in names if (project / name).read_text("utf-8") == RIGHT] == ["a.txt"]


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("markdown", "# 他以经走了\n\n[a](#他以经走了)"), ("restructuredtext", "他以经走了\n==========\n\n`他以经走了`_"),
        ("plaintext", f"鲁迅写道：“{WRONG}”"), ("plaintext", "他说：“以经到了”。"), ("latex", rf"\own{{{WRONG}}}"),
        ("html", f"{{% own %}}{WRONG}{{% endown %}}"),
    ],
)  # fmt: skip
def test_a_fix_in_doubtful_text_is_offered_and_not_applied(checker, language, text):
    findings = checker.check(f"{text}\n\n{WRONG}", language)
    assert {(f.replacement, f.sure) for f in findings[:-1]} == {("已", False)}
    assert checker.fix(f"{text}\n\n{WRONG}", language) == f"{text}\n\n{RIGHT}"


@pytest.mark.parametrize(
    "text",
    [
        "不要把“再接再厉”写成“再接再励”。", "「以經」是常見的錯誤。", "不要把已经写成以经。", "常见的别字：因该应为应该。",
        "句子“我们因该出发了”应为“我们应该出发了”。",
    ],
)  # fmt: skip
def test_a_word_that_is_only_mentioned_is_not_flagged(checker, text):
    assert checker.check(text) == []


def test_the_rest_of_a_sentence_with_a_quotation_is_fixed(checker):
    assert checker.fix("我以经学会了“再接再励”这个词。") == "我已经学会了“再接再励”这个词。"


@pytest.mark.parametrize(
    ("text", "sure"),
    [
        ("我们因该打开config.json文件。", True), ("我们因该打开src/main.py和a.md。", True), ("我们因该打开报告.docx。", False),
        ("我们因该打开文档/readme.md。", False), ("打开https://example.org后我们因该登录。", False),
    ],
)  # fmt: skip
def test_a_name_hides_none_of_its_sentence(checker, text, sure):
    assert [f.sure for f in checker.check(text) if f.original == "因"] == [sure]


def test_fix_on_save_follows_the_same_rule(start):
    client, fixed = start(), []
    for name, language in [("a.json", "json"), ("a.bib", "bibtex"), ("a.csv", "plaintext"), ("a.txt", "plaintext")]:
        client.open(uri := f"file:///{name}", WRONG, language)
        assert len(client.diagnostics(uri)) == 1
        fixed += [name] * len(actions(client, span(0, 0), uri, only=["source.fixAll"]))
    assert fixed == ["a.txt"]
