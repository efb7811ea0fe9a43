"""The whole words that a lint falls in: 因 → 应 is shown as 因该 → 应该."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from ..text.characters import OBJECT, is_han
from ..text.edits import Edit, ErrorType, apply_edits
from ..text.spans import Span
from ..text.words import words_by_position
from .lint import Lint
from .passage import Passage
from .pinyin import pinyin

if TYPE_CHECKING:
    from ..model.speller.lexicon import Lexicon

NEAR = 16  # characters on each side that the words are found in
LONGEST_TERM = 4  # a rule's pattern that is no longer is quoted whole
QUOTED_BEFORE = 3  # at least, to say where a word is missing


class Words(NamedTuple):
    written: str
    corrected: str
    before: str  # the words just before the place
    pinyin: tuple[str, str]  # as written, and as corrected
    term: str  # the word to offer for the dictionary, or nothing


def words_of(passage: Passage, lints: Sequence[Lint], lexicon: "Lexicon") -> list[Words]:
    """The lints must not overlap. Each is read with the sentence's other misspellings mended."""
    edits = [Edit(lint.start, lint.end, passage.simplified(lint.replacement or "")) for lint in lints]
    context = apply_edits(passage.text, (edit for edit in edits if edit.end - edit.start == len(edit.replacement)))
    return [_words(passage, context, lint, edit, lexicon) for lint, edit in zip(lints, edits, strict=True)]


def _words(passage: Passage, context: str, lint: Lint, edit: Edit, lexicon: "Lexicon") -> Words:
    first = max(edit.start - NEAR, 0)
    near, error_type = slice(first, edit.end + NEAR), lint.type_in(passage.written)
    plain, written, start, end = passage.text[near], passage.written[near], edit.start - first, edit.end - first
    new, shown = (plain[start:end], "") if lint.replacement is None else (edit.replacement, lint.replacement)
    mended = context[near][:start] + new + context[near][end:]
    left, right = _whole(plain, mended, Edit(start, end, new), error_type)
    if lint.reach and error_type == "S" and lint.reach[1] - lint.reach[0] <= LONGEST_TERM:
        left, right = min(left, lint.reach[0] - first), max(right, lint.reach[1] - first)
    growth, guessed = len(new) - (end - start), words_by_position(plain, guess=True)[min(start, len(plain) - 1)]
    terms = written[left:right], written[guessed.start : guessed.end]
    before = words_by_position(context[near])[max(start - QUOTED_BEFORE, 0)].start
    return Words(
        written=written[left:right].replace(OBJECT, "…"),
        corrected=(written[left:start] + shown + written[end:right]).replace(OBJECT, "…"),
        before=written[before:start].replace(OBJECT, "…").strip(),
        pinyin=(pinyin(lexicon, plain, left, right), pinyin(lexicon, mended, left, right + growth)),
        term=next((term for term in terms if len(term) > 1 and is_han(term) and error_type == "S"), ""),
    )


def _whole(plain: str, mended: str, edit: Edit, error_type: ErrorType) -> Span:
    start, end, new = edit
    if error_type in "RM" or not new:
        return start, end
    words = words_by_position(mended)
    first, last = words[start], words[start + len(new) - 1]
    left, right = first.start, end + last.end - start - len(new)
    if error_type == "W":  # what moves may cut a word in either text
        words = words_by_position(plain)
        left, right = min(left, words[start].start), max(right, words[end - 1].end)
    return (left, right) if is_han(first.text + last.text) else (start, end)
