"""Whether an edit is right, by a sentence's references."""

from cgec_ls.text.edits import Edit, ErrorType, apply_edits, extract_edits
from cgec_ls.text.edits.classify import classify
from cgec_ls.text.words import words_by_position


class Answers:
    """`row` is a source, then its corrections."""

    def __init__(self, row: tuple[str, ...]) -> None:
        self.source, self._words = row[0], words_by_position(row[0])
        self.references = [extract_edits(row[0], target) for target in row[1:]]
        edits = {edit for reference in self.references for edit in reference}
        self._places = set(map(self._place, edits))
        self._results = {apply_edits(self.source, [part]) for edit in edits for part in _parts(edit, self.source)}

    def _place(self, edit: Edit) -> tuple[int, int, ErrorType]:
        """A wrong or stray character stands for its whole word."""
        start, end, new = edit
        error_type = classify(self.source[start:end], new)
        if error_type in "RS" and (word := (self._words[start].start, self._words[end - 1].end)) != (start, end):
            return *word, "S"
        return start, end, error_type

    def is_right(self, edit: Edit) -> bool:
        return apply_edits(self.source, [edit]) in self._results

    def is_rightly_placed(self, edit: Edit) -> bool:
        return self.is_right(edit) or self._place(edit) in self._places


def _parts(edit: Edit, source: str) -> list[Edit]:
    """Two misspelt characters side by side may be mended one at a time, if they are in different words."""
    start, end, new = edit
    if end - start != len(new) or len(new) < 2 or classify(source[start:end], new) == "W":
        return [edit]
    words = words_by_position(apply_edits(source, [edit]))
    alone = (at for at in range(start, end) if not any(words[at] == words[k] for k in range(start, end) if k != at))
    return [edit, *(Edit(at, at + 1, new[at - start]) for at in alone)]
