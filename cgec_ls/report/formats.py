"""Findings as text, JSON, SARIF and GitHub annotations."""

import json
import os
import re
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, NamedTuple, TextIO
from urllib.parse import quote

from wcwidth import wcswidth

from .. import __version__
from ..files.decoding import TextFile
from ..files.disk import absolute
from ..finding import Finding, underline
from ..lint.kinds import KINDS
from ..printable import CONTROL, printable
from ..text.lines import Lines

SHOWN = 24  # characters on each side of a finding
_UNSAFE_IN_JSON = re.compile(rf"(?!\n){CONTROL.pattern}|(?<=##)\[|(?<=##vso)\[")
_FIELDS = (
    "start", "end", "line", "column", "original", "replacement", "type", "confidence", "message",
    "kind", "severity", "sure", "alternatives",
)  # fmt: skip
_SARIF_LEVELS = {"error": "error", "warning": "warning"}


class Report(NamedTuple):
    path: str
    text: str
    findings: list[Finding]
    file: TextFile | None  # None for a Word document
    fixed: bytes | None = None  # for --diff: the file as --fix would leave it
    language: str = "plaintext"


def _excerpt(text: str) -> str:
    return printable(f"|{CONTROL.sub(' ', text)}")[1:]  # it never starts a line


def write_text(reports: Iterable[Report], out: TextIO) -> None:
    for path, text, findings, *_ in reports:
        lines = Lines(text)
        for f in findings:
            (start, end), (first, last) = underline(f), lines.span(f.line - 1)
            before = "…" * (start - SHOWN > first) + text[max(start - SHOWN, first) : start]
            marked = text[start : min(end, last)]
            after = text[end : min(end + SHOWN, last)] + "…" * (end + SHOWN < last)
            carets = " " * wcswidth(_excerpt(before)) + "^" * max(wcswidth(_excerpt(marked)), 1)
            print(printable(f"{path}:{f.line}:{f.column}: {f.severity}: {f.message} [{f.kind}]"), file=out)
            print(f"{f.line:5} | {_excerpt(before + marked + after)}", file=out)
            print(f"{' ' * len(f'{f.line:5}')} | {carets}", file=out)


def _print_json(value: object, out: TextIO) -> None:
    text = json.dumps(value, ensure_ascii=False, indent=2)
    print(_UNSAFE_IN_JSON.sub(lambda found: f"\\u{ord(found[0]):04x}", text), file=out)


def write_json(reports: Iterable[Report], out: TextIO) -> None:
    _print_json([{"path": r.path} | {n: getattr(f, n) for n in _FIELDS} for r in reports for f in r.findings], out)


def write_github(reports: Iterable[Report], out: TextIO) -> None:
    def escaped(text: str, characters: str = "%\r\n") -> str:
        return printable("".join(f"%{ord(c):02X}" if c in characters else c for c in text))

    for path, text, findings, *_ in reports:
        lines, file = Lines(text), escaped(Path(path).as_posix(), "%\r\n:,")
        for f in findings:
            line, column = lines.position(max(f.end - 1, f.start))
            place = f"file={file},line={f.line},endLine={line + 1},col={f.column},endColumn={column + 1}"
            level = _SARIF_LEVELS.get(f.severity, "notice")
            print(f"::{level} {place},title=cgec-ls ({f.kind})::{escaped(f.message)}", file=out)


def _sarif_uri(name: str) -> str:
    """SARIF forbids `..`, so a file outside the working folder has an absolute URI."""
    path = absolute(name)
    if os.path.isabs(name) or not path.is_relative_to(Path.cwd()):
        return path.as_uri()
    return quote(os.fsencode(path.relative_to(Path.cwd()).as_posix()))


def _sarif_result(artifact: dict[str, str], lines: Lines, finding: Finding, is_text: bool) -> dict[str, Any]:
    line, column = lines.position(finding.end)
    region = {"startLine": finding.line, "startColumn": finding.column, "endLine": line + 1, "endColumn": column + 1}
    replacement = {"deletedRegion": region, "insertedContent": {"text": finding.replacement}}
    fixes = [{"artifactChanges": [{"artifactLocation": artifact, "replacements": [replacement]}]}]
    return {
        "ruleId": finding.kind,
        "level": _SARIF_LEVELS.get(finding.severity, "note"),
        "message": {"text": finding.message.replace("{", "{{").replace("}", "}}")},
        "locations": [{"physicalLocation": {"artifactLocation": artifact, "region": region}}],
        "properties": {"type": finding.type, "confidence": finding.confidence},
    } | ({"fixes": fixes} if is_text and finding.replacement is not None else {})


def write_sarif(reports: Iterable[Report], out: TextIO) -> None:
    artifacts: list[dict[str, Any]] = []
    results: list[dict[str, Any]] = []
    for name, text, findings, file, *_ in (report for report in reports if report.findings):
        location, lines = {"uri": _sarif_uri(name)}, Lines(text)
        artifacts.append({"location": location} | ({"encoding": file.charset.name} if file else {}))
        results += (_sarif_result(location, lines, finding, file is not None) for finding in findings)
    rules = [{"id": kind.code, "shortDescription": {"text": kind.name.en}} for kind in KINDS.values()]
    run = {
        "tool": {"driver": {"name": "cgec-ls", "version": __version__, "rules": rules}},
        "columnKind": "unicodeCodePoints",
        "newlineSequences": ["\r\n", "\n", "\r"],
        "artifacts": artifacts,
        "results": results,
    }
    log = {"$schema": "https://json.schemastore.org/sarif-2.1.0.json", "version": "2.1.0", "runs": [run]}
    _print_json(log, out)


WRITERS: dict[str, Callable[[Iterable[Report], TextIO], None]] = {
    "text": write_text, "json": write_json, "sarif": write_sarif, "github": write_github,
}  # fmt: skip
