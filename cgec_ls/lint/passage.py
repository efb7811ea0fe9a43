"""A sentence as a rule reads it."""

from functools import cached_property

from ..prose.quotes import quoted_spans
from ..text.edits import Edit
from ..text.scripts import to_simplified
from ..text.spans import Spans
from ..text.traditional import to_traditional
from ..text.words import Word, words_by_position

NEAR = 16  # characters on each side that settle a replacement's Traditional form


class Passage:
    """`text` is `written` in Simplified characters, one for one, so that a rule is written once for both scripts."""

    def __init__(self, written: str, traditional: bool) -> None:
        self.written, self.traditional = written, traditional
        self.text = self.simplified(written)

    def simplified(self, text: str) -> str:
        return to_simplified(text) if self.traditional else text

    @cached_property
    def words(self) -> list[Word]:
        """The word that each character of `text` is in."""
        return words_by_position(self.text)

    @cached_property
    def quoted(self) -> Spans:
        return quoted_spans(self.written)

    def is_word(self, start: int, end: int) -> bool:
        """Whether the span cuts no word: 比 in 比他高, but not in 比赛."""
        return self.starts_word(start) and self.starts_word(end)

    def starts_word(self, at: int) -> bool:
        return at == len(self.text) or self.words[at].start == at

    def tags(self, start: int, end: int) -> list[str]:
        """The parts of speech of the span, read by itself."""
        return [word.tag for word in words_by_position(self.text[start:end])]

    def as_written(self, start: int, end: int, new: str) -> str | None:
        """A replacement for `text`, in the sentence's own script. None if it is only a matter of script or region."""
        if not self.traditional:
            return new
        first = max(start - NEAR, 0)
        near = slice(first, end + NEAR)
        return to_traditional(self.written[near], self.text[near], Edit(start - first, end - first, new))
