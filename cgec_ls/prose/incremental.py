"""Reads a long document again after an edit, without parsing all of it."""

from bisect import bisect_left, bisect_right
from typing import NamedTuple

from rapidfuzz.distance import Postfix, Prefix

from . import Extract, extract
from .sentence import Sentence

SHORT = 1500  # characters; up to here a whole parse is as quick


class Parse(NamedTuple):
    text: str
    extract: Extract
    edited: list[Sentence]  # those that the last edit touched
    is_exact: bool  # false if only the lines around the edit were read


def difference(old: str, new: str) -> tuple[int, int, int]:
    """`old[start:old_end]` became `new[start:new_end]`."""
    start = Prefix.similarity(old, new)
    kept = min(Postfix.similarity(old, new), len(old) - start, len(new) - start)
    return start, len(old) - kept, len(new) - kept


def reparse(previous: Parse | None, text: str, language: str, *, exact: bool) -> Parse:
    if previous is None:
        return Parse(text, extract(text, language), [], is_exact=True)
    if previous.text == text and (previous.is_exact or not exact):
        return previous
    start, old_end, new_end = difference(previous.text, text)
    patch = None if exact or len(text) <= SHORT else _patched(previous, text, language, start, old_end)
    whole = patch or extract(text, language)
    edited = whole.sentences[slice(*_touched(whole.sentences, start, new_end))]
    return Parse(text, whole, previous.edited if previous.text == text else edited, is_exact=not patch)


def _touched(sentences: list[Sentence], start: int, end: int) -> tuple[int, int]:
    first = max(bisect_left(sentences, start, key=lambda s: s.start) - 1, 0)
    return first, bisect_right(sentences, end, key=lambda s: s.start)


def _patched(previous: Parse, text: str, language: str, start: int, end: int) -> Extract | None:
    """None unless the lines around the edit, before it was made, read alone as they did in place."""
    old, (sentences, disabled, traditional) = previous.text, previous.extract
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
        return _moved(extract(part, language, traditional=traditional).sentences, low)

    if 2 * (high - low) > len(old) or read(old[low:high]) != sentences[first:last]:
        return None
    patched = sentences[:first] + read(text[low : high + growth]) + _moved(sentences[last:], growth)
    return Extract(patched, disabled, traditional)


def _moved(sentences: list[Sentence], shift: int) -> list[Sentence]:
    return [Sentence(sentence.start + shift, *sentence[1:]) for sentence in sentences]
