"""Notebooks and catalogues, whose prose is written inside strings."""

import json

import pytest
from test_readers import notebook

from cgec_ls import CheckError
from cgec_ls.prose import extract

WRONG, RIGHT = "我以经到了。", "我已经到了。"


def catalogue(translation, original="It is done."):
    return f"msgid {json.dumps(original)}\nmsgstr {json.dumps(translation, ensure_ascii=False)}\n"


@pytest.mark.parametrize("source", [f'说"𠮷"\n\n{WRONG}', ['说"𠮷"\n', "\n", "我", WRONG[1:]]], ids=["string", "list"])
@pytest.mark.parametrize("ensure_ascii", [False, True])
def test_a_finding_points_into_the_notebook(checker, source, ensure_ascii):
    text = notebook(("markdown", source), ensure_ascii=ensure_ascii)
    (finding,) = checker.check(text, "jupyter")
    written = "\\u4ee5" if ensure_ascii else "以"
    assert text.splitlines()[finding.line - 1][finding.column - 1 :].startswith(written)
    assert json.loads(checker.fix(text, "jupyter")) == json.loads(text.replace(written, "已"))


@pytest.mark.parametrize(
    ("language", "text", "new"),
    [
        ("jupyter", notebook(("markdown", f'"a"{WRONG}')), "已𠮷"),
        ("jupyter", notebook(("markdown", WRONG), ensure_ascii=True), r"\u5df2\ud842\udfb7"),
        ("jupyter", r'{"cells": [{"cell_type": "markdown", "source": "\u6211\u4EE5\u7ECF"}]}', r"\u5DF2\uD842\uDFB7"),
        ("po", r'msgid "a" msgstr "\346\210\221\344\273\245\347\273\217"', "已𠮷"),
    ],
    ids=["plain", "escaped", "capitals", "octal"],
)
def test_a_replacement_is_written_as_its_sentence_is(language, text, new):
    (sentence,) = extract(text, language).sentences
    assert sentence.written("已𠮷", text) == new


@pytest.mark.parametrize("new", ['"', "\\", "\n", "\t"])
def test_no_fix_writes_what_would_end_a_string(new):
    for language, text in ("jupyter", notebook(("raw", '我们"\\\t到了'))), ("po", catalogue("我们 ,到了")):
        sentence = extract(text, language).sentences[0]
        assert sentence.can_replace(2, 3, "，", text)
        assert not any(sentence.can_replace(2, end, new, text) for end in range(2, 6))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{\n"cells": [,', "line 2, column 11"), (WRONG, "line 1"), ("[]", "no list of cells"), ('{"cells": [1]}', "no list of cells"),
        ('{"cells": [{"source": [null]}]}', "not text"), ('{"cells": [{"source": {"a": "b"}}]}', "not text"), ("1" * 5000, "too long"),
    ],
    ids=lambda value: value[:12],
)  # fmt: skip
def test_what_is_no_notebook_is_refused(text, cause):
    with pytest.raises(CheckError, match=cause):
        extract(text, "jupyter")


def test_a_new_notebook_and_odd_metadata_are_read():
    assert extract("", "jupyter").sentences == []
    assert (
        len(
            extract(
                notebook(("code", f"# {WRONG}"), metadata={"kernelspec": [], "language_info": {"name": 1}}), "jupyter"
            ).sentences
        )
        == 1
    )


@pytest.mark.parametrize(
    "placeholder",
    "%s %1$-5.2lf %(名字)s %% %1 %L1 %<PRIu64> %{名字} %<name>s %NAME% %-d %@ {} {0:>{宽}} {{名字}} ${名字} $(名字) $1 $NAME$ @name "
    ":name [_1] ~a (_O) （&O） (~O) _File &File &amp; \\fB \x1b[1m `名字` --all C<名字>".split(),
)
def test_a_placeholder_is_one_word_and_nothing_beside_it_moves(placeholder):
    text = catalogue(f"我们 {placeholder},到了").replace("\\u001b", "\\033")
    (sentence,) = extract(text, "po").sentences
    assert sentence.text == "我们 \ufffc,到了"
    assert not sentence.can_replace(3, 4, "的", text)
    assert "`" in placeholder or "$" in placeholder or not sentence.can_replace(4, 5, "，", text)


@pytest.mark.parametrize(
    ("original", "translation", "known"),
    [
        ("Yes, it is.", "是的,对的.", "是的,对的."), ("text;editor;", "文本;编辑器;", "文本编辑器"), ("&Open", "&打开文件", "开文件"),
        ("Use it.", "请用 是|否 回答", "请用  回答"), ("Hi, $name.", "你们好，$名字", "你们好，"),
    ],
)  # fmt: skip
def test_what_a_program_may_read_in_a_translation_is_doubtful(original, translation, known):
    (sentence,) = extract(catalogue(translation, original), "po").sentences
    assert "".join(c for at, c in enumerate(sentence.text) if sentence.is_known_prose(at, at + 1)) == known


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("jupyter", notebook(("code", "# cgec-ls: disable-next-line\n\n# 关了的话。\n\n# 开着的话。"), indent=None)),
        ("jupyter", notebook(("code", "# cgec-ls: disable"), ("markdown", "关了的话。"), ("markdown", "<!-- cgec-ls: enable -->\n开着的话。"))),
        ("po", f"# cgec-ls: disable-next-line\n#: a.c:1\n{catalogue('关了的话。')}\n{catalogue('开着的话。')}"),
        ("vue", "<template>\n<!-- cgec-ls: disable -->关了的话。</template>\n<script>\n// cgec-ls: enable\n\n// 开着的话。\n</script>"),
        ("asciidoc", "// cgec-ls: disable-next-line\n关了的话。\n\n开着的话。"),
    ],
    ids=["a line of a cell", "cells", "an entry", "blocks", "a line"],
)  # fmt: skip
def test_a_comment_turns_checking_off(language, text):
    document = extract(text, language)
    assert {s.text: document.disabled.covers_all(s) for s in document.sentences} == {
        "关了的话。": True,
        "开着的话。": False,
    }
