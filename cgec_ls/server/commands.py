"""Commands that the server carries out itself, so that no editor needs code for them."""

import asyncio
from collections.abc import Callable
from pathlib import Path

from lsprotocol import types
from pygls.capabilities import get_capability
from pygls.exceptions import JsonRpcContentModified, JsonRpcInvalidParams

from ..errors import CheckError, ModelError, describe
from ..files.sources import read_source, walk
from ..finding import fixed
from ..user.folders import WORKSPACE_FOLDER
from ..user.home import user_folder
from ..user.overrules import DICTIONARY, IGNORED, Ignore, add_entry, make_room
from .actions import ADD_WORD, IGNORE
from .diagnostics import diagnostic
from .open_file import OpenFile, path_of
from .server import Server

APPLY_EDIT = "cgec-ls.applyEdit"


def _dictionary(server: Server, scope: str, uri: str) -> Path:
    workspace = server.configuration.workspace_of(path_of(uri))
    if scope == "user":
        return user_folder() / DICTIONARY
    if scope == "workspace" and workspace:
        return workspace / WORKSPACE_FOLDER / DICTIONARY
    raise JsonRpcInvalidParams("The scope must be user, or workspace where there is one.")


async def _store(server: Server, path: Path, entry: str) -> None:
    if any("\ud800" <= character <= "\udfff" for character in entry):
        raise JsonRpcInvalidParams("Half of a surrogate pair cannot be stored.")
    try:
        await asyncio.to_thread(add_entry, path, entry)
    except (OSError, CheckError) as error:
        failure = f"cgec-ls: Nothing was added to {path}: {describe(error)}"
        server.window_show_message(types.ShowMessageParams(types.MessageType.Error, failure))
    server.refresh()


async def add_word(ls: Server, word: str, scope: str, uri: str) -> None:
    await _store(ls, _dictionary(ls, scope, uri), word.strip())


async def ignore(ls: Server, before: str, original: str, after: str) -> None:
    await _store(ls, user_folder() / IGNORED, Ignore(before, original, after).line())


def dictionary_path(ls: Server, scope: str, uri: str) -> str:
    """The file is made if it is not there, so that the editor can open it."""
    path = _dictionary(ls, scope, uri)
    try:
        make_room(path).open("ab").close()
    except (OSError, CheckError) as error:
        raise CheckError(f"{path} cannot be opened: {describe(error)}") from None
    return str(path)


async def fixed_text(ls: Server, uri: str) -> str | None:
    if not (document := ls.documents.get(uri)):
        return None
    await ls.scheduler.finish(document)
    return fixed(document.text, document.confirmed)


def profile(ls: Server, uri: str) -> str:
    return ls.stored(path_of(uri)).settings.profile


async def check_workspace(ls: Server) -> list[types.PublishDiagnosticsParams]:
    """The findings in the workspace's files as saved. Each step is short, so that cancelling stops the work."""
    unreadable: list[OSError] = []
    paths, results = (path for folder in ls.configuration.folders for path in walk(folder, unreadable.append)), []
    while path := await ls.scheduler.off_thread(lambda: next(paths, None)):
        try:
            results += await _check_saved(ls, path)
        except ModelError:
            raise
        except (OSError, CheckError) as error:
            ls.tell(f"{path} is not checked: {describe(error)}", types.MessageType.Warning)
    for problem in unreadable:
        ls.tell(describe(problem))
    return results


async def _check_saved(server: Server, path: Path) -> list[types.PublishDiagnosticsParams]:
    if path.suffix.lower() == ".docx" or server.stored(path).settings.excludes(path):
        return []
    source = await server.scheduler.off_thread(lambda: read_source(path))
    item = types.TextDocumentItem(path.as_uri(), source.language, 0, source.text)
    document = await server.scheduler.off_thread(lambda: OpenFile(item, server.encoding))
    findings, positions = await server.scheduler.check_unopened(document), document.positions()
    return [types.PublishDiagnosticsParams(document.uri, [diagnostic(finding, positions) for finding in findings])]


def as_commands(server: Server, document: OpenFile, actions: list[types.CodeAction]) -> list[types.Command]:
    """For an editor that knows no code action but a command. A fix then needs the server to ask for its edit."""
    can_edit = get_capability(server.client_capabilities, "workspace.apply_edit")
    return [
        action.command
        or types.Command(
            title=action.title, command=APPLY_EDIT, arguments=[document.uri, document.revision, action.edit]
        )
        for action in actions
        if action.command or can_edit
    ]


async def apply_edit(ls: Server, uri: str, revision: int, edit: types.WorkspaceEdit) -> None:
    if uri not in ls.documents or ls.documents[uri].revision != revision:
        raise JsonRpcContentModified("The text has changed since this fix was offered.")
    await ls.workspace_apply_edit_async(types.ApplyWorkspaceEditParams(edit))


COMMANDS: dict[str, Callable[..., object]] = {
    ADD_WORD: add_word,
    IGNORE: ignore,
    APPLY_EDIT: apply_edit,
    "cgec-ls.dictionaryPath": dictionary_path,
    "cgec-ls.fixedText": fixed_text,
    "cgec-ls.profile": profile,
    "cgec-ls.workspaceFindings": check_workspace,
}
