"""One self-contained page: each text with its corrections marked, and counts by error type."""

import html
from collections import Counter
from collections.abc import Iterable
from typing import TextIO

from ..lint.wording import TYPE_NAMES, Language, Wording
from ..printable import COMMAND, CONTROL
from ..text.lines import LINE_END
from .formats import Report

_TITLE, _FILE, _TOTAL = Wording("Corrections", "批改报告"), Wording("File", "文件"), Wording("Total", "合计")
_STYLE = """
body { max-width: 50rem; margin: 2rem auto; padding: 0 1rem; font: 17px/1.6 system-ui, sans-serif; color: #1f2328 }
table { border-collapse: collapse; width: 100% }
th, td { padding: .3rem .7rem; border-bottom: 1px solid #d0d7de; text-align: right }
th:first-child { text-align: left; overflow-wrap: anywhere }
tbody th { font-weight: normal }
h2 { margin-top: 2.5rem; font-size: 1.15rem; overflow-wrap: anywhere }
.text { white-space: pre-wrap; overflow-wrap: anywhere; line-height: 2; padding: 1rem; background: #f6f8fa }
del { color: #b3261e; background: #ffe3e0 }
ins { color: #116329; background: #d3f5da; text-decoration: none }
u { text-decoration: underline wavy #b26a00 }
sup { color: #59636e; font-size: .7em; user-select: none }
li { font-size: .92em }
"""


def _escape(text: str) -> str:
    """For a browser, and for a terminal or a log that the page is printed to."""
    text = CONTROL.sub(lambda found: found[0] if found[0] in "\t\n" else " ", LINE_END.sub("\n", html.escape(text)))
    return COMMAND.sub(lambda found: f"{found[0][:-1]}&#{ord(found[0][-1])};", text)


def _row(heading: str, counts: Counter[str]) -> str:
    cells = "".join(f"<td>{n}</td>" for n in (*(counts[name] for name in TYPE_NAMES), counts.total()))
    return f"<tr><th>{heading}</th>{cells}</tr>"


def _section(number: int, report: Report) -> str:
    parts: list[str] = []
    done = 0
    for n, f in enumerate(report.findings, 1):
        old = _escape(f.original)
        change = f"<u>{old}</u>" if f.replacement is None else f"<del>{old}</del><ins>{_escape(f.replacement)}</ins>"
        parts += (
            _escape(report.text[done : f.start]),
            f'<span title="{_escape(f.message)}">{change}<sup>{n}</sup></span>',
        )
        done = f.end
    notes = "".join(f"<li>{_escape(finding.message)}</li>" for finding in report.findings)
    text = "".join(parts) + _escape(report.text[done:])
    return (
        f'<h2 id="f{number}">{_escape(report.path)}</h2>\n<div class="text" lang="zh">{text}</div>\n<ol>{notes}</ol>\n'
    )


def write_html(reports: Iterable[Report], out: TextIO, language: Language) -> None:
    rows, sections, total = [], [], Counter[str]()
    for number, report in enumerate(reports):
        counts = Counter[str](finding.type for finding in report.findings)
        rows.append(_row(f'<a href="#f{number}">{_escape(report.path)}</a>', counts))
        sections.append(_section(number, report))
        total += counts
    names = [_FILE.of(language), *(f"{n.of(language)} ({key})" for key, n in TYPE_NAMES.items()), _TOTAL.of(language)]
    head, title = "".join(f"<th>{name}</th>" for name in names), _TITLE.of(language)
    out.write(
        f'<!doctype html>\n<html lang="{language}">\n<meta charset="utf-8">\n'
        "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'\">\n"
        f'<meta name="viewport" content="width=device-width">\n<title>{title}</title>\n<style>{_STYLE}</style>\n'
        f"<h1>{title}</h1>\n<table>\n<thead><tr>{head}</tr></thead>\n<tbody>{''.join(rows)}</tbody>\n"
        f"<tfoot>{_row(_TOTAL.of(language), total)}</tfoot>\n</table>\n{''.join(sections)}</html>\n"
    )
