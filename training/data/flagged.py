"""Finds right sentences that the tagger doubts, so that training can show them again."""

from collections.abc import Callable

from cgec_ls.model.store import Models
from cgec_ls.model.windows import LONGEST

from ..reading import gate_doubts, read_each

GATED_SHARE = 5  # the tagger reads one sentence in so many: those that the gate doubts most
# Clean text is not proofread, and what the tagger is surer of than this is often a real slip.
DOUBTED, TOO_SURE = 0.15, 0.8


def find_flagged(models: Models, draw: Callable[[], str], sentences: int) -> list[str]:
    drawn = {text for _ in range(sentences) if len(text := draw()) <= LONGEST}
    doubts = gate_doubts(models, drawn)
    suspects = sorted(drawn, key=lambda text: (-doubts[text], text))[: len(drawn) // GATED_SHARE]
    scores = read_each(models, suspects, lambda reading: max((score for _, score in reading.se), default=0))
    return [text for text, score in zip(suspects, scores, strict=True) if DOUBTED <= score <= TOO_SURE]
