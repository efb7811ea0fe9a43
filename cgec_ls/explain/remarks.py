"""Changes to a sentence's symbols, told in terms of the sentence as it was written."""

import re
from dataclasses import dataclass

from ..correct.draft import Change
from ..correct.lexicon import Lexicon, Sound
from ..correct.tokens import OBJECT, Tokens, is_han, tokenize
from ..correct.words import words_by_position
from ..edits import Edit, apply_edits
from ..edits.classify import classify
from ..finding import Remark
from ..prose.scripts import to_simplified
from .kinds import BY_TYPE, kind_of
from .traditional import to_traditional

NEAR = 16  # symbols on each side of an edit that its kind, words and script are read from
_UNREADABLE = re.compile(f"[a-z' ]+|.*{OBJECT}.*")  # pinyin being composed, or inline code


@dataclass(frozen=True)
class Remarker:
    lexicon: Lexicon
    sentence: str
    tokens: Tokens
    simplified: str  # the symbols as the models read them
    traditional: bool

    @classmethod
    def of(cls, lexicon: Lexicon, sentence: str, traditional: bool) -> "Remarker":
        tokens = tokenize(sentence)
        simplified = to_simplified(tokens.symbols) if traditional else tokens.symbols
        return cls(lexicon, sentence, tokens, simplified, traditional)

    def remarks(self, changes: list[Change], sure: float) -> tuple[Remark, ...]:
        safe = [change for change in changes if self._is_safe(change.edit)]
        respelt = (c.edit for c in safe if c.edit.end - c.edit.start == len(c.edit.replacement) and not c.is_hint)
        context = apply_edits(self.simplified, respelt)
        return tuple(filter(None, (self._remark(change, context, sure) for change in safe)))

    def _is_safe(self, edit: Edit) -> bool:
        (start, end, new), spans = edit, self.tokens.spans
        if any(self.sentence[at].isascii() for at, _ in spans[start:end]):
            return False  # half-width punctuation, which the models saw widened
        if self.lexicon.sound(self.simplified[start:end], new) >= Sound.NEAR:
            return True
        # No model can tell what is missing or redundant beside a word that it cannot read.
        return not any(_UNREADABLE.fullmatch(self.sentence, *span) for span in spans[max(start - 1, 0) : end + 1])

    def _remark(self, change: Change, context: str, sure: float) -> Remark | None:
        """`context` has the sentence's other misspellings mended, so that its words can be found."""
        first = max(change.edit.start - NEAR, 0)
        near = slice(first, change.edit.end + NEAR)
        plain, written = self.simplified[near], self.tokens.symbols[near]
        start, end, new = edit = Edit(change.edit.start - first, change.edit.end - first, change.edit.replacement)
        fix, *others = (
            to_traditional(written, plain, Edit(start, end, option)) if self.traditional else option
            for option in (new, *change.alternatives)
        )
        if fix is None:
            return None
        error_type = classify(plain[start:end], new)
        left, right = _whole_words(context[near], edit) if error_type == "S" else (start, end)
        guessed = words_by_position(plain, guess=True)[min(start, len(plain) - 1)]
        terms = written[left:right], written[guessed.start : guessed.end]
        corrected = plain[left:start] + new + plain[end:right]
        return Remark(
            *self.tokens.span(*change.edit[:2]),
            replacement=None if change.is_hint else fix,
            alternatives=tuple(other for other in others if other is not None),
            type=error_type,
            kind=BY_TYPE[error_type] if change.is_hint else kind_of(plain, edit, self.lexicon),
            confidence=round(change.confidence, 3),
            sure=change.confidence >= sure and not change.is_hint,
            words=(written[left:right], written[left:start] + fix + written[end:right]),
            pinyin=(self.lexicon.pinyin(plain[left:right]), self.lexicon.pinyin(corrected)),
            term=next((term for term in terms if len(term) > 1 and is_han(term) and error_type == "S"), ""),
        )


def _whole_words(text: str, edit: Edit) -> tuple[int, int]:
    """The span of the corrected words: 因 → 应 is shown as 因该 → 应该."""
    words, end = words_by_position(apply_edits(text, [edit])), edit.start + len(edit.replacement)
    first, last = words[edit.start], words[end - 1]
    return (first.start, edit.end + last.end - end) if is_han(first.text + last.text) else edit[:2]
