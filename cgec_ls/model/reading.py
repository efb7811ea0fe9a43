"""All that the models say of one symbol string. Nothing is worked out early, or twice."""

import math
from collections.abc import Callable, Sequence
from typing import Any, Generic, TypeVar

import numpy as np
from numpy.typing import NDArray

from ..text.edits import Edit, apply_edits
from ..text.words import Word, words_by_position
from .confidence import evidence
from .confidence.forest import Row
from .gate import clues
from .proposal import Proposal
from .store import Models
from .tagger.heads import Floats
from .tagger.network import Tags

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
        self._likelihoods: dict[str, float] = {}
        self._evidence: dict[Edit, Row] = {}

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
    def memory(self) -> Floats:
        return self.models.rewriter.memory(self.text, self.tags.states)

    @_once
    def gate_input(self) -> tuple[list[int], NDArray[np.int64], Floats]:
        return self.models.tagger.ids(self.text), *clues(self.words, self.ngram_scores, self.sc, self.models.lexicon)

    @_once
    def doubts(self) -> Floats:
        return self.models.gate.doubts(*self.gate_input)

    @_once
    def se(self) -> list[Proposal]:
        return self._allowed(self.models.tag_proposer.propose(self.text, self.tags, self.words))

    @_once
    def nmt(self) -> list[Proposal]:
        edits = list(filter(self.allows, self.models.rewriter.edits(self.text, self.memory)))
        return [Proposal(e, (1 + math.tanh(gain / 2)) / 2) for e, gain in zip(edits, self.gains(edits), strict=True)]

    @_once
    def sc(self) -> list[Proposal]:
        scores = [score for score, _ in self.ngram_scores]
        return self._allowed(self.models.speller.propose(self.text, self.words, scores))

    @_once
    def _sentence_evidence(self) -> Row:
        return evidence.of_sentence(self)

    @property
    def likelihood(self) -> float:
        """The rewriter's, of leaving the text as it is. `gains` works it out."""
        return self._likelihoods[self.text]

    def gains(self, edits: list[Edit]) -> list[float]:
        """How much likelier (natural log) the rewriter finds each edit alone than no change."""
        results, known = [apply_edits(self.text, [edit]) for edit in edits], self._likelihoods
        if results and (new := [text for text in dict.fromkeys([self.text, *results]) if text not in known]):
            known.update(zip(new, self.models.rewriter.likelihoods(self.memory, new), strict=True))
        return [known[result] - known[self.text] for result in results]

    def proposals(self, corrector: str) -> list[Proposal]:
        """`corrector` is "se", "nmt" or "sc"."""
        found: list[Proposal] = getattr(self, corrector)
        return found

    def evidence(self, edit: Edit) -> Row:
        if edit not in self._evidence:
            self._evidence[edit] = evidence.of_edit(self, edit) | self._sentence_evidence
        return self._evidence[edit]

    def allows(self, edit: Edit) -> bool:
        """Latin runs, numbers, symbols and unknown characters are never written or removed."""
        return self.models.editable.issuperset(self.text[edit.start : edit.end] + edit.replacement)

    def _allowed(self, proposals: list[Proposal]) -> list[Proposal]:
        return [proposal for proposal in proposals if self.allows(proposal.edit)]


class Readings:
    """Keeps its readings, which are large: make one for each small batch of work."""

    def __init__(self, models: Models) -> None:
        self.models = models
        self._readings: dict[str, Reading] = {}

    def __call__(self, text: str) -> Reading:
        return self._readings.get(text) or self._readings.setdefault(text, Reading(self.models, text))

    def tagged(self, texts: Sequence[str]) -> list[Reading]:
        """With the tags that they lack worked out in one batch."""
        readings = list(map(self, texts))
        for text, tags in self.models.tagger.read({r.text for r in readings if "tags" not in vars(r)}).items():
            self(text).tags = tags
        return readings
