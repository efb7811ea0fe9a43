"""Recycle generation: each corrector runs over the output of the one before."""

from collections.abc import Iterable

from ..text.edits import Edit, apply_edits
from .confidence.judge import Judge, candidates
from .draft import Draft, SymbolChange
from .meaning import alters_meaning
from .profiles import Profile
from .proposal import best_apart
from .reading import Reading, Readings
from .store import Models
from .symbols import MAX_TOKENS
from .windows import windows

OWN_THRESHOLDS = {"se": 0.3, "nmt": 0.35, "sc": 0.5}  # on a corrector's own score, without a profile
RIVALS = 3  # the most fixes for one place that are read again
PLACES = 24  # the most that a corrector's turn looks at
NEARLY_AS_LIKELY = 0.6
LONGEST_KEPT = 400  # the readings of a longer sentence are dropped window by window


def load_for(models: Models, profile: Profile) -> None:
    """So that a damaged or outdated file is reported now, and the first sentence does not wait."""
    if profile.threshold is not None or "nmt" in profile.chain:
        _ = models.rewriter
    if profile.threshold is not None:
        _ = models.gate, Judge.of(models, profile.judge)


def read_ahead(readings: Readings, profile: Profile, sentences: Iterable[str]) -> None:
    """The tagger reads many sentences at once twice as fast as one by one."""
    if profile.threshold is not None or set(profile.chain) != {"sc"}:
        texts = {window.text(s) for s in sentences if len(s) <= LONGEST_KEPT for window in windows(s)}
        readings.tagged([text for text in texts if _is_doubted(readings(text), profile)])


def changes(readings: Readings, profile: Profile, sentence: str) -> list[SymbolChange]:
    """What the profile finds in a symbol string, in order. No two changes touch."""
    found: list[SymbolChange] = []
    for window in windows(sentence):
        own = readings if len(sentence) <= LONGEST_KEPT else Readings(readings.models)
        for change in _in_window(own, profile, window.text(sentence)):
            edit = window.place(sentence, change.edit)
            if edit and not (found and found[-1].edit.touches(edit)):
                found.append(change._replace(edit=edit))
    return found


def _is_doubted(reading: Reading, profile: Profile) -> bool:
    return not profile.gate or bool(reading.doubts.max() >= profile.gate)


def _fits(text: str, edits: Iterable[Edit]) -> bool:
    return 0 < len(apply_edits(text, edits)) <= MAX_TOKENS


def _in_window(readings: Readings, profile: Profile, source: str) -> list[SymbolChange]:
    if not _is_doubted(readings(source), profile):
        return []
    draft = Draft(source)
    if profile.threshold is None:
        for corrector in profile.chain:
            _take_raw(readings(draft.text), corrector, draft)
    else:
        judge = Judge.of(readings.models, profile.judge)
        for corrector in profile.chain:
            _take_judged(readings, judge, profile, corrector, draft)
        if profile.hint < 1 and _is_doubted(last := readings(draft.text), profile):
            draft.hint(best_apart(judge.places(last, candidates(last, profile.chain)), profile.hint))
    return [change for change in draft.changes() if readings(source).allows(change.edit)]


def _take_raw(reading: Reading, corrector: str, draft: Draft) -> None:
    chosen = best_apart(reading.proposals(corrector), OWN_THRESHOLDS[corrector])
    if _fits(draft.text, (edit for edit, _ in chosen)):
        draft.apply([SymbolChange(*proposal) for proposal in chosen])


def _take_judged(readings: Readings, judge: Judge, profile: Profile, corrector: str, draft: Draft) -> None:
    """One place at a time, likeliest first, so that each fix is judged against the result of those before."""
    for _ in range(PLACES):
        reading = readings(draft.text)
        if not _is_doubted(reading, profile):
            return
        untried = [e for e in candidates(reading, [corrector]) if draft.in_source(e) not in draft.tried]
        glanced = judge.at_a_glance(reading, untried)
        likely = [edit for edit, score in glanced if score >= profile.glance and _fits(draft.text, [edit])]
        if not likely:
            return
        rivals = [edit for edit in likely if edit.touches(likely[0])][:RIVALS]
        judged = judge.fixes(readings, reading, rivals)
        safe = [p for p in judged if not alters_meaning(draft.text, p.edit, readings.models.lexicon)]
        if safe and safe[0].score >= (profile.threshold or 0):
            (best, confidence), others = safe[0], safe[1:]
            close = (
                e.replacement for e, score in others if e[:2] == best[:2] and score >= NEARLY_AS_LIKELY * confidence
            )
            draft.tried.add(draft.in_source(best))
            draft.apply([SymbolChange(best, confidence, tuple(close)[:1])])
        else:
            draft.tried.update(map(draft.in_source, rivals))
            draft.hint(best_apart(judged, profile.threshold or 0))
