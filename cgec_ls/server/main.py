"""The protocol's methods, and the process that serves them."""

import logging
import os
from typing import NoReturn

from lsprotocol import types

from ..user.folders import SETTINGS_FILE, WORKSPACE_FOLDER
from . import memory
from .actions import FIX_ALL, QUICK_FIX, Actions, asks_for
from .commands import COMMANDS
from .configuration import SECTION, Configuration
from .document import path_of
from .hover import hover
from .server import Server

_WATCHED = (f"**/{SETTINGS_FILE}", "**/pyproject.toml", f"**/{WORKSPACE_FOLDER}/*")


def _initialize(ls: Server, params: types.InitializeParams) -> None:
    ls.configuration.initialize(params.initialization_options)
    ls.locale = params.locale
    _read_folders(ls)


def _read_folders(server: Server) -> None:
    uris = [folder.uri for folder in server.workspace.folders.values()] or [server.workspace.root_uri]
    server.configuration.folders = list(filter(None, map(path_of, uris)))


def _initialized(ls: Server, _params: object) -> None:
    if ls.supports("workspace.did_change_watched_files.dynamic_registration"):
        watchers = types.DidChangeWatchedFilesRegistrationOptions(list(map(types.FileSystemWatcher, _WATCHED)))
        watching = types.Registration("stored", types.WORKSPACE_DID_CHANGE_WATCHED_FILES, watchers)
        ls.client_register_capability(types.RegistrationParams([watching]))
    ls.reconfigure()


def _configuration_changed(ls: Server, params: types.DidChangeConfigurationParams) -> None:
    if isinstance(params.settings, dict):
        ls.configuration.update(params.settings.get(SECTION))
    ls.reconfigure()


def _files_changed(ls: Server, _params: object) -> None:
    _read_folders(ls)
    ls.refresh()


async def _code_actions(ls: Server, params: types.CodeActionParams) -> list[types.CodeAction]:
    if not (document := ls.documents.get(params.text_document.uri)):
        return []
    if asks_for(FIX_ALL, params.context):
        asked_of = document.lines
        await ls.scheduler.finish(document)
        if document.lines is not asked_of:
            return []  # the editor would lay the answer on the text that it asked about
    return Actions(
        document,
        ls.language(document.settings.message_language),
        versioned=bool(ls.supports("workspace.workspace_edit.document_changes")),
        has_workspace=bool(ls.configuration.workspace_of(document.path)),
    ).at(params.range, params.context)


def _hover(ls: Server, params: types.HoverParams) -> types.Hover | None:
    if not (document := ls.documents.get(params.text_document.uri)):
        return None
    markdown = types.MarkupKind.Markdown in (ls.supports("text_document.hover.content_format") or ())
    return hover(document, params.position, ls.language(document.settings.message_language), markdown=markdown)


def serve(models: str | None) -> NoReturn:
    logging.disable()  # pygls logs whole messages, and so the user's text
    memory.share_one_heap()
    server = Server(Configuration({"models": models and os.path.abspath(models)}))
    server.feature(types.INITIALIZE)(_initialize)
    server.feature(types.INITIALIZED)(_initialized)
    server.feature(types.WORKSPACE_DID_CHANGE_CONFIGURATION)(_configuration_changed)
    for method in (
        types.WORKSPACE_DID_CHANGE_WATCHED_FILES,
        types.WORKSPACE_DID_CHANGE_WORKSPACE_FOLDERS,
        types.TEXT_DOCUMENT_DID_SAVE,
    ):
        server.feature(method)(_files_changed)
    kinds = types.CodeActionOptions(code_action_kinds=[QUICK_FIX, FIX_ALL])
    server.feature(types.TEXT_DOCUMENT_CODE_ACTION, kinds)(_code_actions)
    server.feature(types.TEXT_DOCUMENT_HOVER)(_hover)
    for name, command in COMMANDS.items():
        server.command(name)(command)
    server.start_io()
    os._exit(0 if server.protocol.was_shut_down else 1)  # a model may be mid-sentence on another thread
