"""The Chinese sentences of a document, with the markup taken out and the offsets kept."""

import re
from bisect import bisect_left

from ..errors import CheckError
from ..text.scripts import FEWEST_HAN, han_count, is_foreign, is_japanese, is_mostly_traditional, traditional_lead
from ..text.spans import Spans
from .builder import UNPARSEABLE, Prose
from .directives import Directive, Disabled, find_directives
from .document import Document
from .languages import reader
from .sentence import Piece, Tongue

MAX_CHARACTERS = 10_000_000
_DROPPED = re.compile("\\A\ufeff|\r(?=\n)")


def extract(text: str, language: str, *, traditional: bool | None = None) -> Document:
    """`traditional` settles sentences that both scripts write alike; by default the text does."""
    read = reader(language)
    if len(text) > MAX_CHARACTERS:
        raise CheckError(f"it has more than {MAX_CHARACTERS:,} characters")
    # Readers see LF alone. These are the places in their copy where a character is left out.
    dropped = [match.start() - n for n, match in enumerate(_DROPPED.finditer(text))]
    prose = Prose(UNPARSEABLE.sub("\ufffd", _DROPPED.sub("", text).replace("\r", "\n")))
    try:
        read(prose)
    except RecursionError:
        raise CheckError("its markup is nested too deeply") from None
    prose.split()

    def span(start: int, end: int) -> tuple[int, int]:
        return start + bisect_left(dropped, start + 1), end + bisect_left(dropped, end)

    japanese = is_japanese("".join(sentence.text for sentence in prose.sentences))
    tongues = [_tongue(sentence.text, japanese) for sentence in prose.sentences]
    chinese = (s.text for s, tongue in zip(prose.sentences, tongues, strict=True) if tongue is Tongue.CHINESE)
    traditional = is_mostly_traditional(chinese) if traditional is None else traditional
    sentences, doubts = [], Spans(span(*doubt) for doubt in prose.doubts)
    for sentence, tongue in zip(prose.sentences, tongues, strict=True):
        spans = [span(piece.start, piece.end) for piece in sentence.pieces]
        origin = spans[0][0]
        pieces = (
            Piece(piece.at, start - origin, end - origin, piece.literal)
            for piece, (start, end) in zip(sentence.pieces, spans, strict=True)
        )
        doubted = tuple((start - origin, end - origin) for start, end in doubts.within(origin, spans[-1][1]))
        lead = traditional_lead(sentence.text)
        is_traditional = lead > 0 or (traditional and not lead)
        sentences.append(
            sentence._replace(
                start=origin, pieces=tuple(pieces), tongue=tongue, traditional=is_traditional, doubts=doubted
            )
        )
    sentences.sort(key=lambda sentence: sentence.start)
    directives = [Directive(*span(start, end), name) for start, end, name in prose.directives]
    directives += find_directives(text, (span(*comment) for comment in prose.comments))
    return Document(text, sentences, Disabled(len(text), directives), traditional)


def _tongue(sentence: str, among_japanese: bool) -> Tongue:
    if is_foreign(sentence, among_japanese=among_japanese):
        return Tongue.FOREIGN
    return Tongue.CHINESE if han_count(sentence) >= FEWEST_HAN else Tongue.FRAGMENT
