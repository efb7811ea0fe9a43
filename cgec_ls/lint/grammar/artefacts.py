"""Changes that are due to what the models cannot see, and not to an error."""

import re

from ...model.speller.lexicon import Lexicon, Sound
from ...model.symbols import Tokens
from ...prose.sentence import Sentence
from ...text.characters import OBJECT, is_han
from ...text.edits import Edit
from ...text.words import part_of_speech
from ..lint import Lint
from ..passage import Passage
from ..patterns import CLAUSE_END
from ..tables import tables

BEYOND_REGIONS = 0.85  # the confidence that it takes to respell a real word in text of a kind the models saw little of
_UNREADABLE = re.compile(f"[a-z' ]+|.*{OBJECT}.*")  # pinyin being composed, or inline code
_CLAUSE_END = re.compile(f"[吧嘛]|再说|{CLAUSE_END}")


def is_due_to_symbols(sentence: str, tokens: Tokens, simplified: str, edit: Edit, lexicon: Lexicon) -> bool:
    (start, end, new), spans = edit, tokens.spans
    if any(sentence[at].isascii() for at, _ in spans[start:end]):
        return True  # half-width punctuation, which the models saw widened
    if lexicon.sound(simplified[start:end], new) >= Sound.NEAR:
        return False
    # No model can tell what is missing or redundant beside a word that it cannot read.
    return any(_UNREADABLE.fullmatch(sentence, *span) for span in spans[max(start - 1, 0) : end + 1])


def is_reduplication(text: str, edit: Edit) -> bool:
    """研究研究 is "to look into it". A verb that is seldom doubled counts only at the end of a clause."""
    for first in range(max(edit.end - 4, 0), edit.start + 1) if edit.end - edit.start == 2 else ():
        if is_han(verb := text[first : first + 2]) and verb == text[first + 2 : first + 4]:
            ends_clause = bool(_CLAUSE_END.match(text, first + 4))
            return verb in tables().reduplicated or (ends_clause and part_of_speech(verb) == "v")
    return False


def is_regional(passage: Passage, edit: Edit, confidence: float) -> bool:
    """Whether it respells what is right in Taiwan or Hong Kong: 疊代 as 迭代, or 勇敢的說 with 地."""
    (start, end, new), text = edit, passage.text
    if not passage.traditional or not new or len(new) != end - start:
        return False
    word, respelt = passage.words[start], text[:start] + new + text[end:]
    pairs = (slice(at, at + 2) for at in range(max(end - 2, 0), start + 1))
    if any(respelt[pair] in tables().regional.get(text[pair], ()) for pair in pairs):
        return True
    is_word = end <= word.end and len(word.text) > 1
    if is_word and tables().variants.get(word.text) == respelt[word.start : word.end]:
        return True
    return (is_word and confidence < BEYOND_REGIONS) or (text[start:end], new) == ("的", "地")


def is_due_to_layout(sentence: Sentence, lint: Lint, document: str) -> bool:
    """A heading or a half-typed line needs no ending, and a space or line end may stand for a comma."""
    old, error_type = sentence.text[lint.start : lint.end], lint.type_in(sentence.text)
    new = lint.replacement or ""
    if lint.end == len(sentence.text) and not sentence.is_finished:
        return len(old) != len(new) or not is_han(old + new)
    return error_type == "M" and not is_han(new) and sentence.breaks_at(lint.start, document)
