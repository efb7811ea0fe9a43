import re
from collections.abc import Iterator

from ....prose.document import Document
from ....prose.quotes import quoted_spans
from ....prose.sentence import Sentence
from ....text.scripts import convert, to_simplified, traditional_lead
from ...lint import Kind, Lint, Located
from ...rule import Context, DocumentRule
from ...tables import tables
from ...wording import Wording

KIND = Kind(
    "mixed-script",
    Wording("Mixed scripts", "繁简混用"),
    Wording(
        "A text keeps to Simplified or to Traditional characters. A whole sentence in the other script is left alone.",
        "同一文本应统一用简体字或繁体字。整句使用另一种字体的不在此列。",
    ),
    wrong="這个問題很難回答。",
    right="這個問題很難回答。",
)
_ALSO_TRADITIONAL = "後"  # GB 2312 has it for a surname
_IN_BOTH = set("衹")  # as a form of 祇


def _strays(sentence: Sentence, in_traditional: bool, simplified: set[str], traditional: set[str]) -> Iterator[Lint]:
    text = sentence.text
    own, other = (traditional, simplified) if in_traditional else (simplified, traditional)
    places = [at for at, character in enumerate(text) if character in other]
    if len(places) > max(sum(character in own for character in text), 1):
        if own.isdisjoint(text):
            return
        places, in_traditional = [at for at, character in enumerate(text) if character in own], not in_traditional
    converted, quoted = convert("s2tw", text) if in_traditional else to_simplified(text), quoted_spans(text)
    for at in places:
        if converted[at] != text[at] and not quoted.within(at, at + 1):
            yield Lint(at, at + 1, converted[at])


def find(document: Document, _: Context) -> Iterator[Located]:
    """A name or a title in brackets or quotes may well be in the other script."""
    characters = set("".join(sentence.text for sentence in document.sentences))
    traditional = {c for c in characters if traditional_lead(c) > 0 or c in _ALSO_TRADITIONAL} - _IN_BOTH
    if not traditional:
        return
    simplified = {c for c in characters if traditional_lead(c) < 0} | characters.intersection(tables().simplified_only)
    if other := simplified if document.traditional else traditional:
        cue = re.compile(f"[{''.join(other)}]")
        for sentence in (sentence for sentence in document.sentences if cue.search(sentence.text)):
            yield from ((sentence, lint) for lint in _strays(sentence, document.traditional, simplified, traditional))


RULE = DocumentRule(KIND, find)
