"""An open file: its text, and what is known of it."""

import threading
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from lsprotocol import types
from pygls.uris import to_fs_path

from ..finding import Finding, Remark, underline
from ..lines import Lines
from ..prose.incremental import Parse, difference, reparse
from ..prose.languages import language_named, language_of_file
from ..prose.sentence import Key
from ..user.settings import Settings
from .positions import Positions


def path_of(uri: str | None) -> Path | None:
    """A notebook cell's path is its notebook's."""
    path = uri and to_fs_path(uri.replace("vscode-notebook-cell:", "file:", 1).partition("#")[0])
    return Path(path) if path else None


class Document:
    def __init__(self, item: types.TextDocumentItem, encoding: str) -> None:
        self.uri, self.version, self.path, self._encoding = item.uri, item.version, path_of(item.uri), encoding
        named = language_named(getattr(item.language_id, "value", item.language_id))
        # Editors call a file plain text when they lack a mode for it.
        by_name = language_of_file(self.path) if self.path and named in (None, "plaintext") else None
        self.language = by_name or named or "plaintext"
        self.lines, self.settings = Lines(item.text), Settings()
        self.findings: list[Finding] = []
        self.published: tuple[int, list[Finding]] | None = None
        self.remarks: dict[Key, tuple[Remark, ...]] = {}
        self.remarked_by: object = None
        self._parse: Parse | None = None
        self._parsing = threading.Lock()

    @property
    def text(self) -> str:
        return self.lines.text

    def positions(self) -> Positions:
        return Positions(self.lines, self._encoding)

    def findings_at(self, start: int, end: int) -> list[Finding]:
        """Those whose underline the span overlaps or touches."""
        return [f for f in self.findings if (span := underline(f))[0] <= end and start <= span[1]]

    def change(self, version: int, changes: Iterable[types.TextDocumentContentChangeEvent]) -> None:
        """Findings away from a change move with their text, so that their fixes stay on offer."""
        moved = [(finding, 0) for finding in self.findings]
        for change in changes:
            old, where = self.text, getattr(change, "range", None)
            start, end = self.positions().span(where) if where else (0, len(old))
            self.lines = Lines(old[:start] + change.text + old[end:])
            first, last, _ = difference(old[start:end], change.text)
            start, end, growth = start + first, start + last, len(self.text) - len(old)
            moved = [
                (finding, shift + growth * (finding.start + shift > end))
                for finding, shift in moved
                if finding.end + shift < start or finding.start + shift > end
            ]
        self.version, self.findings = version, [self._moved(*entry) for entry in moved]

    def _moved(self, finding: Finding, shift: int) -> Finding:
        if not shift:
            return finding
        line, column = self.lines.position(finding.start + shift)
        return replace(finding, start=finding.start + shift, end=finding.end + shift, line=line + 1, column=column + 1)

    def parse(self, text: str, *, exact: bool) -> Parse:
        """Runs off the protocol thread. Its result is kept even if the check that asked is cancelled."""
        with self._parsing:
            self._parse = reparse(self._parse, text, self.language, exact=exact)
            return self._parse
