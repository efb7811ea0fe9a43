"""A hover that teaches: the sentence before and after, the kind of error, and its rule."""

import re

from lsprotocol import types

from ..finding import Finding, underline
from ..lint.kinds import KINDS
from ..lint.wording import Language, Wording
from ..report.lesson import lesson
from ..text.characters import OBJECT
from .open_file import OpenFile

SHOWN = 40  # characters on each side of the error
_MARKDOWN = re.compile(r"[!-/:-@\[-`{-~]")
_BEFORE, _AFTER = Wording("Before: ", "原句："), Wording("After: ", "改后：")


def hover(document: OpenFile, position: types.Position, language: Language, *, markdown: bool) -> types.Hover | None:
    positions = document.positions()
    at = positions.offset(position)
    finding = max(document.findings_at(at, at), key=lambda f: at < underline(f)[1], default=None)
    if not finding:
        return None
    paragraphs = _explain(finding, language, markdown, with_pinyin=document.settings.profile == "learner")
    kind = types.MarkupKind.Markdown if markdown else types.MarkupKind.PlainText
    return types.Hover(types.MarkupContent(kind, "\n\n".join(paragraphs)), positions.range(*underline(finding)))


def _explain(finding: Finding, language: Language, markdown: bool, *, with_pinyin: bool) -> list[str]:
    def plain(text: str) -> str:
        text = re.sub(r"\s", " ", text).replace(OBJECT, "□")
        return _MARKDOWN.sub(r"\\\g<0>", text) if markdown else text

    def sentence(middle: str) -> str:
        before = "…" * (lint.start > SHOWN) + text[max(lint.start - SHOWN, 0) : lint.start]
        after = text[lint.end : lint.end + SHOWN] + "…" * (lint.end + SHOWN < len(text))
        # Bold cannot begin or end with punctuation in the middle of Chinese text.
        marked = f"**{middle}**" if markdown and middle.isalpha() else f"【{plain(middle)}】" * bool(middle)
        return plain(before) + marked + plain(after)

    lint, text = finding.lint, finding.sentence
    name = KINDS[finding.kind].name.of(language)  # editors show the diagnostic's message themselves
    paragraphs = [f"**{name}**" if markdown else name, _BEFORE.of(language) + sentence(text[lint.start : lint.end])]
    if lint.replacement is not None:
        paragraphs.append(_AFTER.of(language) + sentence(lint.replacement))
    pinyin, rule, confidence = lesson(finding, language)
    return [*paragraphs, *filter(None, (plain(pinyin) * with_pinyin, rule, confidence))]
