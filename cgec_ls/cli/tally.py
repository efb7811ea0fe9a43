"""The last lines of `check`: what was checked, and what was not."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from ..files.sources import Reason


@dataclass
class Tally:
    checked: int = 0
    findings: int = 0
    fixed: int | None = None  # without --fix
    unread: set[Path] = field(default_factory=set)
    passed: dict[Path, tuple[bool, Reason]] = field(default_factory=dict)

    def pass_over(self, path: Path, is_folder: bool, reason: Reason) -> None:
        self.passed[path] = is_folder, reason

    def lines(self) -> Iterator[str]:
        kinds = defaultdict[Reason, Counter[str]](Counter)
        for path, (is_folder, reason) in self.passed.items():
            kinds[reason][_kind(path, is_folder)] += 1
        for reason in filter(kinds.__contains__, Reason):
            yield f"Passed over, {reason.value}: {_listed(kinds[reason])}"
        if self.unread:
            yield f"Not checked, for the errors above: {_listed(Counter(_kind(path, False) for path in self.unread))}"
        fixed = "" if self.fixed is None else f", fixed: {self.fixed}"
        yield f"Files checked: {self.checked}, findings: {self.findings}{fixed}"


def _kind(path: Path, is_folder: bool) -> str:
    return f"{path.name}/" if is_folder else path.suffix.lower() or "with no suffix"


def _listed(kinds: Counter[str]) -> str:
    return ", ".join(f"{count} {kind}" for kind, count in sorted(kinds.items(), key=lambda item: (-item[1], item[0])))
