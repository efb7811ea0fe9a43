"""The KenLM character model. Its figures are base-10 logarithms."""

import os
from pathlib import Path

import kenlm

from ...text.edits import Edit


class Ngrams:
    def __init__(self, path: Path) -> None:
        config = kenlm.Config()
        config.show_progress = False
        config.load_method = kenlm.LoadMethod.READ  # a mapped file could not be replaced in use
        self._model = kenlm.Model(os.fspath(path), config)
        self._reach: int = self._model.order - 1

    def scores(self, text: str) -> list[tuple[float, int]]:
        """For each symbol, then the end: its probability, and the length of the n-gram used."""
        return [(score, length) for score, length, _ in self._model.full_scores(" ".join(text))]

    def chance(self, text: str) -> float:
        """Of a stretch with no context."""
        return float(self._model.score(" ".join(text), False, False))

    def gains(self, text: str, start: int, end: int, replacements: list[str]) -> list[float]:
        """How much likelier the text is with each replacement in place of `start:end`."""
        before = " ".join(text[max(start - self._reach, 0) : start])
        after = " ".join(text[end : end + self._reach])
        first, last, score = start < self._reach, end + self._reach > len(text), self._model.score
        kept = score(f"{before} {' '.join(text[start:end])} {after}", first, last)
        return [score(f"{before} {' '.join(new)} {after}", first, last) - kept for new in replacements]

    def gain(self, text: str, edit: Edit) -> float:
        return self.gains(text, edit.start, edit.end, [edit.replacement])[0]
