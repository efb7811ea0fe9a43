"""A text as a chain changes it, and the way back to its source."""

from collections.abc import Iterable
from typing import NamedTuple

from ..text.edits import Edit, apply_edits, extract_edits
from ..text.edits.classify import classify

ENTANGLED = 2  # symbols; a fix this near an earlier one is no surer than that


class SymbolChange(NamedTuple):
    """What a chain has settled on. The edit counts the symbols of its source."""

    edit: Edit
    confidence: float
    alternatives: tuple[str, ...] = ()  # other replacements of the same span
    is_hint: bool = False  # the place is trusted, and the replacement is not


def _distance(a: Edit, b: Edit) -> int:
    return max(a.start - b.end, b.start - a.end, 0)


class Draft:
    def __init__(self, source: str) -> None:
        self.source = self.text = source
        self.tried: set[Edit] = set()  # in the source: what has been judged, and need not be again
        self._origins = list(range(len(source) + 1))  # of each gap in the text
        self._steps: list[SymbolChange] = []
        self._hints: list[SymbolChange] = []

    def in_source(self, edit: Edit) -> Edit:
        return Edit(self._origins[edit.start], self._origins[edit.end], edit.replacement)

    def apply(self, steps: list[SymbolChange]) -> None:
        self.text = apply_edits(self.text, (step.edit for step in steps))
        for step in sorted(steps, reverse=True):
            start, end, new = step.edit
            self._steps.append(step._replace(edit=self.in_source(step.edit)))
            self._origins[start:end] = [self._origins[start]] * len(new)

    def hint(self, places: Iterable[tuple[Edit, float]]) -> None:
        self._hints += (SymbolChange(self.in_source(edit), confidence, is_hint=True) for edit, confidence in places)

    def changes(self) -> list[SymbolChange]:
        """From the source to the text, and the hints that touch nothing better. In order."""
        found = [self._explained(edit) for edit in self._with_moves_whole(extract_edits(self.source, self.text))]
        for hint in sorted(self._hints, key=lambda hint: -hint.confidence):
            if not any(hint.edit.touches(other.edit) for other in (*found, *self._steps)):
                found.append(hint)
        return sorted(found)

    def _with_moves_whole(self, edits: list[Edit]) -> list[Edit]:
        """Words that were moved and then changed align as an addition and a removal, and neither is right alone."""
        steps = (step.edit for step in self._steps)
        for move in (edit for edit in steps if classify(self.source[edit.start : edit.end], edit.replacement) == "W"):
            if len(parts := [edit for edit in edits if not _distance(edit, move)]) > 1:
                start, end = parts[0].start, parts[-1].end
                whole = Edit(start, end, apply_edits(self.source[:end], parts)[start:])
                edits = sorted([whole, *(edit for edit in edits if edit not in parts)])
        return edits

    def _explained(self, edit: Edit) -> SymbolChange:
        # Alignment may put an edit a little way from the step that made it, as in 的的 → 的.
        reach = max(min(_distance(edit, step.edit) for step in self._steps), ENTANGLED)
        confidence = min(step.confidence for step in self._steps if _distance(edit, step.edit) <= reach)
        return SymbolChange(
            edit, confidence, next((step.alternatives for step in self._steps if step.edit == edit), ())
        )
