"""All that the models say of one symbol string. Nothing is worked out early, or twice."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

import numpy as np
from numpy.typing import NDArray

from ..edits import Edit
from .evidence import evidence
from .gate import clues
from .heads import Floats
from .models import Models
from .proposal import Proposal
from .tagger import Tags
from .tokens import UNK
from .words import Word, words_by_position

Value = TypeVar("Value")


class _once(Generic[Value]):  # noqa: N801
    """Like `cached_property`, which before Python 3.12 makes all instances share one lock."""

    def __init__(self, compute: Callable[[Any], Value]) -> None:
        self._compute = compute

    def __get__(self, instance: object, _owner: type) -> Value:
        value = vars(instance)[self._compute.__name__] = self._compute(instance)
        return value


class Reading:
    def __init__(self, models: Models, text: str) -> None:
        self.models, self.text = models, text
        self._evidence: dict[tuple[str, bool], Floats] = {}
        self._judged: dict[tuple[str, bool, str], list[Proposal]] = {}

    @_once
    def words(self) -> list[Word]:
        return words_by_position(self.text)

    @_once
    def guessed_words(self) -> list[Word]:
        return words_by_position(self.text, guess=True)

    @_once
    def ngram_scores(self) -> list[tuple[float, int]]:
        return self.models.ngrams.scores(self.text)

    @_once
    def tags(self) -> Tags:
        return self.models.tagger.read([self.text])[self.text]

    @_once
    def gate_input(self) -> tuple[list[int], NDArray[np.int64], Floats]:
        ids = [self.models.tagger.token_ids.get(symbol, UNK) for symbol in self.text]
        return ids, *clues(self.words, self.ngram_scores, self.sc, self.models.lexicon)

    @_once
    def doubts(self) -> Floats:
        return self.models.gate.doubts(*self.gate_input)

    @_once
    def se(self) -> list[Proposal]:
        return self._allowed(self.models.editor.propose(self.text, self.tags, self.words))

    @_once
    def nmt(self) -> list[Proposal]:
        return self._allowed(self.models.rewriter.propose(self.text))

    @_once
    def sc(self) -> list[Proposal]:
        scores = [score for score, _ in self.ngram_scores]
        return self._allowed(self.models.speller.propose(self.text, self.words, scores))

    def proposals(self, corrector: str) -> list[Proposal]:
        """`corrector` is "se", "nmt" or "sc"."""
        found: list[Proposal] = getattr(self, corrector)
        return found

    def judged(self, corrector: str, *, with_rewriter: bool, question: str = "fix") -> list[Proposal]:
        """Its proposals, scored by the probability that the "fix", or only its "place", is right."""
        edits, key = [edit for edit, _ in self.proposals(corrector)], (corrector, with_rewriter)
        if not edits:
            return []
        if key not in self._evidence:
            self._evidence[key] = evidence(self, edits, with_rewriter=with_rewriter)
        if (*key, question) not in self._judged:
            chances = self.models.judge(question).probabilities(self._evidence[key])
            self._judged[*key, question] = list(map(Proposal, edits, chances))
        return self._judged[*key, question]

    def allows(self, edit: Edit) -> bool:
        """Latin runs, numbers, symbols and unknown characters are never written or removed."""
        return self.models.editable.issuperset(self.text[edit.start : edit.end] + edit.replacement)

    def _allowed(self, proposals: list[Proposal]) -> list[Proposal]:
        return [proposal for proposal in proposals if self.allows(proposal.edit)]
