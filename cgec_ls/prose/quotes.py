"""Quotation marks. What stands between them is someone else's words, a title, or a word that is talked about."""

import re
from collections import defaultdict
from collections.abc import Iterator

from ..text.spans import Span, Spans

_PAIRS = "“” ‘’ 「」 『』 ﹁﹂ ﹃﹄ ｢｣ 〝〞 《》 〈〉 «» \"\" ＂＂ ''".split()
_OPENER_OF = {closer: opener for opener, closer in map(tuple, _PAIRS)}
QUOTATION_MARK = re.compile(f"[{''.join(_PAIRS)}]")
_BRACKETED = re.compile("[（(][^（()）]*[)）]")
_APOSTROPHE = re.compile("[A-Za-z]['’][A-Za-z]")
_UNIT_OR_PLURAL = re.compile("[0-9][\"'’”]|s['’]")  # 5", users'

LONGEST_MENTION, REACH = 6, 200  # characters
_SPEECH = re.compile(r"[说說道问問答喊][：:，,]?\s*$")
_ABOUT_SPELLING = re.compile("[写寫打读讀念拼]成|[误誤应應][写寫作为為]|[错錯别別]字|[写寫]法|→")


def _pairs(text: str) -> Iterator[tuple[int | None, int | None]]:
    """Where each opening mark and its closing mark stand. Either may be missing."""
    opened: defaultdict[str, list[int]] = defaultdict(list)
    for match in QUOTATION_MARK.finditer(text):
        at, mark = match.start(), match[0]
        if at and _APOSTROPHE.match(text, at - 1):
            continue
        if waiting := opened[_OPENER_OF.get(mark, "")]:
            yield waiting.pop(), at
        elif at and _UNIT_OR_PLURAL.match(text, at - 1):
            continue
        elif _OPENER_OF.get(mark, mark) == mark:
            opened[mark].append(at)
        else:
            yield None, at
    yield from ((at, None) for at in sorted(at for waiting in opened.values() for at in waiting))


def quoted_spans(sentence: str) -> Spans:
    """What stands in quotes, title marks or brackets."""
    quoted = ((start, end) for start, end in _pairs(sentence) if start is not None and end is not None)
    return Spans((*quoted, *(match.span() for match in _BRACKETED.finditer(sentence))))


class Quotations:
    """Reads a document's paragraphs in turn, as a quotation may run over several."""

    def __init__(self) -> None:
        self._opened: dict[str, int] = {}  # each further paragraph of a quotation may repeat its opening mark

    def read(self, text: str, offsets: list[int]) -> Iterator[Span]:
        """The quoted spans that end in this paragraph. `offsets` places each of its characters."""
        for start, end in _pairs(text):
            if start is not None and end is not None:
                yield offsets[start], offsets[end] + 1
                continue
            yield offsets[0], offsets[-1] + 1  # with a mark missing or turned round, any of it may be quoted
            at = start or end or 0
            if (opener := _OPENER_OF.get(text[at], "")) in self._opened:
                yield self._opened.pop(opener), offsets[at]
            elif start is not None:
                self._opened.setdefault(text[at], offsets[at])


def is_mentioned(sentence: str, start: int, end: int, new: str) -> bool:
    """Whether the text that a fix would change is shown for its spelling, and not used."""
    cut = max(start - REACH, 0)
    sentence, start, end = sentence[cut : end + REACH], start - cut, end - cut
    for first, last in _pairs(sentence):
        if first is None or last is None or not (first < start and end <= last):
            continue
        quoted, corrected = sentence[first + 1 : last], sentence[first + 1 : start] + new + sentence[end:last]
        if sentence[first] + corrected + sentence[last] in sentence:  # “我以经到了”应为“我已经到了”
            return True
        if len(quoted) <= LONGEST_MENTION and quoted.isalnum() and not _SPEECH.search(sentence[:first][-4:]):
            return True  # “以经”是常见的错误
    # 不要把已经写成以经: the sentence is about spelling, and has the right form too.
    right_forms = sentence[max(start - 1, 0) : start] + new, new + sentence[end : end + 1]
    is_shown = len(new) == end - start and any(len(form) > len(new) and form in sentence for form in right_forms)
    return is_shown and bool(_ABOUT_SPELLING.search(sentence))
