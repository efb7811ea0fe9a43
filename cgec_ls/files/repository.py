"""A git repository's files as they were. As in `gitignore.py`, git is not run."""

import os
import re
import stat
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from dulwich.graph import find_merge_base
from dulwich.object_store import iter_tree_contents
from dulwich.objects import S_ISGITLINK, Commit, ObjectID
from dulwich.objectspec import parse_commit, parse_object
from dulwich.repo import Repo

from ..errors import CheckError

_BEFORE_STEP = re.compile(rb"(?=[~^])")


class RevisionError(CheckError):
    """There is nothing to compare with, so the whole run stops."""


class Revision:
    """Where `HEAD` parted from `ref`, so that what has since happened on that branch is no change of ours."""

    def __init__(self, top: Path, ref: str, *, exactly: bool = False) -> None:
        self.top = top
        self._files: dict[str, ObjectID] = {}
        self._submodules: dict[str, ObjectID] = {}
        try:
            self._repository = Repo(top)
        except Exception:  # dulwich has no one error for this, here or below
            raise RevisionError(f"the git repository at {top} cannot be read") from None
        try:
            commit = self._commit(os.fsencode(ref))
            for name, mode, found in iter_tree_contents(
                self._repository.object_store, (commit if exactly else self._fork(commit)).tree
            ):
                if name and mode and found and not stat.S_ISLNK(mode):
                    (self._submodules if S_ISGITLINK(mode) else self._files)[_composed(os.fsdecode(name))] = found
        except Exception:
            remedy = "this clone is shallow, so fetch it first" if self._repository.get_shallow() else "is it fetched?"
            self.close()
            raise RevisionError(f"the repository at {top} has no revision {ref!r}; {remedy}") from None

    def _commit(self, ref: bytes) -> Commit:
        """dulwich takes a short hash only alone, and `~` and `^` in one order only, so each step is taken apart."""
        repository, (name, *steps) = self._repository, _BEFORE_STEP.split(ref)
        commit = parse_commit(repository, parse_object(repository, name).id if b"@{" in name else name)
        for step in steps:
            commit = parse_commit(repository, parse_object(repository, commit.id + step).id)
        return commit

    def _fork(self, commit: Commit) -> Commit:
        """A shallow clone may not reach back to it, and a new branch may have no commit."""
        with suppress(KeyError, IndexError):
            return parse_commit(
                self._repository, find_merge_base(self._repository, [commit.id, self._repository.head()])[-1]
            )
        return commit

    def _name(self, path: Path) -> str:
        return _composed(path.relative_to(self.top).as_posix())

    def submodule(self, path: Path) -> str | None:
        """The commit that it was at."""
        return self._submodules.get(self._name(path), b"").decode() or None

    def read(self, path: Path) -> bytes | None:
        if (found := self._files.get(self._name(path))) is None:
            return None
        try:
            return self._repository.object_store.get_raw(found)[1]
        except KeyError:
            raise RevisionError(f"this clone lacks the earlier {self._name(path)}; clone without --filter") from None

    def removed(self) -> Iterator[Path]:
        return (self.top / name for name in self._files if not os.path.lexists(self.top / name))

    def close(self) -> None:
        self._repository.close()


def _composed(name: str) -> str:
    """macOS may give 'é' as two characters, which git stores as one."""
    return unicodedata.normalize("NFC", name)


class Revisions:
    """One for each repository that a run enters."""

    def __init__(self, ref: str) -> None:
        self._ref, self._known = ref, dict[Path, Revision | None]()

    def of(self, folder: Path) -> Revision | None:
        """None outside a repository."""
        if folder not in self._known:
            if os.path.exists(folder / ".git"):
                self._known[folder] = self._open(folder)
            else:
                self._known[folder] = None if folder == folder.parent else self.of(folder.parent)
        return self._known[folder]

    def _open(self, top: Path) -> Revision:
        """If the run came through another repository, that one's past tells what was here."""
        if not (outer := next((known for folder in top.parents if (known := self._known.get(folder))), None)):
            return Revision(top, self._ref)
        return Revision(top, commit, exactly=True) if (commit := outer.submodule(top)) else outer

    def close(self) -> None:
        for revision in set(filter(None, self._known.values())):
            revision.close()
