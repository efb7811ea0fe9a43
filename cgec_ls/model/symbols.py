"""Text as the models see it: a string with one symbol for each token."""

import re
from dataclasses import dataclass
from enum import IntEnum

from ..text.characters import HAN, OBJECT, WIDENED
from ..text.scripts import to_simplified

SPECIALS = ("[PAD]", "[UNK]", "[CLS]", "[SEP]")
PAD, UNK, BOS, EOS = range(4)
LATIN, NUMBER = "A", "0"
MAX_TOKENS = 126  # the models have 128 positions, two of them for [CLS] and [SEP]

_LETTERS = f"A-Za-zÀ-ÖØ-öø-ɏḀ-ỿＡ-Ｚａ-ｚ{OBJECT}"
_ALNUM = f"{_LETTERS}0-9０-９"
_INVISIBLE = "\u00ad\u200b-\u200f\u2060\ufeff\ufe00-\ufe0f"
_TOKEN = re.compile(
    rf"(?P<run>[{_ALNUM}]+(?:(?:[-_./:+#&@'=]+|,(?=\d{{3}})| +)[{_ALNUM}]+)*[+#%％]*)"
    rf"|[^\s{_INVISIBLE}]"
)
_LETTER = re.compile(f"[{_LETTERS}]")
_NARROW = re.compile(rf"(?<=[{HAN}])[,;:?!()]|[,;:?!()](?=[{HAN}])|(?<=[{HAN}])\.(?=[{HAN}]|$)")


class Operation(IntEnum):
    """What the tagger does with a token."""

    KEEP = 0
    DELETE = 1
    REPLACE = 2
    MOVE = 3


@dataclass(frozen=True, slots=True)
class Tokens:
    symbols: str
    spans: list[tuple[int, int]]  # where each symbol stands in the text

    def in_simplified(self, traditional: bool) -> str:
        """As the models read them."""
        return to_simplified(self.symbols) if traditional else self.symbols

    def span(self, start: int, end: int) -> tuple[int, int]:
        """Of those symbols, in the text. An empty one goes with the symbol before it."""
        if start < end:
            return self.spans[start][0], self.spans[end - 1][1]
        at = self.spans[start - 1][1] if start else self.spans[0][0]
        return at, at


def tokenize(text: str) -> Tokens:
    """A Latin run becomes "A" and a number "0", so that no model can misspell either.

    White space is dropped, and half-width punctuation beside Han characters is widened.
    """
    matches = list(_TOKEN.finditer(text))
    joined = "".join((LATIN if _LETTER.search(m[0]) else NUMBER) if m.lastgroup else m[0] for m in matches)
    return Tokens(_NARROW.sub(lambda m: m[0].translate(WIDENED), joined), [m.span() for m in matches])


def symbols(text: str) -> str:
    return tokenize(text).symbols
