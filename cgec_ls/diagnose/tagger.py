"""Diagnosis by the resident models: the places that the confidence model trusts."""

from collections.abc import Iterable, Iterator

from ..correct.words import Word, words_by_position
from ..corrector import Corrector, batches, resident
from ..edits import ErrorType
from ..finding import Remark
from ..parallel import in_order
from ..prose import extract
from ..user.settings import Settings
from .formats import Place

PROFILE = "diagnose"


def as_place(words: list[Word], start: int, end: int, error_type: ErrorType) -> Place:
    """CGED's annotators mark whole words, and call a word with a stray character a wrong choice."""
    if error_type == "M":
        return Place(start + 1, start + 1, "M")
    first, last = words[start].start, words[end - 1].end
    if error_type == "S" or (error_type == "R" and (first, last) != (start, end)):
        return Place(first + 1, last, "S")
    return Place(start + 1, end, error_type)


def _marked(sentence: str, remark: Remark) -> tuple[int, int]:
    """A misspelt word such as 因该 is no word to the segmenter, but its correction is."""
    word = remark.words[0]
    at = sentence.find(word, max(remark.end - 2, 0), remark.start + 2) if len(word) == 2 else -1
    return (at, at + 2) if at >= 0 else (remark.start, remark.end)


def places(corrector: Corrector, text: str) -> dict[Place, float]:
    """With the confidence in each."""
    words, sentences = words_by_position(text), extract(text, "plaintext").sentences
    known = {key: r for batch in batches(s.key for s in sentences) for key, r in corrector.remarks(batch).items()}
    return {
        as_place(words, *sentence.locate(*_marked(sentence.text, remark)), remark.type): remark.confidence
        for sentence in sentences
        for remark in known[sentence.key]
    }


def diagnose(settings: Settings, texts: Iterable[str]) -> Iterator[set[Place]]:
    corrector = resident(settings.model_folder, settings.workers, settings.device, PROFILE, "")
    return in_order(lambda text: set(places(corrector, text)), texts, settings.workers)
