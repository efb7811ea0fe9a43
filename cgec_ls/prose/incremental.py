"""Reads a long document again after an edit, without parsing all of it."""

from bisect import bisect_left, bisect_right
from contextlib import suppress
from typing import NamedTuple

from rapidfuzz.distance import Postfix, Prefix

from ..errors import CheckError
from . import extract
from .document import Document
from .sentence import Sentence

SHORT = 1500  # characters; up to here a whole parse is as quick


class Parse(NamedTuple):
    document: Document
    edited: list[Sentence]  # those that the last edit touched


def difference(old: str, new: str) -> tuple[int, int, int]:
    """`old[start:old_end]` became `new[start:new_end]`."""
    start = Prefix.similarity(old, new)
    kept = min(Postfix.similarity(old, new), len(old) - start, len(new) - start)
    return start, len(old) - kept, len(new) - kept


def reparse(previous: Parse | None, text: str, language: str, *, exact: bool) -> Parse:
    if previous is None:
        return Parse(extract(text, language), [])
    old = previous.document
    if old.text == text and (old.is_exact or not exact):
        return previous
    start, old_end, new_end = difference(old.text, text)
    patch = None
    if not exact and len(text) > SHORT:
        with suppress(CheckError):  # a few lines of a notebook are no notebook
            patch = _patched(old, text, language, start, old_end)
    whole = patch or extract(text, language)
    edited = whole.sentences[slice(*_touched(whole.sentences, start, new_end))]
    return Parse(whole, previous.edited if old.text == text else edited)


def _touched(sentences: list[Sentence], start: int, end: int) -> tuple[int, int]:
    first = max(bisect_left(sentences, start, key=lambda s: s.start) - 1, 0)
    return first, bisect_right(sentences, end, key=lambda s: s.start)


def _patched(previous: Document, text: str, language: str, start: int, end: int) -> Document | None:
    """None unless the lines around the edit, before it was made, read alone as they did in place."""
    old, sentences = previous.text, previous.every_sentence
    if "cgec-ls" in text or "cgec-ls" in old:
        return None  # a directive reaches beyond those lines
    first, last = _touched(sentences, start, end)
    if not sentences or sentences[first].start > start:
        low, first = 0, 0
    else:
        low = old.rfind("\n", 0, sentences[first].start) + 1
    high = (old.find("\n", sentences[last].end) + 1 or len(old)) if last < len(sentences) else len(old)
    # A paragraph is a safer unit than a line, where there is a short one.
    gap = "\r\n\r\n" if "\r\n" in old[:SHORT] else "\n\n"
    low = found + len(gap) if (found := old.rfind(gap, max(low - SHORT, 0), low)) >= 0 else low
    high = found + len(gap) // 2 if (found := old.find(gap, high - len(gap) // 2, high + SHORT)) >= 0 else high
    first, last = (bisect_left(sentences, at, key=lambda s: s.start) for at in (low, high))
    growth = len(text) - len(old)

    def read(part: str) -> list[Sentence]:
        found = _moved(extract(part, language, traditional=previous.traditional).every_sentence, low)
        if found and first < last:  # the lines may begin in the middle of a long paragraph
            found[0] = found[0]._replace(opens_paragraph=sentences[first].opens_paragraph)
        return found

    if 2 * (high - low) > len(old) or read(old[low:high]) != sentences[first:last]:
        return None
    patched = sentences[:first] + read(text[low : high + growth]) + _moved(sentences[last:], growth)
    return Document(text, patched, previous.disabled, previous.traditional, is_exact=False)


def _moved(sentences: list[Sentence], shift: int) -> list[Sentence]:
    return [Sentence(sentence.start + shift, *sentence[1:]) for sentence in sentences]
