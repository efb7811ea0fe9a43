import re
from collections.abc import Iterator
from functools import lru_cache

from ....prose.document import Document
from ....text.characters import is_han
from ...lint import Kind, Lint, Located
from ...passage import Passage
from ...rule import Context, DocumentRule
from ...wording import Wording

KIND = Kind(
    "term",
    Wording("Project term", "术语表"),
    Wording(
        "A line of `.cgec-ls/terms.txt`, such as `登陆 -> 登录`, names the form that this project uses.",
        "`.cgec-ls/terms.txt` 中的一行（如 `登陆 -> 登录`）规定了本项目的写法。",
    ),
    wrong="请先登陆系统。",
    right="请先登录系统。",
)
_LATIN = re.compile("[A-Za-z0-9_]{2}|[A-Za-z0-9][-./][A-Za-z0-9]")


@lru_cache(maxsize=4)
def _lengths(forms: frozenset[str]) -> dict[str, list[int]]:
    """Of the forms that begin with each character, longest first."""
    lengths: dict[str, set[int]] = {}
    for form in forms:
        lengths.setdefault(form[0], set()).add(len(form))
    return {first: sorted(found, reverse=True) for first, found in lengths.items()}


def _cuts_latin(text: str, at: int) -> bool:
    return any((m := _LATIN.match(text, first)) and first < at < m.end() for first in range(max(at - 2, 0), at))


def find(document: Document, context: Context) -> Iterator[Located]:
    """A right form shields what is in it: with `服务 -> 服务器`, 服务器 stays. So `A -> A` is an exception."""
    terms = {right: right for right in context.terms.values()} | dict(context.terms)
    lengths = _lengths(frozenset(terms))
    for sentence in document.every_sentence if terms else ():
        text, done, passage = sentence.text, 0, None
        for start in (at for at, character in enumerate(text) if character in lengths):
            forms = (text[start : start + length] for length in lengths[text[start]] if start >= done)
            form = next((f for f in forms if f in terms and not _cuts_latin(text, start + len(f))), "")
            if form and not _cuts_latin(text, start):
                done, passage = start + len(form), passage or Passage(*sentence.key)
                is_whole = passage.is_word(start, done)
                cuts_word = not is_whole and is_han(form) and _is_across_words(passage, start, done)
                if terms[form] != form and not cuts_word:
                    yield sentence, Lint(start, done, terms[form], sure=is_whole)


def _is_across_words(passage: Passage, start: int, end: int) -> bool:
    """As 登陆 is in 刊登陆军, but not in 登陆页."""
    first, last = passage.words[start], passage.words[end - 1]
    return first != last and first.start < start and end < last.end


RULE = DocumentRule(KIND, find)
