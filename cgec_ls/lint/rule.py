"""The two shapes of a rule, and the linters that run them."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from ..prose.document import Document
from ..prose.sentence import Key, Tongue
from ..text.edits import Edit
from .lint import Kind, Lint, Located
from .passage import Passage
from .usage import Usage

if TYPE_CHECKING:
    from ..model.speller.lexicon import Lexicon
    from ..model.speller.ngrams import Ngrams


@dataclass(frozen=True)
class Context:
    """What rules know besides the text."""

    terms: Mapping[str, str]  # the right form of each wrong one
    spacing: str
    usage: Callable[[Document], Usage]  # of its project, or else its own
    lexicon: "Lexicon"
    ngrams: "Ngrams"


@dataclass(frozen=True)
class SentenceRule:
    """What it finds depends on the sentence alone."""

    kind: Kind
    find: Callable[[Passage], Iterable[Lint]]
    cue: str = ""  # a pattern without which the sentence is not looked at
    reads_written: bool = False  # its fixes are for `Passage.written`, and are not converted
    least_gain: float | None = None  # how much likelier its fix must make the text to the n-grams, as a logarithm

    def lints_in(self, passage: Passage, context: Context) -> Iterator[Lint]:
        for lint in self.find(passage):
            edit = Edit(lint.start, lint.end, lint.replacement or "")
            if self.least_gain is not None and context.ngrams.gain(passage.text, edit) < self.least_gain:
                continue
            if lint.replacement is None or self.reads_written:
                yield lint._replace(kind=self.kind.code)
            elif (new := passage.as_written(lint.start, lint.end, lint.replacement)) is not None:
                others = filter(None, (passage.as_written(lint.start, lint.end, other) for other in lint.alternatives))
                yield lint._replace(kind=self.kind.code, replacement=new, alternatives=tuple(others))


@dataclass(frozen=True)
class DocumentRule:
    kind: Kind
    find: Callable[[Document, Context], Iterable[Located]]


Rule = SentenceRule | DocumentRule


class SentenceRules:
    """Remembers the sentences of the last document, so that an edit costs only those that it changed."""

    def __init__(self, rules: Sequence[SentenceRule], context: Context) -> None:
        self._rules, self._context = rules, context
        self._cues = [re.compile(rule.cue).search for rule in rules]
        self._known: dict[Key, tuple[Lint, ...]] = {}

    def lints(self, document: Document) -> Iterator[Located]:
        earlier, known = self._known, {}
        for sentence in document.every_sentence:
            if sentence.tongue is not Tongue.FOREIGN:
                if (key := sentence.key) not in known:
                    known[key] = earlier[key] if key in earlier else self._find(Passage(*key))
                for lint in known[key]:
                    yield sentence, lint
        self._known = known

    def _find(self, passage: Passage) -> tuple[Lint, ...]:
        cued = [rule for rule, cue in zip(self._rules, self._cues, strict=True) if cue(passage.text)]
        return tuple(lint for rule in cued for lint in rule.lints_in(passage, self._context))


class DocumentRules:
    """They read all of a document, so while it is being typed in, unchanged sentences keep the lints that they had."""

    def __init__(self, rules: Sequence[DocumentRule], context: Context) -> None:
        self._rules, self._context = rules, context
        self._last: tuple[Document | None, list[Located]] = None, []

    def lints(self, document: Document) -> list[Located]:
        earlier, found = self._last
        if earlier is document:
            return found
        if earlier and not document.is_exact:
            return _carried(found, earlier, document)
        found = [
            (sentence, lint._replace(kind=rule.kind.code))
            for rule in self._rules
            for sentence, lint in rule.find(document, self._context)
        ]
        self._last = document, found
        return found


def _carried(found: list[Located], old: Document, new: Document) -> list[Located]:
    """To the same repetition of the same sentence."""
    texts = {sentence.text for sentence, _ in found}

    def numbered(document: Document) -> Iterator[tuple[tuple[str, int], int]]:
        seen = Counter[str]()
        for index, sentence in enumerate(document.every_sentence):
            if sentence.text in texts:
                seen[sentence.text] += 1
                yield (sentence.text, seen[sentence.text]), index

    now = dict(numbered(new))
    moved = {old.every_sentence[at].start: new.every_sentence[now[name]] for name, at in numbered(old) if name in now}
    return [(moved[sentence.start], lint) for sentence, lint in found if sentence.start in moved]
