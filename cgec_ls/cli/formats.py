"""Findings for people and for tools."""

import json
import re
from collections.abc import Callable, Iterable
from difflib import unified_diff
from pathlib import Path
from typing import Any, NamedTuple, TextIO
from urllib.parse import quote

from wcwidth import wcswidth

from .. import __version__
from ..explain.messages import KIND_NAMES
from ..finding import Finding, fixed, underline
from ..lines import Lines

SHOWN = 24  # characters on each side of a finding
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]")
_FIELDS = (
    "start", "end", "line", "column", "original", "replacement", "type", "confidence", "message",
    "kind", "severity", "sure", "alternatives",
)  # fmt: skip
_SARIF_LEVELS = {"error": "error", "warning": "warning"}


class Report(NamedTuple):
    path: str
    text: str
    findings: list[Finding]
    is_fixable: bool


def _printable(text: str) -> str:
    """A terminal must not obey what is in a file."""
    return _CONTROL.sub(" ", text)


def write_text(reports: Iterable[Report], out: TextIO) -> None:
    for path, text, findings, _ in reports:
        lines = Lines(text)
        for f in findings:
            (start, end), (first, last) = underline(f), lines.span(f.line - 1)
            before = _printable("…" * (start - SHOWN > first) + text[max(start - SHOWN, first) : start])
            marked = _printable(text[start : min(end, last)])
            after = _printable(text[end : min(end + SHOWN, last)] + "…" * (end + SHOWN < last))
            print(_printable(f"{path}:{f.line}:{f.column}: {f.severity}: {f.message} [{f.kind}]"), file=out)
            print(f"{f.line:5} | {before}{marked}{after}", file=out)
            print(f"{' ' * len(f'{f.line:5}')} | {' ' * wcswidth(before)}{'^' * max(wcswidth(marked), 1)}", file=out)


def write_json(reports: Iterable[Report], out: TextIO) -> None:
    rows = [{"path": r.path} | {name: getattr(f, name) for name in _FIELDS} for r in reports for f in r.findings]
    print(json.dumps(rows, ensure_ascii=False, indent=2), file=out)


def write_github(reports: Iterable[Report], out: TextIO) -> None:
    def escaped(text: str, characters: str = "%\r\n") -> str:
        return "".join(f"%{ord(c):02X}" if c in characters else c for c in text)

    for path, text, findings, _ in reports:
        lines, file = Lines(text), escaped(Path(path).as_posix(), "%\r\n:,")
        for f in findings:
            line, column = lines.position(max(f.end - 1, f.start))
            place = f"file={file},line={f.line},endLine={line + 1},col={f.column},endColumn={column + 1}"
            level = _SARIF_LEVELS.get(f.severity, "notice")
            print(f"::{level} {place},title=cgec-ls ({f.kind})::{escaped(f.message)}", file=out)


def _sarif_result(path: Path, lines: Lines, finding: Finding) -> dict[str, Any]:
    artifact = {"uri": path.as_uri() if path.is_absolute() else quote(path.as_posix(), errors="surrogateescape")}
    line, column = lines.position(finding.end)
    region = {"startLine": finding.line, "startColumn": finding.column, "endLine": line + 1, "endColumn": column + 1}
    replacement = {"deletedRegion": region, "insertedContent": {"text": finding.replacement}}
    fixes = [{"artifactChanges": [{"artifactLocation": artifact, "replacements": [replacement]}]}]
    return {
        "ruleId": finding.kind,
        "level": _SARIF_LEVELS.get(finding.severity, "note"),
        "message": {"text": finding.message},
        "locations": [{"physicalLocation": {"artifactLocation": artifact, "region": region}}],
        "properties": {"type": finding.type, "confidence": finding.confidence},
    } | ({} if finding.replacement is None else {"fixes": fixes})


def write_sarif(reports: Iterable[Report], out: TextIO) -> None:
    results = [_sarif_result(Path(r.path), lines, f) for r in reports for lines in [Lines(r.text)] for f in r.findings]
    rules = [{"id": kind, "shortDescription": {"text": name.en}} for kind, name in KIND_NAMES.items()]
    run = {
        "tool": {"driver": {"name": "cgec-ls", "version": __version__, "rules": rules}},
        "columnKind": "unicodeCodePoints",
        "newlineSequences": ["\r\n", "\n", "\r"],
        "results": results,
    }
    log = {"$schema": "https://json.schemastore.org/sarif-2.1.0.json", "version": "2.1.0", "runs": [run]}
    print(json.dumps(log, ensure_ascii=False, indent=2), file=out)


def write_diff(reports: Iterable[Report], out: TextIO) -> None:
    for path, text, findings, is_fixable in reports:
        sure = [finding for finding in findings if finding.sure and is_fixable]
        before, after = (re.findall(r"[^\n]*\n|[^\n]+", side) for side in (text, fixed(text, sure)))
        for line in unified_diff(before, after, path, path) if sure else ():
            out.write(line if line.endswith("\n") else f"{line}\n\\ No newline at end of file\n")


WRITERS: dict[str, Callable[[Iterable[Report], TextIO], None]] = {
    "text": write_text, "json": write_json, "sarif": write_sarif, "github": write_github,
}  # fmt: skip
