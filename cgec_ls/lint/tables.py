"""What was counted in edited text for the rules. `training/rule_tables.py` makes it."""

import json
import lzma
from dataclasses import dataclass
from functools import cache

from ..model.manifest import SHIPPED, verified

TABLES_FILE = "rules.json.xz"


@dataclass(frozen=True)
class Tables:
    """A list of words is a dictionary of their counts."""

    idioms: dict[str, int]  # of four characters
    near_idioms: dict[str, int]  # one slip away from an idiom, and right
    sounds: dict[str, str]  # a character's syllables, without tones
    shapes: dict[str, str]  # the characters that look like one
    variants: dict[str, str]  # the recommended form of each
    measures: dict[str, dict[str, int]]  # that each noun takes
    qualities: dict[str, int]  # words that follow 很
    reduplicated: dict[str, int]  # verbs
    simplified_only: str  # characters that Big5 has, but that Traditional text does not use
    traditional_spellings: dict[str, int]  # words that conversion from Simplified would write otherwise
    regional: dict[str, list[str]]  # pairs of characters from Taiwan and Hong Kong, with the words they sound like


@cache
def tables() -> Tables:
    """The shipped ones, whichever models are in use."""
    return Tables(**json.loads(lzma.decompress(verified(SHIPPED, TABLES_FILE).read_bytes())))
