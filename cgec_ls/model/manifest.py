"""Where the models are, and whether they are whole."""

import hashlib
import json
from pathlib import Path

from ..errors import ModelError

MANIFEST = "manifest.json"
_PACKAGE = Path(__file__).parents[1]
# A wheel holds the models inside the package; a checkout holds them beside it.
SHIPPED = _PACKAGE / "models" if (_PACKAGE / "models").is_dir() else _PACKAGE.parent / "models"
_REMEDY = "Reinstall cgec-ls, or point the `models` setting at a whole model folder."


def checksum(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def read_manifest(folder: Path) -> dict[str, str]:
    """Each file's SHA-256, by its path in the folder."""
    try:
        return {name: str(digest) for name, digest in json.loads((folder / MANIFEST).read_bytes()).items()}
    except (OSError, ValueError, AttributeError, RecursionError):
        raise ModelError(f"{folder / MANIFEST} is missing or damaged. {_REMEDY}") from None


def verified(folder: Path, part: str) -> Path:
    """The path of a model, once every file of it matches the manifest."""
    files = {name: digest for name, digest in read_manifest(folder).items() if name.startswith(part)}
    if not files:
        raise ModelError(f"{folder} holds no {part}. {_REMEDY}")
    for name, digest in files.items():
        if not (folder / name).is_file() or checksum(folder / name) != digest:
            raise ModelError(f"The model file {folder / name} is missing or damaged. {_REMEDY}")
    return folder / part
