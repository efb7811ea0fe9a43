"""Findings as diagnostics."""

from lsprotocol import types

from ..finding import Finding, underline
from .positions import Positions

SOURCE = "cgec-ls"


def diagnostic(finding: Finding, positions: Positions) -> types.Diagnostic:
    return types.Diagnostic(
        range=positions.range(*underline(finding)),
        message=finding.message,
        severity=types.DiagnosticSeverity[finding.severity.title()],
        code=finding.kind,
        source=SOURCE,
        data={"type": finding.type, "replacement": finding.replacement, "confidence": finding.confidence},
    )
