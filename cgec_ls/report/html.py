"""The HTML report: one page for all the texts, or a page for each and an index."""

import os
from collections import Counter
from collections.abc import Iterable
from typing import TextIO
from urllib.parse import quote

from ..lint.kinds import KINDS
from ..lint.wording import TYPE_NAMES, Language, Wording
from .essay import essay
from .formats import Report
from .page import escape, page
from .summary import Summary

COMMONEST, EXAMPLES = 10, 3  # kinds, and examples of each
_TITLE, _COMMONEST = Wording("Corrections", "批改报告"), Wording("Commonest kinds of error", "常见错误")
_FILE, _FILES, _TOTAL = Wording("File", "文件"), Wording("Files", "篇数"), Wording("Total", "合计")
_KIND, _BY_FILE = Wording("Kind", "类别"), Wording("By file", "各篇统计")


def write_html(reports: Iterable[Report], out: TextIO, language: Language) -> None:
    summary, sections = Summary(), []
    for number, report in enumerate(reports):
        summary.add(report.path, None, report.findings)
        sections.append(
            f'<section>\n<h2 id="f{number}">{escape(report.path)}</h2>\n{essay(report, language)}</section>\n'
        )
    out.write(page(_TITLE.of(language), _tables(summary, language) + "".join(sections), language))


def essay_page(name: str, report: Report, language: Language) -> bytes:
    """It is handed to its writer, so it names no other essay."""
    return page(name, essay(report, language), language).encode(errors="replace")


def index_page(summary: Summary, language: Language) -> bytes:
    return page(_TITLE.of(language), _tables(summary, language), language).encode(errors="replace")


def _tables(summary: Summary, language: Language) -> str:
    return (_kinds(summary, language) if summary.findings else "") + _types(summary, language)


def _row(heading: str, numbers: Iterable[int]) -> str:
    return f"<tr><th>{heading}</th>{''.join(f'<td>{number}</td>' for number in numbers)}</tr>\n"


def _table(style: str, title: Wording, columns: Iterable[Wording], rows: str, language: Language) -> str:
    head = "".join(f"<th><span>{name.of(language)}</span></th>" for name in columns)
    return f'<h2>{title.of(language)}</h2>\n<table class="{style}">\n<thead><tr>{head}</tr></thead>\n{rows}</table>\n'


def _kinds(summary: Summary, language: Language) -> str:
    rows, most = [], max(summary.findings.values())
    for code, count in summary.findings.most_common(COMMONEST):
        kind, examples = KINDS[code], summary.examples(code, EXAMPLES)
        shown = "".join(f"<span>{escape(f'{old} → {new}')}{f' ×{n}' * (n > 1)}</span> " for old, new, n in examples)
        heading = (
            f'<b>{escape(kind.name.of(language))}</b><div class="bar" style="width: {count / most:.0%}"></div>'
            f'<div class="examples" lang="zh">{shown}</div><small>{escape(kind.rule.of(language))}</small>'
        )
        rows.append(_row(heading, (count, summary.essays[code])))
    return _table("kinds", _COMMONEST, (_KIND, _TOTAL, _FILES), f"<tbody>\n{''.join(rows)}</tbody>\n", language)


def _types(summary: Summary, language: Language) -> str:
    def row(heading: str, counts: Counter[str]) -> str:
        return _row(heading, (*(counts[name] for name in TYPE_NAMES), counts.total()))

    rows, total = [], Counter[str]()
    for number, (name, place, counts) in enumerate(summary.rows):
        link = quote(os.fsencode(place.as_posix())) if place else f"#f{number}"
        rows.append(row(f'<a href="{link}">{escape(name)}</a>', counts))
        total += counts
    body = f"<tbody>\n{''.join(rows)}</tbody>\n<tfoot>{row(_TOTAL.of(language), total)}</tfoot>\n"
    return _table("types", _BY_FILE, (_FILE, *TYPE_NAMES.values(), _TOTAL), body, language)
