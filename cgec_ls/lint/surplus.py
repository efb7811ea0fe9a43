"""Rules that are a table of patterns, each with a part too many."""

import re
from collections.abc import Iterator, Mapping

from .lint import Kind, Lint
from .passage import Passage
from .rule import SentenceRule
from .wording import Wording


def surplus_rule(kind: Kind, why: Wording, patterns: Mapping[str, str], cue: str) -> SentenceRule:
    """A pattern's group `extra` is the part to remove, and its value an example of what is right."""
    compiled = {re.compile(pattern): why.filled(example) for pattern, example in patterns.items()}

    def find(passage: Passage) -> Iterator[Lint]:
        for pattern, told in compiled.items():
            for match in pattern.finditer(passage.text):
                if passage.starts_word(match.start()) and passage.starts_word(match.end()):
                    yield Lint(*match.span("extra"), "", told, reach=match.span())

    return SentenceRule(kind, find, cue)
