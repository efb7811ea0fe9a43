"""A character BiLSTM-CRF with BIO tags, after Yang et al., "Alibaba at IJCNLP-2017 Task 1"."""

from collections.abc import Callable, Collection, Iterable
from itertools import groupby

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence
from torchcrf import CRF

from .ensembles import Scored
from .features import BINS, COLUMNS, Tables
from .formats import Place

FEATURES = ("bigram", "tag", "probability", "pmi", "dependency")  # besides the character itself
TYPES = "RMSW"  # tag 0 is O; then B and I of each type
WIDTH, SMALL, HIDDEN, BATCH = 48, 16, 96, 64


def to_tags(length: int, places: Iterable[Place]) -> Tensor:
    """Where errors overlap, the shorter one wins."""
    tags = torch.zeros(length, dtype=torch.long)
    for first, last, error_type in sorted(places, key=lambda place: place.first - place.last):
        tags[first - 1 : last] = 2 + 2 * TYPES.index(error_type)
        tags[first - 1 : first] -= 1
    return tags


def to_places(tags: list[int], scores: list[float]) -> dict[Place, float]:
    spans: list[Place] = []
    for at, tag in enumerate(tags, 1):
        if tag:
            name = TYPES[(tag - 1) // 2]
            continues = tag % 2 == 0 and spans and spans[-1][1:] == (at - 1, name)
            spans.append(Place(spans.pop().first if continues else at, at, name))
    return {p: sum(scores[p.first - 1 : p.last]) / (p.last - p.first + 1) for p in spans}


class Diagnoser(nn.Module):
    def __init__(self, tables: Tables, bigrams: Tensor, features: Collection[str]) -> None:
        super().__init__()
        self.features, self._bigrams = features, bigrams  # the bigrams are frozen, and stored once for all models
        self.character = nn.Embedding(len(tables.characters) + 1, WIDTH)
        self.tag = nn.Embedding(2 * len(tables.tags) + 2, SMALL)
        self.probability, self.pmi = nn.Embedding(BINS, SMALL // 2), nn.Embedding(BINS, SMALL // 2)
        self.word = nn.Embedding(len(tables.words) + 1, SMALL)
        self.relation = nn.Embedding(len(tables.relations) + 1, SMALL)
        self.dependency = nn.Sequential(nn.Linear(3 * SMALL, 2 * SMALL), nn.Tanh())
        nn.init.normal_(self.word.weight, std=0.1)
        self.widths = {name: part.shape[-1] for name, part in self._inputs(torch.zeros(len(COLUMNS)).long()).items()}
        self.lstm = nn.LSTM(sum(self.widths.values()), HIDDEN, batch_first=True, bidirectional=True)
        self.drop, self.out = nn.Dropout1d(0.15), nn.Linear(2 * HIDDEN, 1 + 2 * len(TYPES))
        self.crf = CRF(1 + 2 * len(TYPES), batch_first=True)

    def _inputs(self, rows: Tensor) -> dict[str, Tensor]:
        character, left, right, tag, probability, pmi_left, pmi_right, word, head, relation = rows.unbind(-1)
        parts: dict[str, Callable[[], list[Tensor]]] = {
            "bigram": lambda: [self._bigrams[left], self._bigrams[right]],
            "tag": lambda: [self.tag(tag)],
            "probability": lambda: [self.probability(probability)],
            "pmi": lambda: [self.pmi(pmi_left), self.pmi(pmi_right)],
            "dependency": lambda: [
                self.dependency(torch.cat([self.word(word), self.word(head), self.relation(relation)], -1))
            ],
        }
        chosen = {name: torch.cat(parts[name](), -1) for name in FEATURES if name in self.features}
        return {"character": self.character(character)} | chosen

    def forward(self, rows: Tensor) -> Tensor:
        """The tags' scores for a batch of units, all of one length."""
        inputs = self.drop(torch.cat([*self._inputs(rows).values()], -1).transpose(1, 2)).transpose(1, 2)
        emissions: Tensor = self.out(self.lstm(inputs)[0])
        return emissions.float()

    @torch.no_grad()
    def diagnose(self, units: list[Tensor]) -> Scored:
        self.eval()
        found: Scored = [{} for _ in units]
        for batch in batches_by_length(units):
            emissions = self(pad_sequence([units[i] for i in batch], batch_first=True))
            paths = self.crf.decode(emissions, torch.ones(emissions.shape[:2], dtype=torch.bool))
            scores = emissions.softmax(-1).gather(-1, torch.tensor(paths)[..., None])[..., 0].tolist()
            for i, path, chances in zip(batch, paths, scores, strict=True):
                found[i] = to_places(path, chances)
        return found


def batches_by_length(units: list[Tensor], size: int = BATCH) -> list[list[int]]:
    """With no padding, a unit's result does not depend on its batch."""
    order = sorted((i for i, unit in enumerate(units) if len(unit)), key=lambda i: len(units[i]))
    groups = (list(group) for _, group in groupby(order, lambda i: len(units[i])))
    return [group[first : first + size] for group in groups for first in range(0, len(group), size)]
