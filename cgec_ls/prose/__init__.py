"""The Chinese sentences of a document, with the markup taken out and the offsets kept."""

import re
from bisect import bisect_left
from typing import NamedTuple

from ..errors import CheckError
from .builder import Prose
from .directives import Disabled
from .languages import reader
from .scripts import is_chinese, is_japanese, is_mostly_traditional, traditional_lead
from .sentence import Piece, Sentence
from .spans import Spans

MAX_CHARACTERS = 10_000_000
_DROPPED = re.compile("\\A\ufeff|\r(?=\n)")
_UNPARSEABLE = re.compile("[\x00-\x08\ud800-\udfff]")


class Extract(NamedTuple):
    sentences: list[Sentence]
    disabled: Disabled
    traditional: bool  # the script that most of the document is in


def extract(text: str, language: str, *, traditional: bool | None = None) -> Extract:
    """`traditional` settles sentences that both scripts write alike; by default the text does."""
    read = reader(language)
    if len(text) > MAX_CHARACTERS:
        raise CheckError(f"it has more than {MAX_CHARACTERS:,} characters")
    # Readers see LF alone. These are the places in their copy where a character is left out.
    dropped = [match.start() - n for n, match in enumerate(_DROPPED.finditer(text))]
    prose = Prose(_UNPARSEABLE.sub("\ufffd", _DROPPED.sub("", text).replace("\r", "\n")))
    try:
        read(prose)
    except RecursionError:
        raise CheckError("its markup is nested too deeply") from None
    prose.split()

    def span(start: int, end: int) -> tuple[int, int]:
        return start + bisect_left(dropped, start + 1), end + bisect_left(dropped, end)

    japanese = is_japanese("".join(sentence.text for sentence in prose.sentences))
    chinese = [s for s in prose.sentences if is_chinese(s.text, among_japanese=japanese)]
    leads = [traditional_lead(sentence.text) for sentence in chinese]
    traditional = is_mostly_traditional(s.text for s in chinese) if traditional is None else traditional
    sentences, doubts = [], Spans(span(*doubt) for doubt in prose.doubts)
    for sentence, lead in zip(chinese, leads, strict=True):
        spans = [span(piece.start, piece.end) for piece in sentence.pieces]
        origin = spans[0][0]
        pieces = (
            Piece(piece.at, start - origin, end - origin, piece.literal)
            for piece, (start, end) in zip(sentence.pieces, spans, strict=True)
        )
        doubted = tuple((start - origin, end - origin) for start, end in doubts.within(origin, spans[-1][1]))
        is_traditional = lead > 0 or (traditional and not lead)
        sentences.append(Sentence(origin, sentence.text, tuple(pieces), sentence.editing, is_traditional, doubted))
    return Extract(sorted(sentences), Disabled(text, [span(*c) for c in prose.comments]), traditional)
