"""All the linters' lints for a document, with one left in each place."""

from bisect import bisect_left, insort
from collections.abc import Callable, Iterable, Iterator

from ..prose.document import Document
from ..prose.sentence import Sentence
from ..text.edits import Edit
from ..text.spans import Span, Spans
from .grammar.kinds import SPELLING
from .lint import Lint, Linter


def lints_by_sentence(
    linters: Iterable[Linter], document: Document, is_wanted: Callable[[Sentence, Lint], bool]
) -> Iterator[tuple[Sentence, list[Lint]]]:
    found: dict[int, tuple[Sentence, list[Lint]]] = {}
    for linter in linters:
        for sentence, lint in linter.lints(document):
            if is_wanted(sentence, lint):
                found.setdefault(sentence.start, (sentence, []))[1].append(lint)
    return ((sentence, _apart(lints) if len(lints) > 1 else lints) for sentence, lints in found.values())


def _apart(lints: list[Lint]) -> list[Lint]:
    """Where a rule and a model speak of the same place, the rule explains it. The model may still give the fix."""
    ruled = [lint for lint in lints if lint.confidence is None]
    modelled = sorted((lint for lint in lints if lint.confidence is not None), key=_span)
    patterns, kept = Spans(lint.reach for lint in ruled if lint.reach), list[Lint]()
    # A second fix in one pattern would mend it twice, but a misspelling there is another error.
    others = (lint for lint in modelled if lint.kind in SPELLING or not _is_within(lint, patterns))
    for lint in (*(_with_models_fix(lint, modelled) for lint in ruled), *others):
        at = bisect_left(kept, _span(lint), key=_span)
        if not any(_collide(lint, neighbour) for neighbour in kept[max(at - 1, 0) : at + 1]):
            insort(kept, lint, key=_span)
    return kept


def _span(lint: Lint) -> Span:
    return lint.start, lint.end


def _is_within(lint: Lint, patterns: Spans) -> bool:
    return bool(patterns.within(lint.start, lint.end)) if lint.start < lint.end else patterns.touches(lint.start)


def _collide(a: Lint, b: Lint) -> bool:
    """An addition has no order with a fix that it touches."""
    if a.start == a.end or b.start == b.end:
        return Edit(a.start, a.end, "").touches(Edit(b.start, b.end, ""))
    return a.start < b.end and b.start < a.end


def _with_models_fix(lint: Lint, modelled: list[Lint]) -> Lint:
    start, end = lint.reach or _span(lint)
    for other in modelled[
        bisect_left(modelled, (start, 0), key=_span) : bisect_left(modelled, (end + 1, 0), key=_span)
    ]:
        if other[:3] == lint[:3]:
            return lint._replace(sure=lint.sure or other.sure)
        is_about_it = other.replacement is not None and other.end <= end and other.kind not in SPELLING
        if lint.replacement is None and lint.reach and is_about_it:
            return other._replace(kind=lint.kind, why=lint.why, sure=False)
    return lint
