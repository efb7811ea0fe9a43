"""`--output` replaces nothing but its own untouched files."""

import io
import os

import docx
import pytest
from conftest import ROOT, write

from cgec_ls.files.word import read_word

WRONG, RIGHT = "我们因该早点回家。", "我们应该早点回家。"


def essay(text):
    (document := docx.Document()).add_paragraph(text)
    document.save(file := io.BytesIO())
    return file.getvalue()


def files_in(folder):
    return {p.relative_to(folder).as_posix(): p.read_bytes() for p in folder.rglob("[!.]*") if p.is_file()}


@pytest.fixture
def mark(command):
    return lambda output, *paths, **more: command("check", "--format", "docx", "--output", output, *paths, **more)


@pytest.mark.parametrize("output", ["class", "link", "class/../class/"])
@pytest.mark.parametrize("is_glob", [False, True])
def test_the_essays_own_folder_keeps_them_and_a_second_run_adds_nothing(mark, project, output, is_glob):
    write(
        project / "class",
        originals := {"a.docx": essay(WRONG), "a.txt": WRONG.encode(), "a-marked.docx": essay("另一篇。")},
    )
    (project / "link").symlink_to("class")
    states = []
    for _ in range(2):
        status, _, error = mark(output, *(sorted(project.glob("class/[!.]*")) if is_glob else ["class"]))
        states.append(files_in(project / "class"))
        assert status == 1 and error.endswith("Files checked: 3, findings: 2\n")
    assert states[0] == states[1] and len(states[0]) == 6 and originals.items() <= states[0].items()
    assert "Passed over, marked copies and reports: 3 .docx" in error


def test_essays_of_one_name_each_get_their_own_copy(mark, project):
    write(
        project,
        {"一班/a.txt": "一班。", "二班/a.txt": "二班。", "二班/a.md": "另一篇。", "二班/a.docx": essay("第三篇。")},
    )
    assert mark("out", "一班/a.txt", "二班")[0] == 0
    assert {name: read_word(project / "out" / name) for name in files_in(project / "out")} == {
        "一班/a.docx": "一班。",
        "二班/a.docx": "第三篇。",
        "二班/a (2).docx": "另一篇。",
        "二班/a (3).docx": "二班。",
    }
    assert mark("flat", "一班")[1] == "一班/a.txt → flat/a.docx (findings: 0)\n"
    assert mark("flat", "二班/a.txt")[1] == "二班/a.txt → flat/a (2).docx (findings: 0)\n"


def test_a_copy_that_was_edited_is_kept_and_an_untouched_one_follows_its_essay(mark, project):
    write(project, {"a.txt": WRONG, "b.txt": WRONG})
    mark("out", ".")
    write(project, {"out/a.docx": (edited := essay("评语。"))})
    assert "out/a.docx (findings: 1); it has been edited since, and is kept" in mark("out", ".")[1]
    assert files_in(project / "out").keys() == {"a.docx", "b.docx"}
    for added in ("第二稿。", "第三稿。"):
        write(project, {"a.txt": WRONG + added, "b.txt": WRONG + added})
        assert "out/a (2).docx (findings: 1); a.docx has been edited, and is kept" in mark("out", ".")[1]
        assert read_word(project / "out/a (2).docx") == read_word(project / "out/b.docx") == RIGHT + added
    assert len(copies := files_in(project / "out")) == 3 and copies["a.docx"] == edited


def test_links_and_other_files_in_the_folder_are_never_written(mark, project):
    write(project, originals := {f"in/{name}.docx": essay(WRONG) for name in "abcd"} | {"out/d.docx": b"notes"})
    (project / "out/a.docx").symlink_to("../in/a.docx")
    os.link(project / "in/b.docx", project / "out/b.docx")
    (project / "out/c.docx").symlink_to("../nowhere.docx")
    assert mark("out", "in")[1].count(" (2).docx") == 4
    assert originals.items() <= files_in(project).items() and not (project / "nowhere.docx").exists()


def test_a_damaged_record_or_essay_is_named_and_nothing_is_replaced(mark, project):
    write(project, {"a.txt": WRONG, "bad.docx": "no", "file": ""})
    status, out, error = mark("out", "a.txt", "bad.docx")
    assert status == 2 and "out/a.docx" in out and "bad.docx: it is not a Word" in error
    write(project, {"out/.cgec-ls-output.json": "[]", "a.txt": RIGHT})
    before = files_in(project / "out")
    status, _, error = mark("out", "a.txt")
    assert status == 2 and ".cgec-ls-output.json is damaged" in error and files_in(project / "out") == before
    assert "file is not a folder" in mark("file", "a.txt")[2]


def test_standard_input_and_odd_names_get_copies(mark, command, project):
    assert mark("out", "-", stdin=WRONG)[0] == 1 and read_word(project / "out/stdin.docx") == RIGHT
    write(project, {"in/\udcff\x1b\n::error::.txt": WRONG})
    for name in ("docx", "html", "docx", "html"):
        status, out, _ = command("check", "--format", name, "--output", "odd", "in")
        assert status == 1 and "\\x1b\\n" in out and "\x1b" not in out
    assert len(files_in(project / "odd")) == 3


def test_the_stored_record_still_tells_an_untouched_copy(command, project):
    write(project, {"a.txt": WRONG, "out/a.html": "old\n"})
    write(project, {"out/.cgec-ls-output.json": (ROOT / "tests/stored/v2/cgec-ls-output.json").read_bytes()})
    assert command("check", "--format", "html", "--output", "out", ".")[1].startswith("a.txt → out/a.html (")
