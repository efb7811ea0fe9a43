"""The one linter that is too slow to run on demand: its sentences are run beforehand, in batches."""

from collections.abc import Iterable, Iterator
from itertools import islice

from ...prose.document import Document
from ...prose.sentence import Key, Sentence
from ..lint import Located
from ..usage import Usages
from .artefacts import is_due_to_layout
from .meant import without_meant
from .resident import Grammar, Verdicts

SORTED_TOGETHER = 256  # sentences; a document is still worked through from top to bottom
BATCH_CHARACTERS = 400


class GrammarLinter:
    def __init__(self, grammar: Grammar, usage: Usages) -> None:
        self.grammar, self._usage = grammar, usage
        self.known: Verdicts = {}

    def pending(self, sentences: Iterable[Sentence]) -> Iterator[list[Key]]:
        """Batches of like length, with each unknown sentence once."""
        unknown = iter(dict.fromkeys(key for sentence in sentences if (key := sentence.key) not in self.known))
        while block := sorted(islice(unknown, SORTED_TOGETHER), key=lambda key: len(key[0])):
            while block:
                size = BATCH_CHARACTERS // (len(block[-1][0]) + 4) + 1
                yield block[-size:]
                del block[-size:]

    def run(self, batch: list[Key]) -> None:
        self.known.update(self.grammar.verdicts(batch))

    def keep_only(self, document: Document) -> None:
        known = self.known
        self.known = {key: known[key] for sentence in document.sentences if (key := sentence.key) in known}

    def lints(self, document: Document) -> list[Located]:
        """Of the sentences that have been run."""
        known = self.known
        read = [sentence for sentence in document.sentences if sentence.key in known]
        found = [(s, lint) for s in read for lint in known[s.key] if not is_due_to_layout(s, lint, document.text)]
        return without_meant(found, read, lambda: self._usage(document), self.grammar.models.lexicon)
