"""The server's state: open documents, settings and models."""

import asyncio
import sys
import uuid
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from lsprotocol import types
from pygls.capabilities import get_capability
from pygls.exceptions import JsonRpcException, JsonRpcParseError
from pygls.lsp.server import LanguageServer

from .. import __version__
from ..errors import ModelError, describe
from ..lint.wording import Language, Wording, language_of
from ..printable import printable
from ..user.folders import Stored
from . import memory
from .configuration import SECTION, Configuration
from .converter import converter
from .diagnostics import diagnostic
from .open_file import OpenFile
from .protocol import Protocol
from .saved_files import SavedFiles
from .scheduler import Scheduler
from .status import FILE_STATUS, STATUS

if TYPE_CHECKING:
    from ..analysis import Analysis
    from ..checker import Checker
    from ..lint.grammar.resident import Grammar

PATIENCE = 1.0  # seconds to wait for the editor's answer
LOOK_EVERY = 1.0  # seconds between looks at the stored files
MOST_TOLD = 200
_LOADING = Wording("Loading the models", "正在加载模型")


def make_checker(stored: Stored) -> "Checker":
    """The first call imports the models' libraries, which is slow, and may fail."""
    try:
        from ..checker import Checker
    except ImportError as error:
        raise ModelError(f"A library failed to load: {error}. Reinstall cgec-ls.") from None
    return Checker.configured(stored.settings, stored.overrules)


