"""The editor's settings, laid over the files' settings."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from ..user.folders import Stored, project_root, stored_for

SECTION = "cgec-ls"


class Configuration:
    """The editor may give settings when it starts the server, push them, or wait to be asked."""

    def __init__(self, command_line: object) -> None:
        self.trusted, self.wants_status = False, False
        self.folders: list[Path] = []
        self._command_line = command_line
        self._initial: object = {}
        self._pushed: object = None
        self._later: object = None

    def initialize(self, options: Any) -> None:
        given = dict(options) if isinstance(options, dict) else {}
        client = given.pop("client", None)
        client = client if isinstance(client, dict) else {}
        self.trusted, self.wants_status = client.get("trusted") is True, client.get("status", False)
        self._initial = given.get(SECTION, given)

    def push(self, settings: object) -> None:
        """An editor that pushes only other sections, or null, says nothing of this one."""
        self._pushed = settings.get(SECTION) if isinstance(settings, dict) else None
        if settings in ({}, []) or (isinstance(settings, dict) and SECTION in settings):
            self._later = self._pushed

    def answer(self, sections: object) -> None:
        """Null means that the editor has no such settings, or no longer has any."""
        section = sections[0] if isinstance(sections, list) and sections else None
        self._later = self._pushed if section is None else section

    def workspace_of(self, path: Path | None) -> Path | None:
        """An untitled file belongs to the first workspace folder."""
        if path is None:
            return next(iter(self.folders), None)
        holders = (folder for folder in self.folders if path.is_relative_to(folder))
        return max(holders, key=lambda folder: len(folder.parts), default=None) or project_root(path.parent)

    def folder_of(self, path: Path | None) -> Path | None:
        return path.parent if path else self.workspace_of(None)

    def of_files(self, path: Path | None) -> Stored:
        """Without the editor's settings."""
        return stored_for(self.folder_of(path), trusted=self.trusted)

    def of_each(self, paths: Iterable[Path | None]) -> list[Stored]:
        """Each folder is read once."""
        read: dict[Path | None, Stored] = {}
        return [read.get(f := self.folder_of(path)) or read.setdefault(f, self.of(path)) for path in paths]

    def of(self, path: Path | None) -> Stored:
        workspace, stored = self.workspace_of(path), self.of_files(path)
        settings, problems = stored.settings, stored.problems
        for values in (self._initial, self._later, self._command_line):
            settings, faults = settings.updated({} if values is None else values, workspace)
            problems += (f"In the editor's settings: {fault}" for fault in faults)
        return stored._replace(settings=settings)
