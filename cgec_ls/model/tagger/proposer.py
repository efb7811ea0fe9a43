"""`se`, the sequence editor: the tagger's probabilities turned into whole edits."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product

import numpy as np

from ...text.edits import Edit
from ...text.edits.classify import classify
from ...text.words import Word
from ..proposal import Proposal
from ..speller.habits import Habits
from ..speller.lexicon import Lexicon
from ..speller.ngrams import Ngrams
from ..symbols import Operation
from .heads import Floats
from .network import Tagger, Tags

LEAST_SCORE = 0.03  # weaker edits are not worth judging
CLEAR_GAIN = 2.0  # unless the place is doubted, and the n-gram model likes them this much
SUSPECT = 0.25
DOUBTFUL = 0.06  # only symbols this likely to be wrong join in longer edits
COMPLETIONS_TRIED, COMPLETING_GAIN = 16, 1.0
LONGEST_SPAN, LONGEST_MOVE, MOVES_KEPT = 4, 14, 3


def _top(probabilities: Floats, count: int) -> list[int]:
    best = np.argpartition(-probabilities, count)[:count].tolist()
    return [i for i in best if probabilities[i] >= 0.02]


@dataclass(frozen=True)
class TagProposer:
    tagger: Tagger
    ngrams: Ngrams
    lexicon: Lexicon
    habits: Habits

    def propose(self, text: str, tags: Tags, words: list[Word]) -> list[Proposal]:
        found = [*self._additions(tags), *self._rewrites(text, tags), *self._moves(text, tags, words)]
        completions = set(self._completions(text, tags))
        edits = {edit.trimmed(text) for edit in (*found, *completions)} - {Edit(i, i, "") for i in range(len(text) + 1)}
        proposals = [Proposal(edit, self.score(text, tags, edit)) for edit in sorted(edits)]
        return [
            p
            for p in proposals
            if p.score >= LEAST_SCORE or p.edit in completions or self._is_backed(text, tags, p.edit)
        ]

    def score(self, text: str, tags: Tags, edit: Edit) -> float:
        """The tagger's probability for the least likely step of the edit."""
        if classify(text[edit.start : edit.end], edit.replacement) == "W":
            moved = tags.operations[edit.start : edit.end, Operation.MOVE].mean()
            # The tagger says what moves but not where to: the n-gram model must agree.
            return float(moved) / (1 + 10 ** -self.ngrams.gain(text, edit))
        return min(needed * chosen for needed, chosen in self.steps(tags, edit))

    def steps(self, tags: Tags, edit: Edit) -> list[tuple[float, float]]:
        """For each step: the probability of its operation, and of its choice of text."""
        start, end, new = edit
        steps = []
        for at in range(start, end):
            if at - start < len(new):
                chosen = self.chance(tags, at, new[at - start])
                steps.append((float(tags.operations[at, Operation.REPLACE]), chosen))
            else:
                steps.append((float(tags.operations[at, Operation.DELETE]), 1.0))
        if added := new[end - start :]:
            known = end in tags.phrases and added in self.tagger.phrase_ids
            chosen = float(tags.phrases[end][self.tagger.phrase_ids[added]]) if known else 0.0
            steps.append((float(tags.missing[end]), chosen))
        return steps

    def chance(self, tags: Tags, at: int, character: str) -> float:
        known = at in tags.replacements and character in self.tagger.token_ids
        return float(tags.replacements[at][self.tagger.token_ids[character]]) if known else 0.0

    def _is_backed(self, text: str, tags: Tags, edit: Edit) -> bool:
        is_doubted = edit.start < edit.end and tags.wrong[edit.start : edit.end].mean() >= 2 * DOUBTFUL
        return bool(is_doubted and self.ngrams.gain(text, edit) >= CLEAR_GAIN)

    def _additions(self, tags: Tags) -> Iterator[Edit]:
        for gap, phrases in tags.phrases.items():
            yield from (Edit(gap, gap, self.tagger.phrases[i]) for i in _top(phrases, 3))

    def _completions(self, text: str, tags: Tags) -> Iterator[Edit]:
        """A word has lost a character: the tagger mostly doubts the half that is left, and cannot name the other."""
        wrong = [0.0, *tags.wrong.tolist(), 0.0]
        for gap, missing in enumerate(tags.missing.tolist()):
            if max(missing, wrong[gap], wrong[gap + 1]) >= LEAST_SCORE:
                options = self.lexicon.completions(text[gap - 1 : gap], text[gap : gap + 1], COMPLETIONS_TRIED)
                gain, best = max(zip(self.ngrams.gains(text, gap, gap, options), options, strict=True), default=(0, ""))
                if gain >= COMPLETING_GAIN:
                    yield Edit(gap, gap, best)

    def _characters(self, text: str, tags: Tags, at: int) -> list[str]:
        """The likeliest replacements, and the likeliest of those that sound or look alike."""
        if at not in tags.replacements:
            return []
        ids, chances = self.tagger.token_ids, tags.replacements[at]
        alike = sorted((ids[c] for c in self.lexicon.confusions(text[at]) if c in ids), key=lambda i: -chances[i])
        best = dict.fromkeys([*_top(chances, 3), *(i for i in alike[:2] if chances[i] >= 0.001)])
        return [token for i in best if len(token := self.tagger.tokens[i]) == 1]

    def _rewrites(self, text: str, tags: Tags) -> Iterator[Edit]:
        wrong = tags.wrong.tolist()
        options = [self._characters(text, tags, at) for at in range(len(text))]
        for start in range(len(text)):
            yield from (Edit(start, start + 1, new) for new in options[start])
            if max(wrong[start : start + 2]) >= SUSPECT:  # it often sees only one half of 是的 → 使得
                pair = text[start : start + 2]
                others = (*self.habits.usual(pair, 3), *self.lexicon.homophones(pair)[:3])
                yield from (Edit(start, start + len(pair), new) for new in others if len(new) == 2)
            for end in range(start + 1, min(start + LONGEST_SPAN, len(text)) + 1):
                if wrong[end - 1] < (DOUBTFUL if end > start + 1 else LEAST_SCORE):
                    break
                if tags.operations[start:end, Operation.DELETE].min() >= LEAST_SCORE:
                    yield Edit(start, end, "")
                if wrong[start] < DOUBTFUL:
                    break
                old = text[start:end]
                news = [*self.habits.usual(old, 3), *self.lexicon.homophones(old)[:2]]
                if len(old) == 2:
                    joined = map("".join, product(*options[start:end]))
                    news += [*(w for w in joined if w in self.lexicon.words), *options[start][:2]]
                if len(old) == 1 and end in tags.phrases and tags.missing[end] >= DOUBTFUL:
                    added = (self.tagger.phrases[i] for i in _top(tags.phrases[end], 3))
                    news += [w for w in map("".join, product(options[start], added)) if w in self.lexicon.words]
                yield from (Edit(start, end, new) for new in news)

    def _moves(self, text: str, tags: Tags, words: list[Word]) -> list[Edit]:
        """Two neighbouring runs of words change places, or two characters do."""
        moving = tags.operations[:, Operation.MOVE].tolist()
        if max(moving) < DOUBTFUL:
            return []
        cuts = [*sorted({word.start for word in words}), len(text)]
        splits = [
            (a, b, c)
            for n, a in enumerate(cuts)
            for m, c in enumerate(cuts[n + 2 : n + 9], n + 2)
            if c - a <= LONGEST_MOVE and min(moving[a:c]) >= DOUBTFUL / 2
            for b in cuts[n + 1 : m]
        ]
        splits += [(a, a + 1, a + 2) for a in range(len(text) - 1) if min(moving[a : a + 2]) >= DOUBTFUL / 2]
        level = max(moving) / 3
        ranked = {}
        for a, b, c in splits:
            edit = Edit(a, c, text[b:c] + text[a:b])
            ranked[edit] = self.ngrams.gain(text, edit) + sum(p - level for p in moving[a:c]) / level / 2
        return sorted(ranked, key=ranked.__getitem__, reverse=True)[:MOVES_KEPT]
