"""What the BiLSTM-CRF sees of each character."""

import json
import lzma
import math
from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Any

import rjieba
import spacy
import torch
from spacy.tokens import Doc
from torch import Tensor

from ..errors import ModelError

PARSER = "zh_core_web_sm"
BINS = 12  # of a probability or a PMI; bin 0 is "unknown"
COLUMNS = ("character", "left", "right", "tag", "probability", "pmi_left", "pmi_right", "word", "head", "relation")


@cache
def _parser() -> Any:
    try:
        # It is given jieba's words, which the statistics are counted on, so needs no segmenter.
        config = {"nlp": {"tokenizer": {"segmenter": "char"}}}
        return spacy.load(PARSER, exclude=["ner", "attribute_ruler", "tokenizer"], config=config)
    except OSError:
        raise ModelError(f"The dependency parser is missing: run `python -m spacy download {PARSER}`.") from None


def parsed(texts: Iterable[str], *, with_heads: bool = True) -> Iterator[Any]:
    parser = _parser()
    words = (rjieba.cut(text) for text in texts)
    documents = (Doc(parser.vocab, cut, [False] * len(cut)) for cut in words)
    yield from parser.pipe(documents, disable=[] if with_heads else ["parser"])


@dataclass(frozen=True)
class Tables:
    """In each list, an item's number is its index plus one: 0 is "unknown"."""

    characters: list[str]
    bigrams: list[str]
    words: list[str]
    tags: list[str]
    relations: list[str]
    tag_bins: dict[str, int]  # by "word tag": the probability of that tag for that word
    pmi_bins: dict[str, int]  # by "word word"

    @classmethod
    def read(cls, path: Path) -> "Tables":
        return cls(**json.loads(lzma.decompress(path.read_bytes())))

    def write(self, path: Path) -> None:
        path.write_bytes(lzma.compress(json.dumps(asdict(self), ensure_ascii=False).encode()))

    @cached_property
    def _numbers(self) -> list[dict[str, int]]:
        lists = self.characters, self.bigrams, self.words, self.tags, self.relations
        return [{item: number for number, item in enumerate(items, 1)} for items in lists]

    def encode(self, document: Any) -> Tensor:
        """A row of `COLUMNS` for each character."""
        characters, bigrams, words, tags, relations = self._numbers
        cut = ["^", *(token.text for token in document), "$"]
        marked, rows = "".join(cut), list[tuple[int, ...]]()
        for i, token in enumerate(document, 1):
            of_word = (
                self.tag_bins.get(f"{token.text} {token.tag_}", int(token.text in words)),
                *(self.pmi_bins.get(f"{cut[k]} {cut[k + 1]}", 0) for k in (i - 1, i)),
                words.get(token.text, 0), words.get(token.head.text, 0), relations.get(token.dep_, 0),
            )  # fmt: skip
            for offset, character in enumerate(token.text):
                around = (bigrams.get(marked[k : k + 2], 0) for k in (len(rows), len(rows) + 1))
                rows.append(
                    (characters.get(character, 0), *around, 2 * tags.get(token.tag_, 0) + (offset > 0), *of_word)
                )
        return torch.tensor(rows, dtype=torch.long).view(-1, len(COLUMNS))


def probability_bin(probability: float) -> int:
    return max(1, min(BINS - 1, round(BINS - 1 + 1.5 * math.log2(probability))))


def pmi_bin(pmi: float) -> int:
    return max(1, min(BINS - 1, round(pmi + 3)))
