"""What `check` says besides its findings: each problem once, and at the end what was checked and what was not."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import Enum
from pathlib import Path

from ..errors import describe
from ..files.sources import Reason
from .output import warn


class Needless(Enum):
    """Why a file that could be checked is not."""

    COPY = "marked copies and reports"
    UNCHANGED = "unchanged"


@dataclass
class Tally:
    checked: int = 0
    severities: Counter[str] = field(default_factory=Counter)  # of the findings
    extras: Counter[str] = field(default_factory=Counter)  # such as how many were fixed
    unread: set[Path] = field(default_factory=set)
    passed: dict[Path, tuple[bool, Reason | Needless]] = field(default_factory=dict)
    failed: bool = False
    _warned: set[str] = field(default_factory=set)

    def pass_over(self, path: Path, is_folder: bool, reason: Reason | Needless) -> None:
        self.passed[path] = is_folder, reason

    def warn(self, problem: str) -> None:
        if problem not in self._warned:
            self._warned.add(problem)
            warn(problem)

    def fail(self, name: str, error: Exception) -> None:
        self.failed = True
        self.warn(f"{name}: {getattr(error, 'strerror', None) or describe(error)}")

    @property
    def saw_nothing(self) -> bool:
        return not self.checked and (False, Needless.UNCHANGED) not in self.passed.values()

    def lines(self) -> Iterator[str]:
        kinds = defaultdict[Enum, Counter[str]](Counter)
        for path, (is_folder, why) in self.passed.items():
            kinds[why][_kind(path, is_folder)] += 1
        for reason in filter(kinds.__contains__, (*Reason, *Needless)):
            yield f"Passed over, {reason.value}: {_listed(kinds[reason])}"
        if self.unread:
            yield f"Not checked, for the errors above: {_listed(Counter(_kind(path, False) for path in self.unread))}"
        extras = "".join(f", {name}: {count}" for name, count in self.extras.items())
        yield f"Files checked: {self.checked}, findings: {self.severities.total()}{extras}"


def _kind(path: Path, is_folder: bool) -> str:
    return f"{path.name}/" if is_folder else path.suffix.lower() or "with no suffix"


def _listed(kinds: Counter[str]) -> str:
    return ", ".join(f"{count} {kind}" for kind, count in sorted(kinds.items(), key=lambda item: (-item[1], item[0])))
