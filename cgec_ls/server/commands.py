"""Commands that the server carries out itself, so that no editor needs code for them."""

import asyncio
from collections.abc import Callable
from functools import partial
from pathlib import Path

from lsprotocol import types
from pygls.capabilities import get_capability
from pygls.exceptions import JsonRpcContentModified, JsonRpcInvalidParams

from ..errors import CheckError, describe
from ..finding import fixed
from ..user.folders import WORKSPACE_FOLDER, stores_for
from ..user.home import user_folder
from ..user.overrules import DICTIONARY, IGNORED, Ignore, add_entry, make_room, remove_ignore
from .actions import ADD_WORD, IGNORE, UNIGNORE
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


async def _edit_stored(server: Server, failure: str, edit: Callable[[], None]) -> None:
    try:
        await asyncio.to_thread(edit)
    except (OSError, CheckError) as error:
        server.show(f"{failure}: {describe(error)}")


async def _store(server: Server, path: Path, entry: str) -> None:
    if any("\ud800" <= character <= "\udfff" for character in entry):
        raise JsonRpcInvalidParams("Half of a surrogate pair cannot be stored.")
    await _edit_stored(server, f"Nothing was added to {path}", partial(add_entry, path, entry))
    server.refresh()


async def add_word(ls: Server, word: str, scope: str, uri: str) -> None:
    await _store(ls, _dictionary(ls, scope, uri), word.strip())


async def ignore(ls: Server, before: str, original: str, after: str) -> None:
    await _store(ls, user_folder() / IGNORED, Ignore(before, original, after).line())


async def unignore(ls: Server, before: str, original: str, after: str, uri: str) -> None:
    """From every file that applies to the document: one copy would be enough to go on hiding the finding."""
    for store in stores_for(ls.configuration.folder_of(path_of(uri))):
        remove = partial(remove_ignore, store / IGNORED, Ignore(before, original, after))
        await _edit_stored(ls, f"Nothing was removed from {store / IGNORED}", remove)
    ls.refresh()


def ignored(ls: Server, uri: str) -> list[dict[str, str]]:
    return [entry._asdict() for entry in sorted(ls.configuration.of(path_of(uri)).overrules.ignores)]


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
    return ls.configuration.of(path_of(uri)).settings.profile


def project_profile(ls: Server, uri: str) -> str:
    return ls.configuration.of_files(path_of(uri)).settings.profile


async def check_workspace(ls: Server) -> list[types.PublishDiagnosticsParams]:
    return await ls.saved_files.check_and_follow()


def clear_workspace(ls: Server) -> None:
    ls.saved_files.clear()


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
    UNIGNORE: unignore,
    APPLY_EDIT: apply_edit,
    "cgec-ls.ignored": ignored,
    "cgec-ls.dictionaryPath": dictionary_path,
    "cgec-ls.fixedText": fixed_text,
    "cgec-ls.profile": profile,
    "cgec-ls.projectProfile": project_profile,
    "cgec-ls.workspaceFindings": check_workspace,
    "cgec-ls.clearWorkspaceFindings": clear_workspace,
}
