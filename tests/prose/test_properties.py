import re
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from test_readers import ALL, CASES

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
    return re.sub("(?!码)[一-鿿，。、；：？！]", "", text)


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
    if language in CASES and language not in COMMENTS and language not in ("javascript", "c", "rust"):
        rest = CASES[language][0][0].replace("码码", "以经")
        text = f"我以经到了。\n\n{rest}" if not rest.startswith("---") else f"{rest}\n\n我以经到了。"
    else:
        text = (
            "我以经到了。"
            if language == "docx"
            else f'{COMMENTS.get(language, "//")} 我以经到了。\nx = "他以经走了。"\n'
        )
    assert fixed(text, checker.check(text, language)) == text.replace("我以经到了。", "我已经到了。")


@pytest.mark.parametrize("language", [*CASES, "go", "yaml"])
@given(st.lists(st.sampled_from(MARKUP), max_size=40).map("".join))
def test_any_markup_is_read_and_its_offsets_hold(language, text):
    spans = []
    for sentence in extract(text, language).sentences:
        for at, start, end, literal in sentence.pieces:
            spans.append((sentence.start + start, sentence.start + end))
            written = re.sub("[\0\ud800]", "\ufffd", text[slice(*spans[-1])])
            assert not literal or written == sentence.text[at : at + end - start]
    assert all(a[1] <= b[0] or a == b for a, b in pairwise(sorted(spans)))


@pytest.mark.parametrize("language", ["plaintext", "markdown", "latex", "html"])
@settings(max_examples=30)
@given(st.integers(0, 3000), st.integers(0, 4), st.sampled_from(["", "的", "。", "他走了。"]))
def test_reading_around_an_edit_agrees_with_reading_it_all(language, at, removed, typed):
    old = "".join(f"这是第{n}段，我已经到了。它有**两句**话。\n\n" for n in range(150))
    new = old[:at] + typed + old[at + removed :]
    patched = reparse(reparse(None, old, language, exact=True), new, language, exact=False)
    assert patched.document.paragraphs == extract(new, language).paragraphs
    assert patched.document.is_exact == (new == old)
