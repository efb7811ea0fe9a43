"""Writes the checksums that a model folder is verified against."""

import json
from pathlib import Path

from cgec_ls.model.manifest import MANIFEST, checksum


def write_manifest(folder: Path) -> None:
    files = sorted(p for p in folder.rglob("*") if p.is_file() and p.name != MANIFEST and p.suffix != ".md")
    digests = {path.relative_to(folder).as_posix(): checksum(path) for path in files}
    (folder / MANIFEST).write_text(json.dumps(digests, indent=1) + "\n", "utf-8")
