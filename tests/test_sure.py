"""Which findings may be applied unasked."""

from pathlib import PurePath

import pytest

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
