"""The only pipeline: what is pending, run a batch, give the findings. A front decides when each step is taken."""

from collections.abc import Iterable, Iterator

from .finding import Finding
from .lint.grammar.linter import GrammarLinter
from .lint.grammar.resident import Grammar
from .lint.group import lints_by_sentence
from .lint.lint import Lint, Linter
from .lint.messages import message
from .lint.passage import Passage
from .lint.rule import Context, DocumentRule, DocumentRules, Rule, SentenceRule, SentenceRules
from .lint.usage import Usage, Usages
from .lint.wording import language_of
from .lint.words import Words, words_of
from .prose.document import Document
from .prose.quotes import is_mentioned
from .prose.script import Script
from .prose.sentence import Key, Sentence
from .user.overrules import Overrules
from .user.settings import Settings

_KnownWords = dict[tuple[Key, tuple[Lint, ...]], list[Words]]


class Analysis:
    """It remembers what it has worked out, so one is kept for as long as a document is open."""

    def __init__(
        self, grammar: Grammar, rules: Iterable[Rule], settings: Settings, overrules: Overrules, project: Usage | None
    ) -> None:
        usage, models = Usages(project), grammar.models
        self.settings, self.overrules, self._models = settings, overrules, GrammarLinter(grammar, usage)
        self._language, self._lexicon = language_of(settings.message_language), models.lexicon
        rules = [rule for rule in rules if settings.severity_of_kind(rule.kind.code) != "off"]
        context = Context(dict(overrules.terms), settings.spacing, usage, models.lexicon, models.ngrams)
        self._rules: list[Linter] = [
            DocumentRules([rule for rule in rules if isinstance(rule, DocumentRule)], context),
            SentenceRules([rule for rule in rules if isinstance(rule, SentenceRule)], context),
        ]
        self._words = _KnownWords()

    def after(self, earlier: "Analysis | None") -> "Analysis":
        """The one to go on with, which knows all that still holds."""
        if not earlier or earlier._models.grammar is not self._models.grammar:
            return self
        if (earlier.settings, earlier.overrules) == (self.settings, self.overrules):
            return earlier
        self._models = earlier._models
        return self

    def pending(self, sentences: Iterable[Sentence]) -> list[list[Key]]:
        """The batches that the models have yet to read."""
        return list(self._models.pending(sentences))

    def run(self, batch: list[Key]) -> None:
        """Batches may run on several threads at once."""
        self._models.run(batch)

    def give_up(self, key: Key) -> None:
        """On a sentence that the models fail on."""
        self._models.known[key] = ()

    def keep_only(self, document: Document) -> None:
        self._models.keep_only(document)

    def findings(self, document: Document, script: Script | None = None) -> list[Finding]:
        """In order; the models' are those of the batches run so far. `script` is that of a whole it is a part of."""
        script = script or Script([sentence.text for sentence in document.sentences])
        findings, earlier, words = list[Finding](), self._words, _KnownWords()
        for sentence, found in lints_by_sentence([*self._rules, self._models], document, self._is_wanted):
            lints = tuple(_respelt(sentence, lint, script) for lint in found)
            name = sentence.key, lints
            words[name] = words.get(name) or earlier.get(name) or words_of(Passage(*sentence.key), lints, self._lexicon)
            findings += self._placed(document, sentence, zip(lints, words[name], strict=True))
        self._words = words
        return sorted(findings, key=lambda finding: (finding.start, finding.end))

    def _is_wanted(self, sentence: Sentence, lint: Lint) -> bool:
        is_off = self.settings.severity_of(lint.kind, lint.type_in(sentence.text)) == "off"
        return not is_off and not is_mentioned(sentence.text, lint.start, lint.end, lint.replacement or "")

    def _placed(self, document: Document, sentence: Sentence, told: Iterable[tuple[Lint, Words]]) -> Iterator[Finding]:
        """Less those that the user has overruled, and less any fix that would break the markup."""
        for lint, words in told:
            start, end = sentence.locate(lint.start, lint.end)
            if document.disabled.covers(start) or self.overrules.silences(sentence.text, lint):
                continue
            options = () if lint.replacement is None else (lint.replacement, *lint.alternatives)
            fixes = [new for new in options if sentence.can_replace(lint.start, lint.end, new, document.text)]
            has_fix, (line, column) = lint.replacement in fixes, document.lines.position(start)
            written = [sentence.written(new, document.text) for new in fixes] if has_fix else []
            error_type, is_hint = lint.type_in(sentence.text), not options and lint.confidence is not None
            yield Finding(
                start, end, line + 1, column + 1,
                original=document.text[start:end],
                replacement=written[0] if written else None,
                type=error_type,
                kind=lint.kind,
                confidence=1.0 if lint.confidence is None else lint.confidence,
                message=message(self._language, lint, error_type, words),
                severity="hint" if is_hint else self.settings.severity_of(lint.kind, error_type),
                sure=lint.sure and has_fix and sentence.is_known_prose(lint.start, lint.end),
                alternatives=tuple(written[1:]),
                sentence=sentence.text,
                sentence_start=sentence.start,
                sentence_end=sentence.end,
                lint=lint,
                words=words,
            )  # fmt: skip


def _respelt(sentence: Sentence, lint: Lint, script: Script) -> Lint:
    if not sentence.traditional or lint.replacement is None:
        return lint
    old = sentence.text[lint.start : lint.end]
    new, *others = (script.respelt(old, option) for option in (lint.replacement, *lint.alternatives))
    return lint._replace(replacement=new, alternatives=tuple(others))
