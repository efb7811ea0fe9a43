"""What git ignores, found without running git: a repository's configuration can name programs for git to run."""

import os
import re
import unicodedata
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath

from dulwich.ignore import Pattern, default_user_ignore_filter_path
from dulwich.repo import Repo
from dulwich.wildmatch import MalformedPattern

Tell = Callable[[OSError], None]
_WITHOUT_END_SPACES = re.compile(rb"(?: *(?:\\.|[^\\ ]))*", re.DOTALL)


@dataclass(frozen=True)
class Ignored:
    """The rules that hold among the entries of one folder."""

    folder: bytes = b""  # from the top of the repository, with a final slash
    patterns: tuple[tuple[int, Pattern], ...] = ()  # the strongest first, each with the length of its own folder
    tracked: frozenset[bytes] = frozenset()  # files in the index, and the folders that hold them
    ignore_case: bool = False
    composes: bool = False  # macOS may give 'é' as two characters, which git stores as one
    is_inside_ignored: bool = False

    @classmethod
    def at(cls, folder: Path, tell: Tell) -> "Ignored":
        """Outside a repository, the `.gitignore` files count from `folder` down."""
        folder = Path(os.path.realpath(folder))
        top = next((f for f in (folder, *folder.parents) if os.path.exists(f / ".git")), folder)
        rules = cls()._reading(top, tell)
        for name in folder.relative_to(top).parts:
            rules = rules.inside(top := top / name, tell)
        return rules

    def inside(self, child: Path, tell: Tell) -> "Ignored":
        path = self._path_of(child.name)
        return replace(self, folder=path + b"/", is_inside_ignored=self._matches(path, True))._reading(child, tell)

    def covers(self, name: str, is_folder: bool) -> bool:
        path = self._path_of(name)
        return path not in self.tracked and self._matches(path, is_folder)

    def _path_of(self, name: str) -> bytes:
        return self.folder + os.fsencode(unicodedata.normalize("NFC", name) if self.composes else name)

    def _matches(self, path: bytes, is_folder: bool) -> bool:
        verdicts = (pattern.is_exclude for start, pattern in self.patterns if pattern.matches(path[start:], is_folder))
        return self.is_inside_ignored or next(verdicts, False)

    def _reading(self, folder: Path, tell: Tell) -> "Ignored":
        rules = _of_repository(folder, tell) if os.path.exists(folder / ".git") else self
        return rules if os.path.islink(folder / ".gitignore") else rules.with_file(folder / ".gitignore", tell)

    def with_file(self, path: Path, tell: Tell) -> "Ignored":
        try:
            data = path.read_bytes() if os.path.isfile(path) else b""
        except OSError as error:
            tell(error)
            return self
        added = ((len(self.folder), pattern) for pattern in reversed(_parse(data, self.ignore_case)))
        return replace(self, patterns=(*added, *self.patterns))


def _parse(data: bytes, ignore_case: bool) -> list[Pattern]:
    """As in git, a pattern with an open bracket or a last backslash matches nothing."""
    patterns = []
    for line in re.split(rb"\r?\n", data.removeprefix(b"\xef\xbb\xbf") + b"\n"):
        kept = _WITHOUT_END_SPACES.match(line)
        if kept and kept[0] and not line.startswith(b"#") and not line[kept.end() :].strip(b" "):
            with suppress(MalformedPattern):
                patterns.append(Pattern(kept[0], ignore_case))
    return patterns


def _of_repository(top: Path, tell: Tell) -> Ignored:
    rules, files, tracked = Ignored(), [top / ".git/info/exclude"], set[bytes]()
    # dulwich cannot read every repository (a split index, for one), and has no one error to say so.
    # The patterns alone then decide.
    with suppress(Exception), Repo(top) as repository:
        config = repository.get_config_stack()
        users = top / os.path.expanduser(default_user_ignore_filter_path(config))
        files = [users, Path(repository.commondir(), "info/exclude")]
        rules = Ignored(
            ignore_case=config.get_boolean(b"core", b"ignorecase", False),
            composes=config.get_boolean(b"core", b"precomposeunicode", False),
        )
        tracked = set(repository.open_index(config))
    holders = {os.fsdecode(path.rpartition(b"/")[0]) for path in tracked}
    folders = {os.fsencode(f) for holder in map(PurePosixPath, holders) for f in (holder, *holder.parents)}
    rules = replace(rules, tracked=frozenset(tracked | folders))
    for file in files:
        rules = rules.with_file(file, tell)
    return rules
