"""Notebooks, AsciiDoc, catalogues and Vue files, through the command line and the server."""

import json

import pytest
from conftest import write
from editing import actions, told

from benchmarks.client import span
from cgec_ls import CheckError
from cgec_ls.files.sources import read_source
from cgec_ls.text.edits import Edit

WRONG, RIGHT = "我以经到了。", "我已经到了。"
CODE = "他以经走了。"
CELL = {"cell_type": "code", "source": [f"# {WRONG}\n", f'print("{CODE}")'], "outputs": [{"text": [CODE]}]}
FILES = {
    "a.ipynb": json.dumps({"cells": [CELL]}, indent=1, ensure_ascii=False) + "\n",
    "a.adoc": f"{WRONG}\n\n----\n{CODE}\n----\n",
    "a.po": f'msgid "{CODE}"\nmsgstr ""\n"%s\\n"\n"{WRONG}"\n',
    "a.vue": f'<template>\n  <p title="{CODE}">{WRONG}</p>\n</template>\n',
}


def catalogue(charset, translation):
    return f'msgid ""\nmsgstr ""\n"Content-Type: text/plain; char"\n"set={charset}\\n"\n\nmsgid "a"\nmsgstr "{translation}"\n'


@pytest.mark.parametrize(("mark", "line_end"), [("", "\n"), ("\ufeff", "\r\n")], ids=["clean", "BOM and CRLF"])
def test_a_folder_is_fixed_and_nothing_else_in_its_files_changes(command, project, mark, line_end):
    files = {name: mark + text.replace("\n", line_end) for name, text in FILES.items()}
    write(project, files | {".ipynb_checkpoints/a-checkpoint.ipynb": files["a.ipynb"]})
    assert command("check", "--diff", ".")[1].count(RIGHT) == len(files)
    assert command("check", "--fix", ".")[0] == 0
    for name, text in files.items():
        assert (project / name).read_bytes() == text.replace(WRONG, RIGHT).encode()


def test_a_broken_notebook_is_named_and_kept(command, project):
    write(project, {"a.ipynb": FILES["a.ipynb"][:-5], "a.adoc": WRONG})
    status, _, error = command("check", "--fix", ".")
    assert status == 2
    assert "a.ipynb: it is not a notebook: its JSON breaks at line" in error
    assert [(project / name).read_text("utf-8") for name in ("a.ipynb", "a.adoc")] == [FILES["a.ipynb"][:-5], RIGHT]


def test_the_server_fixes_them_by_the_names_that_editors_send(start):
    client = start()
    for name, language in ("a.ipynb", "json"), ("a.adoc", "adoc"), ("a.po", "po"), ("a.vue", "vue"):
        client.open(uri := f"file:///{name}", FILES[name], language)
        (diagnostic,) = client.diagnostics(uri)
        (action,) = actions(client, span(0, 0), uri, only=["source.fixAll"]).values()
        ((where, new),) = (edit.values() for edit in action["edit"]["changes"][uri])
        assert (where, new) == (diagnostic["range"], "已")
        assert FILES[name].splitlines()[where["start"]["line"]][where["start"]["character"] :].startswith(WRONG[1:])
    client.open("file:///b.ipynb", "{", "json")
    assert "b.ipynb is not checked: it is not a notebook" in told(client)


@pytest.mark.parametrize(
    ("declared", "codec", "translation"),
    [
        ("GB2312", "gbk", "是"), ("BIG5", "big5", "許功蓋"), ("ISO-8859-1", "latin-1", "Größe"), ("CHARSET", "gbk", WRONG * 3),
        ("GBK", "utf-8", WRONG), ("ASCII", "utf-8", WRONG),
    ],
)  # fmt: skip
def test_a_catalogue_is_read_in_its_declared_charset_unless_it_is_plainly_utf8(project, declared, codec, translation):
    write(project, {"a.po": catalogue(declared, translation).encode(codec)})
    assert read_source(project / "a.po").text == catalogue(declared, translation)


def test_a_fix_keeps_to_the_declared_charset(project):
    write(project, {"a.po": (text := catalogue("GB2312", WRONG)).encode("gb2312")})
    file, at = read_source(project / "a.po").file, text.index("以")
    assert file.edited([Edit(at, at + 1, "已")]) == catalogue("GB2312", RIGHT).encode("gb2312")
    with pytest.raises(CheckError, match="cannot be written in GB2312"):
        file.edited([Edit(at, at + 1, "裏")])
