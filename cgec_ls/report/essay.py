"""One text in HTML: its findings marked by how sure they are, with their notes beside each paragraph."""

from collections.abc import Iterator

from ..finding import Finding
from ..lint.wording import Language, Wording
from ..text.lines import Lines
from ..text.scripts import traditional_lead
from .formats import Report
from .grades import grades_of
from .lesson import lesson
from .page import escape

_GRADES = {
    "likely": Wording("Likely", "较有把握"),
    "doubtful": Wording("Doubtful", "待斟酌"),
    "hint": Wording("Hint", "提示"),
}
_KEY = {
    "likely": ("以", "已", Wording("a fix that is usually right", "改法通常正确")),
    "doubtful": ("个", "本", Wording("a fix to think over", "改法未必对")),
    "hint": ("这里", None, Wording("a place to read again", "请再读一遍")),
}
_BY_RULE, _CLEAN = Wording("Found by a rule", "依据规则"), Wording("Nothing was found.", "未发现问题。")
_LABEL = Wording("{}: {}", "{}：{}")


def _mark(grade: str, old: str, new: str | None) -> str:
    change = f"<del>{escape(old)}</del>" * bool(old) + f"<ins>{escape(new or '')}</ins>" * bool(new)
    return f'<span class="{grade}">{f"<u>{escape(old)}</u>" if new is None else change}</span>'


def _key(language: Language) -> str:
    items = []
    for grade, (old, new, use) in _KEY.items():
        label = _LABEL.of(language).format(_GRADES[grade].of(language), use.of(language))
        items.append(f'<span><span lang="zh">{_mark(grade, old, new)}</span> {label}</span>')
    return f'<p class="key">{"".join(items)}</p>\n'


def _note(finding: Finding, grade: str, language: Language, taught: set[str]) -> str:
    """A kind's rule is given once in an essay."""
    pinyin, rule, confidence = lesson(finding, language)
    facts = f"<b>{_GRADES[grade].of(language)}</b>", confidence or _BY_RULE.of(language), escape(pinyin)
    lines = " · ".join(filter(None, facts)), "" if finding.kind in taught else escape(rule)
    taught.add(finding.kind)
    return f"<li>{escape(finding.message)}{''.join(f'<small>{line}</small>' for line in lines if line)}</li>"


def _parts(report: Report) -> Iterator[tuple[int, int, list[Finding]]]:
    """Each line that has findings, and each stretch of lines between. A finding over several lines joins them."""
    lines, start, end, held = Lines(report.text), 0, 0, list[Finding]()
    starts = [*lines.starts, len(report.text)]
    for finding in report.findings:
        if (first := starts[finding.line - 1]) >= end:
            yield from ((start, end, held), (end, first, []))
            start, held = first, []
        held.append(finding)
        end = max(end, starts[lines.position(finding.end)[0] + 1])
    yield from ((start, end, held), (end, len(report.text), []))


def _marked(text: str, start: int, end: int, graded: list[tuple[Finding, str]], first: int) -> Iterator[str]:
    for number, (finding, grade) in enumerate(graded, first):
        yield escape(text[start : finding.start])
        mark = _mark(grade, finding.original, finding.replacement)
        yield f'<span title="{escape(finding.message)}">{mark}<sup>{number}</sup></span>'
        start = finding.end
    yield escape(text[start:end])


def essay(report: Report, language: Language) -> str:
    script = "zh-Hant" if traditional_lead(report.text) > 0 else "zh-Hans"
    blocks, first, taught = [_key(language) if report.findings else f"<p>{_CLEAN.of(language)}</p>\n"], 1, set[str]()
    grades = iter(grades_of(report))
    for start, end, findings in (part for part in _parts(report) if part[0] < part[1]):
        graded: list[tuple[Finding, str]] = [(finding, next(grades)) for finding in findings]
        text = "".join(_marked(report.text, start, end, graded, first))
        notes = "".join(_note(finding, grade, language, taught) for finding, grade in graded)
        notes = notes and f'<ol class="notes" start="{first}">{notes}</ol>'
        blocks.append(f'<div class="part"><div class="text" lang="{script}">{text}</div>{notes}</div>\n')
        first += len(findings)
    return "".join(blocks)
