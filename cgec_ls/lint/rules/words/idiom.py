from collections import defaultdict
from collections.abc import Iterator
from functools import cache

from ....text.words import words_by_position
from ...lint import Kind, Lint
from ...passage import Passage
from ...rule import SentenceRule
from ...tables import Tables, tables
from ...usage import pairs_in
from ...wording import Wording

KIND = Kind(
    "idiom",
    Wording("Misspelt idiom", "成语别字"),
    Wording(
        "An idiom's characters are fixed, even where another sounds the same.",
        "成语的用字是固定的，不能换成同音字或形近字。",
    ),
    wrong="他迫不急待地打开了信。",
    right="他迫不及待地打开了信。",
)
LENGTH, HALF = 4, 2
COMMON = 20  # uses that show another dictionary word to be a misspelling of it, and not an idiom too
_FITS_ANYWHERE = frozenset("的地了是以被使我你他它二两")


class Idioms:
    """One half of a misspelt idiom is still right, so they are found by their halves."""

    def __init__(self, counted: Tables) -> None:
        self._tables, self._by_half = counted, defaultdict[str, list[tuple[int, str]]](list)
        for idiom in counted.idioms:
            for offset in (0, HALF):
                self._by_half[idiom[offset : offset + HALF]].append((offset, idiom))

    def _are_alike(self, written: str, right: str) -> bool:
        sounds, shapes = self._tables.sounds, self._tables.shapes
        usual = sounds.get(written, "").partition(" ")[0]
        is_alike = usual in sounds.get(right, "").split() or written in shapes.get(right, "")
        return is_alike and written not in _FITS_ANYWHERE

    def slips(self, text: str) -> Iterator[tuple[int, int, str]]:
        """Each stretch that is one like character away from an idiom: its start, that place, and the idiom."""
        for at, half in enumerate(pairs_in(text)):
            for offset, idiom in self._by_half.get(half, ()):
                start, other = at - offset, HALF - offset
                if 0 <= start <= len(text) - LENGTH:
                    is_first_right = text[start + other] == idiom[other]
                    if is_first_right != (text[start + other + 1] == idiom[other + 1]):
                        wrong = other + is_first_right
                        if self._are_alike(text[start + wrong], idiom[wrong]):
                            yield start, start + wrong, idiom


def _stands_alone(text: str, start: int, at: int, idiom: str) -> bool:
    """Whether the stretch is no part of its neighbours' words, and is not right words side by side: 令人惊异."""
    first = max(start - LENGTH, 0)
    near, start, at = text[first : start + 2 * LENGTH], start - first, at - first
    words, mended = words_by_position(near), words_by_position(near[:start] + idiom + near[start + LENGTH :])
    is_whole = words[start].start == start and words[start + LENGTH - 1].end == start + LENGTH
    is_odd = len(words[at].text) == 1 or (len(words[at].text) == LENGTH and tables().idioms[idiom] >= COMMON)
    return is_whole and is_odd and mended[at].text == idiom


@cache
def _idioms() -> Idioms:
    return Idioms(tables())


def find(passage: Passage) -> Iterator[Lint]:
    """Taiwan and Hong Kong have forms of their own, and an idiom in quotes may be a pun."""
    text, counted = passage.text, tables()
    for start, at, idiom in () if passage.traditional else _idioms().slips(text):
        written = text[start : start + LENGTH]
        is_right = written in counted.idioms or written in counted.near_idioms
        if not is_right and _stands_alone(text, start, at, idiom) and not passage.quoted.within(at, at + 1):
            yield Lint(at, at + 1, idiom[at - start], reach=(start, start + LENGTH))


RULE = SentenceRule(KIND, find, least_gain=2)
