"""Recycle generation: each corrector runs over the output of the one before."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache, partial
from typing import NamedTuple

from ..edits import Edit, apply_edits, extract_edits
from .models import Models
from .profiles import Profile
from .proposal import Proposal, best_apart
from .reading import Reading
from .tokens import MAX_TOKENS
from .windows import windows

OWN_THRESHOLDS = {"se": 0.3, "nmt": 0.5, "sc": 0.5}  # on a corrector's own score, without a profile
NEARLY_AS_LIKELY = 0.6
Reader = Callable[[str], Reading]


class Change(NamedTuple):
    edit: Edit
    confidence: float
    alternatives: tuple[str, ...] = ()  # other replacements of the same span
    is_hint: bool = False  # the place is trusted, and the replacement is not


def reader(models: Models, profile: Profile, sentences: Iterable[str] = ()) -> Reader:
    """Keeps its readings. The tagger reads `sentences` in advance, which is twice as fast as one by one."""
    read = cache(partial(Reading, models))
    if profile.threshold is not None or "se" in profile.chain:
        texts = (window.text(sentence) for sentence in sentences for window in windows(sentence))
        for text, tags in models.tagger.read({text for text in texts if _is_doubted(read(text), profile)}).items():
            read(text).tags = tags
    return read


def changes(models: Models, profile: Profile, sentence: str, read: Reader | None = None) -> list[Change]:
    """What the profile finds in a symbol string, in order. No two changes touch."""
    found: list[Change] = []
    for window in windows(sentence):
        for change in _in_window(read or reader(models, profile), profile, window.text(sentence)):
            edit = window.place(sentence, change.edit)
            if edit and not (found and found[-1].edit.touches(edit)):
                found.append(change._replace(edit=edit))
    return found


def _is_doubted(reading: Reading, profile: Profile) -> bool:
    return not profile.gate or bool(reading.doubts.max() >= profile.gate)


def _in_window(read: Reader, profile: Profile, source: str) -> list[Change]:
    if not _is_doubted(read(source), profile):
        return []
    result, steps = _recycle(read, profile, source)
    original, found = read(source), []
    for edit in filter(original.allows, extract_edits(source, result)):
        # Alignment may put an edit a little way from the step that made it, as in 的的 → 的.
        nearest = min(_distance(edit, step.edit) for step in steps)
        confidence = min(step.score for step in steps if _distance(edit, step.edit) == nearest)
        found.append(Change(edit, confidence, _alternatives(original, profile, edit, confidence)))
    if profile.hint < 1:
        places = _judged(original, profile, "place")
        free = (p for p in places if not any(p.edit.touches(change.edit) for change in found))
        found += [Change(*place, is_hint=True) for place in best_apart(free, profile.hint)]
    return sorted(found)


def _recycle(read: Reader, profile: Profile, source: str) -> tuple[str, list[Proposal]]:
    """The chain's output, and each edit that it made, with its place in the source."""
    text, steps = source, []
    origins = list(range(len(source) + 1))  # of each gap in the text
    for corrector in profile.chain:
        reading = read(text)
        if not _is_doubted(reading, profile):
            break
        if profile.threshold is None:
            chosen = best_apart(reading.proposals(corrector), OWN_THRESHOLDS[corrector])
        else:
            judged = reading.judged(corrector, with_rewriter="nmt" in profile.chain)
            chosen = best_apart(judged, profile.threshold)
        corrected = apply_edits(text, (edit for edit, _ in chosen))
        if not 0 < len(corrected) <= MAX_TOKENS:
            break
        for (start, end, new), score in sorted(chosen, reverse=True):
            steps.append(Proposal(Edit(origins[start], origins[end], new), score))
            origins[start:end] = [origins[start]] * len(new)
        text = corrected
    return text, steps


def _distance(a: Edit, b: Edit) -> int:
    return max(a.start - b.end, b.start - a.end, 0)


def _judged(reading: Reading, profile: Profile, question: str) -> Iterator[Proposal]:
    for corrector in dict.fromkeys(profile.chain):
        yield from reading.judged(corrector, with_rewriter="nmt" in profile.chain, question=question)


def _alternatives(reading: Reading, profile: Profile, edit: Edit, confidence: float) -> tuple[str, ...]:
    if profile.threshold is None:
        return ()
    rivals = sorted(_judged(reading, profile, "fix"), key=lambda proposal: -proposal.score)
    close = (rival for rival, score in rivals if score >= NEARLY_AS_LIKELY * confidence)
    return tuple(rival.replacement for rival in close if rival[:2] == edit[:2] and rival != edit)[:1]
