"""The protocol's methods, and the process that serves them."""

import logging
import os
from collections.abc import Sequence
from typing import NoReturn

from lsprotocol import types
from pygls.capabilities import get_capability

from ..user.folders import SETTINGS_FILE, WORKSPACE_FOLDER
from . import memory, parent
from .actions import FIX_ALL, QUICK_FIX, Actions, asks_for
from .commands import COMMANDS, as_commands
from .configuration import Configuration
from .hover import hover
from .open_file import path_of
from .server import Server

_WATCHED = (f"**/{SETTINGS_FILE}", "**/pyproject.toml", f"**/{WORKSPACE_FOLDER}/*")


def _initialize(ls: Server, params: types.InitializeParams) -> None:
    ls.configuration.initialize(params.initialization_options)
    ls.locale = params.locale
    _read_folders(ls)
    kinds = types.CodeActionOptions(code_action_kinds=[QUICK_FIX, FIX_ALL])
    ls.feature(types.TEXT_DOCUMENT_CODE_ACTION, kinds if _takes_literals(ls) else None)(_code_actions)
    if params.process_id:
        parent.watch(params.process_id, ls.protocol.lsp_exit)


def _takes_literals(server: Server) -> bool:
    return bool(get_capability(server.client_capabilities, "text_document.code_action.code_action_literal_support"))


def _read_folders(server: Server) -> None:
    uris = [folder.uri for folder in server.workspace.folders.values()] or [server.workspace.root_uri]
    server.configuration.folders = list(filter(None, map(path_of, uris)))


def _initialized(ls: Server, _params: object) -> None:
    watchers = types.DidChangeWatchedFilesRegistrationOptions(list(map(types.FileSystemWatcher, _WATCHED)))
    for capability, registration in (
        ("did_change_watched_files", types.Registration("stored", types.WORKSPACE_DID_CHANGE_WATCHED_FILES, watchers)),
        ("did_change_configuration", types.Registration("settings", types.WORKSPACE_DID_CHANGE_CONFIGURATION)),
    ):
        if ls.can_register(capability):
            ls.client_register_capability(types.RegistrationParams([registration]))
    ls.reconfigure(None)
    ls.watch_stored_files()


def _shutdown(ls: Server, _params: object) -> None:
    ls.stop()


def _configuration_changed(ls: Server, params: types.DidChangeConfigurationParams) -> None:
    ls.reconfigure(params.settings)


def _saved_or_moved(ls: Server, _params: object) -> None:
    _read_folders(ls)
    ls.refresh()


async def _files_changed(ls: Server, _params: object) -> None:
    ls.saved_files.look_soon()
    await ls.notice_stored_files(list(ls.documents.values()))


async def _code_actions(ls: Server, params: types.CodeActionParams) -> Sequence[types.CodeAction | types.Command]:
    if not (document := ls.documents.get(params.text_document.uri)):
        return []
    if asks_for(FIX_ALL, params.context):
        asked_of = document.revision
        await ls.notice_stored_files([document])
        await ls.scheduler.finish(document)
        if document.revision != asked_of:
            return []  # the editor would lay the answer on the text that it asked about
    actions = Actions(
        document,
        ls.language(document.settings.message_language),
        versioned=bool(get_capability(ls.client_capabilities, "workspace.workspace_edit.document_changes")),
        has_workspace=bool(ls.configuration.workspace_of(document.path)),
    ).at(params.range, params.context)
    return actions if _takes_literals(ls) else as_commands(ls, document, actions)


def _hover(ls: Server, params: types.HoverParams) -> types.Hover | None:
    if not (document := ls.documents.get(params.text_document.uri)):
        return None
    markdown = types.MarkupKind.Markdown in (
        get_capability(ls.client_capabilities, "text_document.hover.content_format") or ()
    )
    return hover(document, params.position, ls.language(document.settings.message_language), markdown=markdown)


def serve(models: str | None) -> NoReturn:
    logging.disable()  # pygls logs whole messages, and so the user's text
    memory.share_one_heap()
    server = Server(Configuration({"models": models and os.path.abspath(models)}))
    server.feature(types.INITIALIZE)(_initialize)
    server.feature(types.INITIALIZED)(_initialized)
    server.feature(types.WORKSPACE_DID_CHANGE_CONFIGURATION)(_configuration_changed)
    server.feature(types.WORKSPACE_DID_CHANGE_WATCHED_FILES)(_files_changed)
    for method in (types.WORKSPACE_DID_CHANGE_WORKSPACE_FOLDERS, types.TEXT_DOCUMENT_DID_SAVE):
        server.feature(method)(_saved_or_moved)
    server.feature(types.SHUTDOWN)(_shutdown)
    server.feature(types.TEXT_DOCUMENT_HOVER)(_hover)
    for name, command in COMMANDS.items():
        server.command(name)(command)
    server.start_io()
    server.protocol.lsp_exit()
