"""Words and their parts of speech."""

from typing import NamedTuple

import rjieba


class Word(NamedTuple):
    text: str
    tag: str  # jieba's part of speech
    start: int

    @property
    def end(self) -> int:
        return self.start + len(self.text)


def part_of_speech(text: str) -> str:
    """The first letter of its tag, or nothing if the text is not one word."""
    (word, tag), *_ = rjieba.tag(text, False)
    return str(tag[0]) if word == text else ""


def words_by_position(text: str, *, guess: bool = False) -> list[Word]:
    """The word that each character is in. With `guess`, unknown words and names are joined too."""
    words: list[Word] = []
    for word, tag in rjieba.tag(text, guess):
        words += [Word(word, tag, len(words))] * len(word)
    return words
