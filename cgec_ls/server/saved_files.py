"""The findings in the workspace's files as saved. Once asked for, they follow those files and the stored ones."""

import asyncio
import time
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from lsprotocol import types

from ..errors import ModelError, describe
from ..files.sources import read_source, walk
from ..user.folders import Stored, Version, version_of
from .diagnostics import diagnostic
from .open_file import OpenFile
from .scheduler import sleep

if TYPE_CHECKING:
    from ..analysis import Analysis
    from .server import Server

LEAST_REST = 2.0  # seconds between looks that nothing has prompted
# A rest, in multiples of what the last look cost, so that a large workspace does not keep a core busy.
REST, PROMPTED_REST = 100, 3
_WATCHER, _WATCHED_FILES = "saved", types.WORKSPACE_DID_CHANGE_WATCHED_FILES


class _Basis(NamedTuple):
    """All that a file's findings depend on."""

    version: Version
    stored: Stored


class _Checked(NamedTuple):
    basis: _Basis
    diagnostics: list[types.Diagnostic]
    analysis: "Analysis | None"  # kept where there are findings, so that adding a word runs no model

    def holds_for(self, now: _Basis) -> bool:
        version, stored = self.basis
        if version != now.version or stored.settings != now.stored.settings:
            return False
        overrules = now.stored.overrules
        return overrules == stored.overrules or (not self.diagnostics and overrules.only_adds_to(stored.overrules))


class SavedFiles:
    """An open file's own findings take the place of these until it is closed."""

    def __init__(self, server: "Server") -> None:
        self._server = server
        self._files: dict[Path, _Checked] = {}
        self._worker: asyncio.Task[object] | None = None
        self._prompted, self._cost = asyncio.Event(), 0.0
        self._is_watched = False

    async def check_and_follow(self) -> list[types.PublishDiagnosticsParams]:
        """Each step is short, so that cancelling stops the work. It then leaves no findings, and follows nothing."""
        self.stop()
        self._worker = request = asyncio.current_task()
        self._have_watched(True)
        try:
            await self._catch_up()
        except BaseException:
            if self._worker is request:  # or else a later request has taken over
                self._worker = None
                self.clear()
            raise
        self._worker = asyncio.create_task(self._follow())
        return [types.PublishDiagnosticsParams(path.as_uri(), file.diagnostics) for path, file in self._files.items()]

    def stop(self) -> None:
        if self._worker:
            self._worker.cancel()
        self._worker = None

    def clear(self) -> None:
        self.stop()
        self._have_watched(False)
        self._keep_only(set())

    def look_soon(self) -> None:
        self._prompted.set()

    def opened(self, document: OpenFile) -> None:
        """A notebook's cells publish under their own URIs, and so would not replace the findings of its file."""
        if document.path in self._files and document.is_cell:
            self._send(document.path.as_uri(), [])

    def closed(self, document: OpenFile) -> bool:
        """Whether the saved file's findings have been published under the document's URI."""
        if document.path not in self._files or self._is_open(document.path):
            return False
        self._send(document.path.as_uri() if document.is_cell else document.uri, self._files[document.path].diagnostics)
        return not document.is_cell

    async def _follow(self) -> None:
        while True:
            await asyncio.sleep(PROMPTED_REST * self._cost)
            await sleep(max(LEAST_REST, REST * self._cost), self._prompted)
            try:
                await self._catch_up()
            except Exception as error:  # the models may yet be mended
                self._server.tell(describe(error))
                self._keep_only(set())

    async def _catch_up(self) -> None:
        """A change goes ahead of a long backlog."""
        stale, looked = await self._look(), time.monotonic()
        while stale:
            await self._check(*stale.popitem())
            if stale and self._prompted.is_set() and time.monotonic() - looked > PROMPTED_REST * self._cost:
                stale, looked = await self._look(), time.monotonic()

    async def _look(self) -> dict[Path, _Basis]:
        """Drops the files that are gone, and gives those to check. Any that show findings are last, to be popped."""
        self._prompted.clear()
        known, unreadable = dict(self._files), list[OSError]()

        def look() -> tuple[dict[Path, _Basis], list[Path], float]:
            began, present = time.thread_time(), self._survey(unreadable)
            stale = [path for path in reversed(present) if not (path in known and known[path].holds_for(present[path]))]
            stale.sort(key=lambda path: path in known and bool(known[path].diagnostics))
            return present, stale, time.thread_time() - began

        present, stale, self._cost = await self._server.scheduler.off_thread(look)
        for problem in unreadable:
            if not isinstance(problem, FileNotFoundError):
                self._server.tell(describe(problem))
        self._keep_only(set(present))
        return {path: present[path] for path in stale}

    def _survey(self, unreadable: list[OSError]) -> dict[Path, _Basis]:
        configuration = self._server.configuration
        found = (path for folder in configuration.folders for path in walk(folder, unreadable.append))
        paths = [path for path in found if path.suffix.lower() != ".docx"]  # an editor cannot show its text
        return {
            path: _Basis(version, stored)
            for path, stored in zip(paths, configuration.of_each(paths), strict=True)
            if not stored.settings.excludes(path) and (version := version_of(path))
        }

    async def _check(self, path: Path, basis: _Basis) -> None:
        server, earlier, checked = self._server, self._files.get(path), _Checked(basis, [], None)
        try:
            with suppress(FileNotFoundError):
                source = await server.scheduler.off_thread(lambda: read_source(path))
                item = types.TextDocumentItem(path.as_uri(), source.language, 0, source.text)
                document = await server.scheduler.off_thread(lambda: OpenFile(item, server.encoding))
                document.analysis = earlier.analysis if earlier else None
                findings, positions = await server.scheduler.check_unopened(document), document.positions()
                # The stored files may have changed since the look, and may change back before the next.
                basis = basis._replace(stored=document.stored or basis.stored)
                found = [diagnostic(finding, positions) for finding in findings]
                checked = _Checked(basis, found, document.analysis if found else None)
        except ModelError:
            raise
        except Exception as error:
            server.tell(f"{path} is not checked: {describe(error)}", types.MessageType.Warning)
        self._files[path] = checked
        self._publish(path, earlier.diagnostics if earlier else [], checked.diagnostics)

    def _keep_only(self, paths: set[Path]) -> None:
        for path in self._files.keys() - paths:
            self._publish(path, self._files.pop(path).diagnostics, [])

    def _publish(self, path: Path, old: list[types.Diagnostic], new: list[types.Diagnostic]) -> None:
        if old != new and not self._is_open(path):
            self._send(path.as_uri(), new)

    def _send(self, uri: str, diagnostics: list[types.Diagnostic]) -> None:
        self._server.text_document_publish_diagnostics(types.PublishDiagnosticsParams(uri, diagnostics))

    def _is_open(self, path: Path) -> bool:
        """By path, as an editor may escape a URI in its own way."""
        return any(document.path == path for document in self._server.documents.values())

    def _have_watched(self, is_wanted: bool) -> None:
        """An editor that watches files prompts a look at once. Only `**/*` hears of a folder that is renamed."""
        server = self._server
        if not server.can_register("did_change_watched_files") or is_wanted == self._is_watched:
            return
        self._is_watched = is_wanted
        if is_wanted:
            everything = types.DidChangeWatchedFilesRegistrationOptions([types.FileSystemWatcher("**/*")])
            wanted = types.Registration(_WATCHER, _WATCHED_FILES, everything)
            server.client_register_capability(types.RegistrationParams([wanted]))
        else:
            unwanted = types.Unregistration(_WATCHER, _WATCHED_FILES)
            server.client_unregister_capability(types.UnregistrationParams([unwanted]))
