"""The dictionary, and which characters sound or look alike."""

import json
import lzma
from collections import defaultdict
from enum import IntEnum
from functools import cached_property
from itertools import takewhile
from pathlib import Path

COMMON_ENOUGH = 100  # times in the corpus, for a word to be offered where half of it is missing


class Sound(IntEnum):
    UNLIKE = 0
    SAME_INITIAL = 1
    NEAR = 2  # zh and z, in and ing
    SAME_SYLLABLE = 3
    SAME_TONE = 4


def _blurred(syllable: str) -> str:
    syllable = syllable[:1] + syllable[1:].removeprefix("h").removesuffix("g")
    return "l" + syllable[1:] if syllable.startswith("n") else syllable


class Lexicon:
    def __init__(self, path: Path) -> None:
        tables = json.loads(lzma.decompress(path.read_bytes()))
        self.words: dict[str, int] = tables["words"]  # with their counts in the corpus, commonest first
        self.mistyped: dict[str, str] = tables["mistyped"]  # what was meant, commonest first
        self.same_sound: dict[str, str] = tables["same_sound"]
        self.same_shape: dict[str, str] = tables["same_shape"]
        self._pinyin: dict[str, str] = tables["pinyin"]
        self._word_pinyin: dict[str, str] = tables["word_pinyin"]
        self.sounds: dict[str, str] = tables["sounds"]
        self._homophones: dict[str, str] = {w: group for group in tables["homophones"] for w in group.split()}
        self.pairs = {word[i : i + 2] for word in self.words for i in range(len(word) - 1)}

    def homophones(self, word: str) -> list[str]:
        """Other two-character words with its syllables, commonest first."""
        return [other for other in self._homophones.get(word, "").split() if other != word]

    @cached_property
    def _completions(self) -> dict[str, str]:
        """By `字_` and `_字`: the characters that make a word of it, commonest first."""
        completions = defaultdict[str, str](str)
        for word in takewhile(lambda word: self.words[word] >= COMMON_ENOUGH, self.words):
            if len(word) == 2:
                completions[f"{word[0]}_"] += word[1]
                completions[f"_{word[1]}"] += word[0]
        return dict(completions)

    def completions(self, before: str, after: str, most: int) -> list[str]:
        """Characters that would make a word with the one before, or with the one after."""
        sides = (self._completions.get(key, "")[:most] for key in (f"{before}_", f"_{after}"))
        return list(dict.fromkeys("".join(sides)))

    def confusions(self, character: str) -> str:
        tables = self.mistyped, self.same_sound, self.same_shape
        return "".join(dict.fromkeys("".join(table.get(character, "") for table in tables)))

    def pinyin(self, word: str) -> str:
        return self._word_pinyin.get(word) or " ".join(self._pinyin.get(c, c).partition(" ")[0] for c in word)

    def sound(self, old: str, new: str) -> Sound:
        """Of the two characters that sound least alike."""
        if len(old) != len(new):
            return Sound.UNLIKE
        return min((self._sound(a, b) for a, b in zip(old, new, strict=True) if a != b), default=Sound.UNLIKE)

    def _sound(self, a: str, b: str) -> Sound:
        if set(self._pinyin.get(a, "").split()) & set(self._pinyin.get(b, "").split()):
            return Sound.SAME_TONE
        ours, theirs = (set(self.sounds.get(c, "").split()) for c in (a, b))
        if ours & theirs:
            return Sound.SAME_SYLLABLE
        if set(map(_blurred, ours)) & set(map(_blurred, theirs)):
            return Sound.NEAR
        return Sound.SAME_INITIAL if {s[:1] for s in ours} & {s[:1] for s in theirs} else Sound.UNLIKE

    def look_alike(self, old: str, new: str) -> bool:
        return len(old) == len(new) and all(
            a == b or b in self.same_shape.get(a, "") or a in self.same_shape.get(b, "")
            for a, b in zip(old, new, strict=True)
        )
