"""How likely an edit is to be right, in the text of one kind of writer."""

from collections.abc import Iterable
from dataclasses import dataclass

from ...text.edits import Edit
from ..proposal import Proposal, ranked
from ..reading import Reading, Readings
from ..store import Models
from .forest import Forest
from .rereading import reread

WORTH_REWRITING = 0.1  # the tagger's strongest doubt, below which the rewriter has nothing to add


def candidates(reading: Reading, correctors: Iterable[str]) -> list[Edit]:
    tags = reading.tags
    asked = (c for c in correctors if c != "nmt" or max(tags.wrong.max(), tags.missing.max()) >= WORTH_REWRITING)
    return sorted({edit for corrector in asked for edit, _ in reading.proposals(corrector)})


@dataclass(frozen=True)
class Judge:
    """Each method ranks the edits, best first."""

    glance: Forest  # that the fix is right, at first sight
    place: Forest  # that the text is wrong there, at first sight
    fix: Forest  # that the fix is right, with the corrected text read again

    @classmethod
    def of(cls, models: Models, name: str) -> "Judge":
        return cls(*(models.forest(name, question) for question in ("glance", "place", "fix")))

    def at_a_glance(self, reading: Reading, edits: list[Edit]) -> list[Proposal]:
        return ranked(map(Proposal, edits, self.glance.probabilities(list(map(reading.evidence, edits)))))

    def places(self, reading: Reading, edits: list[Edit]) -> list[Proposal]:
        return ranked(map(Proposal, edits, self.place.probabilities(list(map(reading.evidence, edits)))))

    def fixes(self, readings: Readings, reading: Reading, edits: list[Edit]) -> list[Proposal]:
        return ranked(map(Proposal, edits, self.fix.probabilities(reread(readings, reading, edits))))
