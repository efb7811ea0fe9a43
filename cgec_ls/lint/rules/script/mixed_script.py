from collections import Counter
from collections.abc import Iterator

from ....prose.document import Document
from ....prose.quotes import quoted_spans
from ....prose.sentence import Sentence
from ....text.scripts import convert, outside, to_simplified, traditional_lead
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
BILINGUAL = 0.1  # from this share of the other script, a sentence that is wholly in it is meant
_IN_BOTH = set("衹")  # as a form of 祇


def _strays(sentence: Sentence, in_traditional: bool, own: set[str], other: set[str]) -> Iterator[Lint]:
    """Those of the script that the sentence has less of."""
    text = sentence.text
    ours, theirs = ([at for at, character in enumerate(text) if character in script] for script in (own, other))
    if len(theirs) > max(len(ours), 1):
        theirs, in_traditional = ours, not in_traditional
    converted, charset = (convert("s2tw", text), "cp950") if in_traditional else (to_simplified(text), "gb2312")
    quoted = quoted_spans(text)
    for at in theirs:
        if converted[at] != text[at] and not outside(converted[at], charset) and not quoted.within(at, at + 1):
            yield Lint(at, at + 1, converted[at])


def find(document: Document, _: Context) -> Iterator[Located]:
    """A name or a title in brackets or quotes may well be in the other script."""
    counts = Counter("".join(sentence.text for sentence in document.sentences))
    if not (traditional := {c for c in counts if traditional_lead(c) > 0 or c in _ALSO_TRADITIONAL} - _IN_BOTH):
        return
    simplified = {c for c in counts if traditional_lead(c) < 0 or c in tables().simplified_only}
    own, other = (traditional, simplified) if document.traditional else (simplified, traditional)
    is_bilingual = sum(map(counts.__getitem__, other)) > BILINGUAL * sum(map(counts.__getitem__, own))
    for sentence in document.sentences:
        if not other.isdisjoint(sentence.text) and not (is_bilingual and own.isdisjoint(sentence.text)):
            yield from ((sentence, lint) for lint in _strays(sentence, document.traditional, own, other))


RULE = DocumentRule(KIND, find)
