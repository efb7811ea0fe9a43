"""The one settings schema, for the editor, the configuration files and Python alike."""

import os
import re
import warnings
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from functools import lru_cache
from pathlib import Path
from typing import Any, get_args

from pathspec import GitIgnoreSpec

from ..lint.kinds import KINDS
from ..model.manifest import SHIPPED
from ..model.profiles import parse_chain
from ..printable import printable
from ..text.edits import ErrorType

PROFILES = ("writer", "learner")
SEVERITIES = ("error", "warning", "information", "hint", "off")
SEVERITY_KEYS = (*get_args(ErrorType), *KINDS)
AUTOMATIC_THREADS = 4
# JSON Schema, which the VS Code extension's settings are generated from.
SCHEMA: dict[str, dict[str, Any]] = {
    "profile": {"type": "string", "enum": PROFILES},
    "chain": {"type": "string"},
    "severity": {
        "type": "object",
        "properties": {key: {"type": "string", "enum": SEVERITIES} for key in SEVERITY_KEYS},
        "additionalProperties": False,
    },
    "spacing": {"type": "string", "enum": ("off", "always", "never", "consistent")},
    "exclude": {"type": "array", "items": {"type": "string"}},
    "message_language": {"type": "string", "enum": ("auto", "en", "zh")},
    "pause": {"type": "integer", "minimum": 0, "maximum": 10_000},
    "threads": {"type": "integer", "minimum": 0, "maximum": 64},
    "device": {"type": "string", "enum": ("cpu", "cuda", "auto")},
    "models": {"type": "string"},
}
# `severity = "hint"` is short for the same severity for every type.
_ACCEPTED = SCHEMA | {"severity": SCHEMA["severity"] | {"if string": {"type": "string", "enum": SEVERITIES}}}
_TYPES: dict[str, Any] = {"string": str, "object": Mapping, "array": list | tuple, "integer": int}
_TYPE_NAMES = {"string": "a string", "object": "a table", "array": "a list", "integer": "a whole number"}


@dataclass(frozen=True)
class Settings:
    profile: str = "writer"
    chain: str = ""  # empty for the profile's own
    severity: Mapping[str, str] = field(default_factory=dict)  # by error type or kind
    spacing: str = "off"  # between Han characters and Latin letters or digits
    exclude: tuple[str, ...] = ()
    message_language: str = "auto"
    pause: int = 300  # milliseconds without typing before a check
    threads: int = 0  # 0 for automatic
    device: str = "cpu"
    models: str = ""  # empty for the shipped ones
    root: Path | None = None  # the folder that `exclude` is relative to

    @property
    def model_folder(self) -> Path:
        return Path(self.models) if self.models else SHIPPED

    @property
    def workers(self) -> int:
        cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
        return self.threads or min(cores or 1, AUTOMATIC_THREADS)

    def severity_of_kind(self, kind: str) -> str:
        """A kind that is off by default is turned on only by its own name, and not by its type's."""
        return "off" if kind == "spacing" and self.spacing == "off" else self.severity.get(kind, KINDS[kind].severity)

    def severity_of(self, kind: str, error_type: ErrorType) -> str:
        return self.severity.get(kind) or self.severity.get(error_type) or KINDS[kind].severity

    def excludes(self, path: Path) -> bool:
        if not self.exclude:
            return False
        inside = path.relative_to(self.root if self.root and path.is_relative_to(self.root) else path.anchor)
        return _compiled(self.exclude).match_file(inside.as_posix() + "/" * os.path.isdir(path))

    def updated(self, values: object, folder: Path | None) -> tuple["Settings", list[str]]:
        """With each value that is right, and a message for each that is not. Paths start at `folder`."""
        problems: list[str] = []
        changes = _valid(values, {"type": "object", "properties": _ACCEPTED}, "settings", problems) or {}
        for key, parse in (("chain", parse_chain), ("models", _expanded)):
            try:
                if changes.get(key):
                    parse(changes[key])
            except ValueError as error:
                problems.append(f"`{key}`: {error}")
                del changes[key]
        if isinstance(severity := changes.get("severity"), str):
            changes["severity"] = dict.fromkeys(get_args(ErrorType), severity)
        elif severity is not None:
            changes["severity"] = {**self.severity, **severity}
        if "exclude" in changes:
            changes["exclude"] = tuple(pattern for pattern in changes["exclude"] if _is_pattern(pattern, problems))
            changes["root"] = folder
        if changes.get("models"):
            changes["models"] = os.path.abspath(os.path.join(folder or "", _expanded(changes["models"])))
        return replace(self, **changes), list(map(printable, problems))


def _expanded(path: str) -> str:
    if b"\0" in os.fsencode(path):
        raise ValueError("a path cannot hold a null character")
    return os.path.expanduser(path)


@lru_cache(maxsize=1024)
def _compiled(patterns: tuple[str, ...]) -> GitIgnoreSpec:
    with warnings.catch_warnings(action="ignore", category=FutureWarning):  # `re` warns of `[[`
        return GitIgnoreSpec.from_lines(patterns, backend="simple")


def _is_pattern(pattern: str, problems: list[str]) -> bool:
    try:
        _compiled((pattern,))
    except (ValueError, re.error):
        problems.append(f"`exclude`: {pattern!r} is not a valid pattern")
        return False
    return True


def _valid(value: Any, schema: Mapping[str, Any], name: str, problems: list[str]) -> Any:
    """The part of `value` that fits the schema, or None."""
    if isinstance(value, str):
        schema = schema.get("if string", schema)
    kind = schema["type"]
    if kind == "object" and value == []:
        return {}  # how Lua writes an empty table
    if not isinstance(value, _TYPES[kind]) or isinstance(value, bool):
        problems.append(f"`{name}` must be {_TYPE_NAMES[kind]}")
    elif "enum" in schema and value not in schema["enum"]:
        problems.append(f"`{name}` must be one of {', '.join(schema['enum'])}, not {value!r}")
    elif kind == "integer" and not schema["minimum"] <= value <= schema["maximum"]:
        problems.append(f"`{name}` must be from {schema['minimum']} to {schema['maximum']}")
    elif kind == "array":
        return tuple(item for item in value if _valid(item, schema["items"], f"{name}[]", problems))
    elif kind == "object":
        known, prefix = schema["properties"], "" if name == "settings" else f"{name}."
        for key in (key for key in value if key not in known):
            guess = "".join(f"; did you mean `{near}`?" for near in get_close_matches(str(key), known, 1))
            problems.append(f"unknown key `{prefix}{key}`{guess}")
        given = {key: item for key, item in value.items() if key in known and item is not None}
        fitting = {key: _valid(item, known[key], prefix + key, problems) for key, item in given.items()}
        return {key: item for key, item in fitting.items() if item is not None}
    else:
        return value
    return None
