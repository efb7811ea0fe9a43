"""Changes that are due to what the models cannot see, and not to an error."""

import re

from ...model.speller.lexicon import Lexicon, Sound
from ...model.symbols import Tokens
from ...prose.sentence import Sentence
from ...text.characters import OBJECT, is_han
from ...text.edits import Edit
from ..lint import Lint

_UNREADABLE = re.compile(f"[a-z' ]+|.*{OBJECT}.*")  # pinyin being composed, or inline code


def is_due_to_symbols(sentence: str, tokens: Tokens, simplified: str, edit: Edit, lexicon: Lexicon) -> bool:
    (start, end, new), spans = edit, tokens.spans
    if any(sentence[at].isascii() for at, _ in spans[start:end]):
        return True  # half-width punctuation, which the models saw widened
    if lexicon.sound(simplified[start:end], new) >= Sound.NEAR:
        return False
    # No model can tell what is missing or redundant beside a word that it cannot read.
    return any(_UNREADABLE.fullmatch(sentence, *span) for span in spans[max(start - 1, 0) : end + 1])


def is_due_to_layout(sentence: Sentence, lint: Lint, document: str) -> bool:
    """A heading or a half-typed line needs no ending, and a space or line end may stand for a comma."""
    old, error_type = sentence.text[lint.start : lint.end], lint.type_in(sentence.text)
    new = lint.replacement or ""
    if lint.end == len(sentence.text) and not sentence.is_finished:
        return len(old) != len(new) or not is_han(old + new)
    return error_type == "M" and not is_han(new) and sentence.breaks_at(lint.start, document)
