"""An open file: its text, and what is known of it."""

import os
import threading
from collections.abc import Sequence
from concurrent.futures import CancelledError
from dataclasses import replace
from itertools import chain, count, islice
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import unquote, urlsplit

from lsprotocol import types
from pygls.uris import to_fs_path

from ..finding import Finding, fixed, underline
from ..prose.incremental import Parse, difference, reparse
from ..prose.languages import choose_language
from ..text.lines import Lines
from ..user.folders import Stored
from ..user.overrules import Ignore
from ..user.settings import Settings
from .changes import changed
from .positions import Positions
from .status import Outcome

if TYPE_CHECKING:
    from ..analysis import Analysis

MOST_SENTENCES = 20  # of a selection, in which ignores are looked for
_CELL = "vscode-notebook-cell:"
_revisions = count()


def _notebooks_uri(uri: str) -> str:
    """In a remote window a cell's URI names the host that this server is on. Only Windows has shares with hosts."""
    if not uri.startswith(_CELL):
        return uri
    parts = urlsplit(uri)._replace(scheme="file")
    is_share = os.name == "nt" and unquote(parts.path)[2:3] != ":"
    return (parts if is_share else parts._replace(netloc="")).geturl() if parts.path.startswith("/") else ""


def path_of(uri: str | None) -> Path | None:
    """A notebook cell's path is its notebook's. A URI that no file could have is like an untitled one."""
    try:
        path = to_fs_path(_notebooks_uri(uri or "").partition("#")[0])
        return Path(path) if path and os.path.isabs(path) and b"\0" not in os.fsencode(path) else None
    except ValueError:
        return None


class OpenFile:
    def __init__(self, item: types.TextDocumentItem, encoding: str) -> None:
        self.uri, self.version, self.path, self._encoding = item.uri, item.version, path_of(item.uri), encoding
        editors_name = str(getattr(item.language_id, "value", item.language_id))
        # A cell is read as a file with no suffix: its notebook's says nothing of it, and “plain text” may be code.
        self.language = choose_language(Path("cell") if self.is_cell else self.path, editors_name)
        self.lines, self.settings = Lines(item.text), Settings()
        self.revision = next(_revisions)  # names the text; an editor's versions start again when a file is reopened
        self.findings: list[Finding] = []  # on offer; an edit elsewhere may since have made their sentence code
        self.confirmed: list[Finding] = []  # of this very text, parsed whole, under these very settings
        self.is_in_step = True  # false once a change is lost, until the whole text comes again
        self.stored: Stored | None = None  # as it was when the last check began
        self.outcome = Outcome("checking")
        self.published: tuple[int, list[Finding]] | None = None
        self.analysis: Analysis | None = None
        self._parse: Parse | None = None
        self._parsing = threading.Lock()

    @property
    def text(self) -> str:
        return self.lines.text

    @property
    def is_cell(self) -> bool:
        return self.uri.startswith(_CELL)

    @property
    def may_fix_unasked(self) -> bool:
        """Only if every stored file could be read: one may hold words to leave alone."""
        return bool(self.stored and all(self.stored.files.values()))

    def positions(self) -> Positions:
        return Positions(self.lines, self._encoding)

    def findings_at(self, start: int, end: int) -> list[Finding]:
        """Those whose underline the span overlaps or touches."""
        return [f for f in self.findings if (span := underline(f))[0] <= end and start <= span[1]]

    def ignores_at(self, start: int, end: int) -> list[Ignore]:
        """Those in force in the sentences that the span touches, as last read."""
        if not self.stored or not self._parse or self._parse.document.text != self.text:
            return []
        touched = (s for s in self._parse.document.every_sentence if s.start <= end and start <= s.end)
        found = (self.stored.overrules.ignores_at(s.text, 0, len(s.text)) for s in islice(touched, MOST_SENTENCES))
        return list(dict.fromkeys(chain.from_iterable(found)))

    def change(self, version: int, changes: Sequence[types.TextDocumentContentChangeEvent]) -> None:
        """The findings of other sentences move with their text, so that their fixes stay on offer."""
        old, new = self.text, changed(self.lines, changes, self._encoding)
        start, end, _ = difference(old, new)
        # Any subset of a sentence's fixes is right, so taking one does not void the others.
        taken = next((f for f in self.findings_at(start, start) if f.edit and fixed(old, [f]) == new), None)
        if taken:
            start, end = taken.start, taken.end
            kept = [f for f in self.findings if f is not taken]
        else:
            kept = [f for f in self.findings if f.sentence_end < start or end < f.sentence_start]
        self.is_in_step |= any(isinstance(c, types.TextDocumentContentChangeWholeDocument) for c in changes)
        self.version, self.revision, self.lines = version, next(_revisions), Lines(new)
        self.findings = [self._moved(finding, end, len(new) - len(old)) for finding in kept]

    def _moved(self, finding: Finding, at: int, growth: int) -> Finding:
        if finding.sentence_end < at or not growth:
            return finding
        shift = growth * (finding.start >= at)
        line, column = self.lines.position(finding.start + shift)
        return replace(
            finding,
            start=finding.start + shift,
            end=finding.end + shift,
            line=line + 1,
            column=column + 1,
            sentence_start=finding.sentence_start + growth * (finding.sentence_start >= at),
            sentence_end=finding.sentence_end + growth,
        )

    def parse(self, text: str, *, exact: bool) -> Parse:
        """Runs off the protocol thread. Its result is kept even if the check that asked is cancelled."""
        with self._parsing:
            if text is not self.text:
                raise CancelledError  # typing went on while this waited its turn
            self._parse = reparse(self._parse, text, self.language, exact=exact)
            return self._parse