class Server(LanguageServer):
    protocol: Protocol

    def __init__(self, configuration: Configuration) -> None:
        super().__init__("cgec-ls", __version__, protocol_cls=Protocol, converter_factory=converter)
        self.documents: dict[str, OpenFile] = {}
        self.configuration, self.scheduler = configuration, Scheduler(self)
        self.saved_files = SavedFiles(self)
        self.locale: str | None = None
        self._watching: asyncio.Task[None] | None = None
        self._asking: asyncio.Task[None] | None = None
        self._is_silent = False
        self._loads: dict[tuple[object, ...], asyncio.Task[Grammar]] = {}
        self._told: set[str] = set()
        self._status = ""
        self._file_statuses: dict[str, dict[str, str]] = {}

    @property
    def encoding(self) -> str:
        chosen = self.workspace.position_encoding
        return str(getattr(chosen, "value", chosen))

    def language(self, setting: str) -> Language:
        return language_of(setting, self.locale)

    def can_register(self, capability: str) -> bool:
        return bool(get_capability(self.client_capabilities, f"workspace.{capability}.dynamic_registration"))

    def open(self, item: types.TextDocumentItem) -> None:
        if replaced := self.documents.get(item.uri):
            self.scheduler.cancel(replaced)
        document = self.documents[item.uri] = OpenFile(item, self.encoding)
        self.saved_files.opened(document)
        self.scheduler.schedule(document)

    def change(self, params: types.DidChangeTextDocumentParams) -> None:
        if document := self.documents.get(params.text_document.uri):
            document.change(params.text_document.version, params.content_changes)
            self.scheduler.schedule(document, document.settings.pause / 1000)

    def lose_track(self, uri: str) -> None:
        """After a change that could not be read."""
        if document := self.documents.get(uri):
            document.is_in_step, document.confirmed = False, []

    def close(self, uri: str) -> None:
        self._file_statuses.pop(uri, None)
        if document := self.documents.pop(uri, None):
            self.scheduler.cancel(document)
        if not (document and self.saved_files.closed(document)):
            self.text_document_publish_diagnostics(types.PublishDiagnosticsParams(uri, []))
        self.show_status()

    def stop(self) -> None:
        self.saved_files.stop()
        for task in filter(None, (self._watching, self._asking)):
            task.cancel()
        while self.documents:
            self.scheduler.cancel(self.documents.popitem()[1])

    def refresh(self) -> None:
        """After a change to what is stored. A load that failed is tried again."""
        self._loads = {key: load for key, load in self._loads.items() if not load.done() or not load.exception()}
        for document in self.documents.values():
            self.scheduler.schedule(document)
        self.saved_files.look_soon()

    def watch_stored_files(self) -> None:
        """Few editors watch files, and none watches the user's own folder, or those above the workspace."""

        async def watch() -> None:
            while True:
                await asyncio.sleep(LOOK_EVERY)
                await self.notice_stored_files(list(self.documents.values()))

        self._watching = self._watching or asyncio.create_task(watch())

    async def notice_stored_files(self, documents: list[OpenFile]) -> None:
        """Checks again each document whose settings, words, ignores or terms have changed since its last check."""
        now = await self.scheduler.off_thread(lambda: self.configuration.of_each(d.path for d in documents))
        for document, stored in zip(documents, now, strict=True):
            if document.stored not in (None, stored) and self.documents.get(document.uri) is document:
                document.stored = None
                self.scheduler.schedule(document)
                self.saved_files.look_soon()

    def reconfigure(self, pushed: object) -> None:
        if self._asking:
            self._asking.cancel()  # its answer may come after the newer one
        self.configuration.push(pushed)
        self._asking, self._is_silent = asyncio.create_task(self._ask_for_settings()), False
        self.refresh()

    async def _ask_for_settings(self) -> None:
        if get_capability(self.client_capabilities, "workspace.configuration"):
            asked = types.ConfigurationParams([types.ConfigurationItem(section=SECTION)])
            with suppress(JsonRpcException):
                self.configuration.answer(await self.workspace_configuration_async(asked))
                self.refresh()
        self._load(self._adopted(self.configuration.of(None)))

    def _adopted(self, stored: Stored) -> Stored:
        """With its problems told, and in the editor's language."""
        for problem in stored.problems:
            self.tell(problem, types.MessageType.Warning)
        language = self.language(stored.settings.message_language)
        return stored._replace(settings=replace(stored.settings, message_language=language))

    async def prepare(self, document: OpenFile) -> "Analysis | None":
        """None if the document is excluded."""
        if (asking := self._asking) and not asking.done() and not self._is_silent:
            await asyncio.wait([asking], timeout=PATIENCE)
            self._is_silent = not asking.done()  # a silent editor is waited for once
        document.stored = self.configuration.of(document.path)
        stored = self._adopted(document.stored)
        document.settings = stored.settings
        if document.path and stored.settings.excludes(document.path):
            return None
        grammar = await asyncio.shield(self._load(stored))
        document.analysis = make_checker(stored).analysis(grammar).after(document.analysis)
        return document.analysis

    def _load(self, stored: Stored) -> "asyncio.Task[Grammar]":
        s = stored.settings
        key = s.models, s.workers, s.device, s.profile, s.chain
        if key not in self._loads:
            for old in list(self._loads)[:-3]:
                del self._loads[old]
            self._loads[key] = asyncio.create_task(self._load_with_progress(stored))
            self._loads[key].add_done_callback(self._loaded)
            self.show_status()
        return self._loads[key]

    def _loaded(self, load: "asyncio.Task[Grammar]") -> None:
        if not load.cancelled() and (error := load.exception()):
            self.tell(describe(error))
        self.scheduler.pool.submit(memory.give_back)
        self.show_status()

    async def _load_with_progress(self, stored: Stored) -> "Grammar":
        loading = self.scheduler.off_thread(lambda: make_checker(stored).load())
        if not get_capability(self.client_capabilities, "window.work_done_progress"):
            return await loading
        token = str(uuid.uuid4())
        created = self.window_work_done_progress_create_async(types.WorkDoneProgressCreateParams(token))
        answer: asyncio.Future[Any] = asyncio.ensure_future(created)
        await asyncio.wait([loading, answer], return_when=asyncio.FIRST_COMPLETED)
        if not answer.done() or answer.exception():
            return await loading
        title = _LOADING.of(self.language(stored.settings.message_language))
        self.progress(types.ProgressParams(token, types.WorkDoneProgressBegin(title=title)))
        try:
            return await loading
        finally:
            self.progress(types.ProgressParams(token, types.WorkDoneProgressEnd()))

    def publish(self, document: OpenFile) -> None:
        if document.published != (document.version, document.findings):
            document.published, positions = (document.version, document.findings), document.positions()
            found = [diagnostic(finding, positions) for finding in document.findings]
            self.text_document_publish_diagnostics(
                types.PublishDiagnosticsParams(document.uri, found, document.version)
            )

    def tell(self, problem: str, level: types.MessageType = types.MessageType.Error) -> None:
        """Each problem is told once, and not at each keystroke."""
        if problem not in self._told:
            self._told = {problem, *(self._told if len(self._told) < MOST_TOLD else ())}
            print(self.show(problem, level), file=sys.stderr, flush=True)

    def show(self, problem: str, level: types.MessageType = types.MessageType.Error) -> str:
        """A problem may name a file, and VS Code makes a button of `[name](command:…)`."""
        shown = f"cgec-ls: {printable(problem)}".replace("](", "] (")
        self.window_show_message(types.ShowMessageParams(level, shown))
        return shown

    def show_status(self, document: OpenFile | None = None) -> None:
        if not self.configuration.wants_status:
            return
        if document:
            told = {"uri": document.uri} | {key: value for key, value in document.outcome._asdict().items() if value}
            if told != self._file_statuses.get(document.uri):
                self._file_statuses[document.uri] = told
                self.protocol.notify(FILE_STATUS, told)
        is_loading = not all(load.done() for load in self._loads.values())
        status = "loading" if is_loading else "checking" if self.scheduler.is_busy else "idle"
        if status != self._status:
            self._status = status
            self.protocol.notify(STATUS, {"state": status})

    def report_server_error(self, error: Exception, source: object) -> None:
        """Only the kind of error is logged: its message may quote the user's text."""
        if source is JsonRpcException and isinstance(error, ValueError | RecursionError):  # from `json.loads`
            self.protocol.refuse(None, JsonRpcParseError())
        if self.protocol.is_initialized:
            logged = f"A message from the editor could not be handled ({type(error).__name__})."
            self.window_log_message(types.LogMessageParams(types.MessageType.Error, logged))
