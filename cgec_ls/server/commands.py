"""Commands that the server carries out itself, so that no editor needs code for them."""

import asyncio
from collections.abc import Callable
from pathlib import Path

from lsprotocol import types
from pygls.exceptions import JsonRpcInvalidParams

from ..errors import CheckError, describe
from ..finding import fixed
from ..lines import Lines
from ..sources import read_source, walk
from ..user.folders import WORKSPACE_FOLDER
from ..user.home import user_folder
from ..user.overrules import DICTIONARY, IGNORED, Ignore, add_entry, make_room
from .actions import ADD_WORD, IGNORE
from .diagnostics import diagnostic
from .document import path_of
from .positions import Positions
from .server import Server, make_checker


def _dictionary(server: Server, scope: str, uri: str) -> Path:
    workspace = server.configuration.workspace_of(path_of(uri))
    if scope == "user":
        return user_folder() / DICTIONARY
    if scope == "workspace" and workspace:
        return workspace / WORKSPACE_FOLDER / DICTIONARY
    raise JsonRpcInvalidParams("The scope must be user, or workspace where there is one.")


async def _store(server: Server, path: Path, entry: str) -> None:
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
        raise JsonRpcInvalidParams(f"{path} cannot be opened: {describe(error)}") from None
    return str(path)


async def fixed_text(ls: Server, uri: str) -> str | None:
    if not (document := ls.documents.get(uri)):
        return None
    await ls.scheduler.finish(document)
    return fixed(document.text, document.confirmed)


def profile(ls: Server, uri: str) -> str:
    return ls.stored(path_of(uri)).settings.profile


async def check_workspace(ls: Server) -> list[types.PublishDiagnosticsParams]:
    """The findings in the workspace's files as saved."""
    folders, results = ls.configuration.folders, []
    unreadable: list[OSError] = []
    paths = await asyncio.to_thread(lambda: [path for folder in folders for path in walk(folder, unreadable.append)])
    for error in unreadable:
        ls.tell(describe(error))
    for path in paths:
        stored = ls.stored(path)
        if stored.settings.excludes(path) or path.suffix.lower() == ".docx":
            continue
        try:
            text, language, _ = await asyncio.to_thread(read_source, path)
            findings = await asyncio.to_thread(make_checker(stored).check, text, language)
        except (OSError, CheckError) as error:
            ls.tell(f"{path} is not checked: {describe(error)}", types.MessageType.Warning)
            continue
        positions = Positions(Lines(text), ls.encoding)
        results.append(types.PublishDiagnosticsParams(path.as_uri(), [diagnostic(f, positions) for f in findings]))
    return results


COMMANDS: dict[str, Callable[..., object]] = {
    ADD_WORD: add_word,
    IGNORE: ignore,
    "cgec-ls.dictionaryPath": dictionary_path,
    "cgec-ls.fixedText": fixed_text,
    "cgec-ls.profile": profile,
    "cgec-ls.workspaceFindings": check_workspace,
}
