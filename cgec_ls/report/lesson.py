"""What a finding teaches beyond its message, in a hover, on a page or in a comment."""

from typing import NamedTuple

from ..finding import Finding
from ..lint.kinds import KINDS
from ..lint.wording import Language, Wording

_PINYIN, _CONFIDENCE = Wording("Pinyin: {}", "拼音：{}"), Wording("Confidence: {:.0%}", "把握：{:.0%}")


class Lesson(NamedTuple):
    pinyin: str  # or nothing, as for punctuation
    rule: str
    confidence: str  # or nothing, from a rule


def lesson(finding: Finding, language: Language) -> Lesson:
    lint, words = finding.lint, finding.words
    pairs = list(zip((words.written, words.corrected), words.pinyin, strict=True))
    spoken = " → ".join(f"{word} {sound}" for word, sound in pairs[: 1 if lint.replacement is None else 2] if sound)
    return Lesson(
        pinyin=spoken and _PINYIN.of(language).format(spoken),
        rule=KINDS[finding.kind].rule.of(language),
        confidence="" if lint.confidence is None else _CONFIDENCE.of(language).format(lint.confidence),
    )
