"""Finds the settings, words, ignores and terms that hold in a folder."""

import os
import stat
import tomllib
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from ..errors import CheckError
from ..files.disk import read_text
from ..printable import printable
from .home import user_folder
from .overrules import DICTIONARY, IGNORED, Overrules, read_ignores, read_words
from .settings import Settings
from .terms import TERMS, read_terms

SETTINGS_FILE, WORKSPACE_FOLDER = "cgec-ls.toml", ".cgec-ls"
Version = tuple[int, ...]
_Reader = Callable[[Path], tuple[Any, list[str]]]


class Stored(NamedTuple):
    settings: Settings
    overrules: Overrules
    problems: list[str]
    files: dict[Path, bool]  # that were found, and whether each could be read


def project_root(folder: Path) -> Path:
    markers = (WORKSPACE_FOLDER, SETTINGS_FILE, ".git", "pyproject.toml")
    return next((f for f in (folder, *folder.parents) if any(os.path.exists(f / m) for m in markers)), folder)


def stores_for(folder: Path | None) -> list[Path]:
    """Where dictionaries, ignores and terms may be: the user's folder, and then the nearest first."""
    return [user_folder(), *(f / WORKSPACE_FOLDER for f in ([folder, *folder.parents] if folder else []))]


def is_word_list(path: Path) -> bool:
    """These hold wrong forms on purpose."""
    return path.name in (DICTIONARY, IGNORED, TERMS) and path.parent in stores_for(path.parent.parent)


def version_of(path: Path) -> Version | None:
    """It differs once the file has changed. None if there is no such file."""
    try:
        status = os.stat(path)
    except (OSError, ValueError):
        return None
    is_file = stat.S_ISREG(status.st_mode)
    return (status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino) if is_file else None


def _read_settings(path: Path) -> tuple[object, list[str]]:
    text = read_text(path).text
    try:
        table = tomllib.loads(text)
    except RecursionError:
        raise CheckError("it is nested too deeply") from None
    except ValueError as error:
        raise CheckError(str(error)) from None
    if path.name == SETTINGS_FILE:
        return table, []
    tools = table.get("tool", {})
    return (tools.get("cgec-ls"), []) if isinstance(tools, dict) else (None, ["`tool` must be a table"])


@lru_cache(maxsize=64)
def _read_version(path: Path, read: _Reader, _version: Version) -> tuple[Any, list[str], bool]:
    try:
        return *read(path), True
    except (OSError, CheckError) as error:
        return None, [str(error)], False


def stored_for(folder: Path | None, *, trusted: bool = False) -> Stored:
    """The user's files, then those of the project that `folder` is in. Changed files are read again.

    Native libraries load the models, so a project can name its own only if the user has `trusted` it.
    """
    problems: list[str] = []
    files: dict[Path, bool] = {}

    def load(path: Path, read: _Reader) -> Any:
        if not (version := version_of(path)):
            return None
        value, faults, is_read = _read_version(path, read, version)
        problems.extend(f"{path}: {fault}" for fault in faults)
        if value is not None or not is_read:
            files[path] = is_read
        return value

    above = [folder, *folder.parents] if folder else []
    own = user_folder() / SETTINGS_FILE
    candidates = (f / name for f in above for name in (SETTINGS_FILE, "pyproject.toml"))
    layers = [(own, load(own, _read_settings))]
    layers.append(next(((p, v) for p in candidates if (v := load(p, _read_settings)) is not None), (own, None)))
    settings = Settings()
    for path, values in layers:
        before = settings
        settings, faults = settings.updated({} if values is None else values, path.parent)
        if not trusted and path != own and settings.models != before.models:
            settings = settings.updated({"models": before.models}, None)[0]
            faults.append(f"`models` is not used in a project that is not trusted; give --models, or set it in {own}")
        problems += (f"{path}: {fault}" for fault in faults)
    stores = stores_for(folder)
    words, ignores = (
        _union(*filter(None, (load(store / name, read) for store in stores)))
        for name, read in ((DICTIONARY, read_words), (IGNORED, read_ignores))
    )
    terms = sum((load(store / TERMS, read_terms) or () for store in (stores[0], *stores[:0:-1])), ())  # nearest last
    return Stored(settings, _overrules(words, ignores, terms), list(map(printable, problems)), files)


@lru_cache(maxsize=16)
def _union(*sets: frozenset[Any]) -> frozenset[Any]:
    return frozenset().union(*sets)


_overrules = lru_cache(maxsize=16)(Overrules)  # a keystroke does not pay for a large dictionary
