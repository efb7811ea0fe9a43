import json
import re
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from test_readers import ALL, CASES, notebook

from cgec_ls.finding import fixed
from cgec_ls.prose import extract
from cgec_ls.prose.incremental import reparse
from cgec_ls.prose.languages import LANGUAGES
from cgec_ls.text.edits import Edit, apply_edits

MARKUP = [
    *"\n\n\r *_`$#[](){}<>\\|&;:%\"'=~-+!/@^.",
    "我已经到了",
    "。",
    "𠮷",
    "\ud800",
    "\0",
    "```",
    "<!--",
    "<p>",
    "\\end{a}",
    "    ",
]
# What a file needs around its text.
FRAMES = {
    "jupyter": lambda text: notebook(("markdown", text), ("code", text)),
    "po": lambda text: f'msgid "a"\nmsgstr {json.dumps(text, ensure_ascii=False)}',
    "vue": "<template>{}</template>".format,
}
COMMENTS = {
    "python": "#",
    "ruby": "#",
    "shellscript": "#",
    "r": "#",
    "toml": "#",
    "yaml": "#",
    "lua": "--",
    "sql": "--",
}


def skeleton(text):
    """All but the characters that prose is made of."""
    text = re.sub(r"(\\u[0-9a-f]{4})+", lambda escapes: json.loads(f'"{escapes[0]}"'), text)
    return re.sub("(?!码)[一-鿿𠮷，。、；：？！]", "", text)


@pytest.mark.parametrize(("language", "text"), [case[:2] for case in ALL])
@settings(max_examples=25)
@given(chance=st.randoms(use_true_random=True), crlf=st.booleans())
def test_any_allowed_fixes_leave_what_is_not_prose(language, text, chance, crlf):
    text, edits = text.replace("\n", "\r\n" if crlf else "\n"), []
    for sentence in extract(text, language).sentences:
        at = chance.randrange(3)
        while at <= len(sentence.text):
            end, new = min(at + chance.randrange(3), len(sentence.text)), chance.choice(["", "的", "我们", "，"])
            if sentence.can_replace(at, end, new, text) and skeleton(sentence.text[at:end]) == "":
                edits.append(Edit(*sentence.locate(at, end), new))
            at = end + chance.randrange(1, 5)
    result = apply_edits(text, edits)
    assert skeleton(result) == skeleton(text)
    assert not any("码" in sentence.text for sentence in extract(result, language).sentences)


@pytest.mark.parametrize("language", LANGUAGES)
def test_real_fixes_change_the_prose_and_nothing_else(checker, language):
    if language in FRAMES:
        text = FRAMES[language]("我以经到了。").replace('"a"', '"他以经走了。"')
    elif language in CASES and language not in COMMENTS and language not in ("javascript", "c", "rust"):
        rest = CASES[language][0][0].replace("码码", "以经")
        text = f"我以经到了。\n\n{rest}" if not rest.startswith("---") else f"{rest}\n\n我以经到了。"
    else:
        text = (
            "我以经到了。"
            if language == "docx"
            else f'{COMMENTS.get(language, "//")} 我以经到了。\nx = "他以经走了。"\n'
        )
    assert fixed(text, checker.check(text, language)) == text.replace("我以经到了。", "我已经到了。", 1)


@pytest.mark.parametrize("language", [*CASES, "go", "yaml"])
@given(st.lists(st.sampled_from(MARKUP), max_size=40).map("".join))
def test_any_markup_is_read_and_its_offsets_hold(language, text):
    text, spans = FRAMES.get(language, str)(text), []
    for sentence in extract(text, language).sentences:
        for at, start, end, literal in sentence.pieces:
            spans.append((sentence.start + start, sentence.start + end))
            if literal:
                written, stop = text[slice(*spans[-1])], sentence.piece_end(at)
                meant = json.loads(f'"{written}"') if sentence.padding else written
                assert re.sub("[\0\ud800]", "\ufffd", meant) == sentence.text[at:stop]
                assert sentence.locate(at, stop) == spans[-1]
    assert all(a[1] <= b[0] or a == b for a, b in pairwise(sorted(spans)))


@pytest.mark.parametrize("language", ["plaintext", "markdown", "latex", "html", "asciidoc"])
@settings(max_examples=30)
@given(st.integers(0, 3000), st.integers(0, 4), st.sampled_from(["", "的", "。", "他走了。"]))
def test_reading_around_an_edit_agrees_with_reading_it_all(language, at, removed, typed):
    old = "".join(f"这是第{n}段，我已经到了。它有**两句**话。\n\n" for n in range(150))
    new = old[:at] + typed + old[at + removed :]
    patched = reparse(reparse(None, old, language, exact=True), new, language, exact=False)
    assert patched.document.paragraphs == extract(new, language).paragraphs
    assert patched.document.is_exact == (new == old)


@pytest.mark.parametrize("language", FRAMES)
@settings(max_examples=10)
@given(st.integers(0, 59), st.sampled_from(["的", "。", "他走了。"]))
def test_reading_around_an_edit_in_a_frame_agrees_with_reading_it_all(language, edited, typed):
    paragraphs = [f"这是第{n}段，我已经到了。它有两句话，都不长。" for n in range(60)]
    if language == "po":
        old = "\n\n".join(map(FRAMES[language], paragraphs))
    else:
        old = FRAMES[language]("<br>\n\n".join(paragraphs))
    new = old.replace(f"第{edited}段", f"第{edited}段{typed}")
    patched = reparse(reparse(None, old, language, exact=True), new, language, exact=False)
    assert patched.document.paragraphs == extract(new, language).paragraphs
