"""The models' tokens, and the phrases that the tagger can add."""

import json
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from cgec_ls.model.symbols import LATIN, NUMBER, SPECIALS, UNK, Operation
from cgec_ls.text.edits import extract_edits
from cgec_ls.text.edits.classify import classify

from ..data.files import Pair

TOKENS, PHRASES, LONGEST_PHRASE = 6656, 2048, 4


@dataclass(frozen=True)
class Tags:
    """By position, where 0 is [CLS]."""

    operations: list[Operation]
    replaced: dict[int, str]
    added: dict[int, str]  # the phrase after the position


def tag(source: str, target: str) -> Tags:
    tags = Tags([Operation.KEEP] * (len(source) + 2), {}, {})
    for start, end, new in extract_edits(source, target):
        moved = classify(source[start:end], new) == "W"
        for offset, at in enumerate(range(start + 1, end + 1)):
            if moved:
                tags.operations[at] = Operation.MOVE
            elif offset < len(new):
                tags.operations[at], tags.replaced[at] = Operation.REPLACE, new[offset]
            else:
                tags.operations[at] = Operation.DELETE
        if len(new) > end - start:
            tags.added[end] = new[end - start :]
    return tags


@dataclass(frozen=True)
class Vocabulary:
    tokens: list[str]
    phrases: list[str]  # the first is "": something is missing, but no known phrase

    @classmethod
    def build(cls, sentences: Iterable[str], pairs: Iterable[Pair]) -> "Vocabulary":
        characters = Counter(c for sentence in sentences for c in sentence)
        tokens = [*SPECIALS, *(c for c, _ in characters.most_common(TOKENS - len(SPECIALS)))]
        plain = set(tokens) - {LATIN, NUMBER}
        added = Counter(phrase for pair in pairs for phrase in tag(*pair).added.values())
        usable = [p for p, _ in added.most_common() if len(p) <= LONGEST_PHRASE and set(p) <= plain]
        return cls(tokens, ["", *usable][:PHRASES])

    @classmethod
    def read(cls, path: Path) -> "Vocabulary":
        return cls(**json.loads(path.read_bytes()))

    def write(self, path: Path) -> None:
        words = {"tokens": self.tokens, "phrases": self.phrases}
        path.write_text(json.dumps(words, ensure_ascii=False), "utf-8")

    @cached_property
    def _token_ids(self) -> dict[str, int]:
        return {token: i for i, token in enumerate(self.tokens)}

    @cached_property
    def _phrase_ids(self) -> dict[str, int]:
        return {phrase: i for i, phrase in enumerate(self.phrases)}

    def encode(self, text: str) -> list[int]:
        return [self._token_ids.get(symbol, UNK) for symbol in text]

    def phrase_id(self, text: str) -> int:
        """Of the longest known prefix; a later round can add the rest."""
        while text not in self._phrase_ids:
            text = text[:-1]
        return self._phrase_ids[text]
