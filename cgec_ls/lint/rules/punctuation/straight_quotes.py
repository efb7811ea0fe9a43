import re
from collections.abc import Iterator

from ....text.scripts import han_count
from ...lint import Kind, Lint
from ...passage import Passage
from ...rule import SentenceRule
from ...wording import Wording

KIND = Kind(
    "straight-quotes",
    Wording("Straight quotes", "直引号"),
    Wording("Chinese quotation marks open and close: “…” or 「…」.", "中文引号分前后：“……”或「……」。"),
    wrong='这就是所谓的"顺其自然"。',
    right="这就是所谓的“顺其自然”。",
    severity="information",
)
_PAIR = re.compile('"([^"]{1,200})"')


def find(passage: Passage) -> Iterator[Lint]:
    """Only in running text: elsewhere, or after `=` or `(`, the marks are those of a string."""
    text, (opening, closing) = passage.written, "「」" if passage.traditional else "“”"
    if text.count('"') % 2 == 0 and re.search("[，。！？]", text):
        for match in _PAIR.finditer(text):
            start, end = match.span()
            if han_count(match[1]) and not re.search(r"[!-~] ?$", text[max(start - 2, 0) : start]):
                yield from (Lint(start, start + 1, opening), Lint(end - 1, end, closing))


RULE = SentenceRule(KIND, find, cue='"', reads_written=True)
