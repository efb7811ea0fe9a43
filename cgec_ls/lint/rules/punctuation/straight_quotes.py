import re
from collections.abc import Iterator

from ....prose.document import Document
from ....prose.sentence import Sentence
from ....text.scripts import han_count
from ...lint import Kind, Lint, Located
from ...rule import Context, DocumentRule
from ...wording import Wording
from .half_width import FEWEST_FOR_A_STYLE

KIND = Kind(
    "straight-quotes",
    Wording("Straight quotes", "直引号"),
    Wording("Chinese quotation marks open and close: “…” or 「…」.", "中文引号分前后：“……”或「……」。"),
    wrong='这就是所谓的"顺其自然"。',
    right="这就是所谓的“顺其自然”。",
    severity="information",
)
_PAIR = re.compile('"([^"]{1,200})"')


def _in_sentence(sentence: Sentence) -> Iterator[Located]:
    """Only in running text: elsewhere, or after `=` or `(`, the marks are those of a string."""
    text, (opening, closing) = sentence.text, "「」" if sentence.traditional else "“”"
    if text.count('"') % 2 == 0 and re.search("[，。！？]", text):
        for match in _PAIR.finditer(text):
            start, end = match.span()
            if han_count(match[1]) and not re.search(r"[!-~] ?$", text[max(start - 2, 0) : start]):
                yield from ((sentence, Lint(at, at + 1, new)) for at, new in ((start, opening), (end - 1, closing)))


def find(document: Document, _: Context) -> list[Located]:
    """Where most of a document's quotes are straight, that is its style."""
    found = [place for sentence in document.sentences if '"' in sentence.text for place in _in_sentence(sentence)]
    curly = document.text.count("“") + document.text.count("「")
    return [] if len(found) / 2 > max(curly, FEWEST_FOR_A_STYLE) else found


RULE = DocumentRule(KIND, find)
