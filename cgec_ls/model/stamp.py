"""What a file of weights was fitted to. With anything else it would give wrong answers, and no error."""

import hashlib
import json
from collections.abc import Mapping, Sequence
from pathlib import Path

from safetensors import safe_open

from ..errors import ModelError

UPGRADE = (
    "Remove the `models` setting, or make the folder again with "
    "`python -m training all --data DATA --base {folder}/tagger --models NEW` (see docs/training.md)."
)


def vocabulary_stamp(tokens: Sequence[str]) -> dict[str, str]:
    return {"vocabulary": hashlib.sha256(json.dumps(tokens).encode()).hexdigest()}


def check_stamp(path: Path, wanted: Mapping[str, str]) -> None:
    """`path` is a file in one of a model folder's subfolders."""
    remedy = UPGRADE.format(folder=path.parents[1])
    found: Mapping[str, str] = {}
    if path.is_file():
        with safe_open(path, "np") as file:
            found = file.metadata() or {}
    if not found:
        raise ModelError(f"{path.parent} was made for an earlier release of cgec-ls. {remedy}")
    if differing := [name for name in wanted if found.get(name) != wanted[name]]:
        raise ModelError(f"{path} was fitted to other {' and '.join(differing)} than are in use. {remedy}")
