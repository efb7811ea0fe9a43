"""Pieces of regular expression that rules share. Stretches are bounded, so that no search is quadratic."""

from ..text.characters import HAN

H = f"[{HAN}]"
BREAKS = "，。；：！？,;:!?…"
IN_CLAUSE = f"[^{BREAKS}]"
CLAUSE_START = f"(?<![^{BREAKS}“‘（\\s])"
CLAUSE_END = f"(?![^{BREAKS}.”’）\\s])"
PRONOUN = "(?:[我你他她]们?|您|咱们)"
NUMERALS = "零〇一二两三四五六七八九十百千万亿"
NUMBER = f"(?:\\d[\\d.,]{{0,12}}+ ?[万亿]?|[{NUMERALS}]{{1,10}}+)"
