"""`cgec-ls doctor`."""

import json
import platform
import re
import sys
from argparse import Namespace
from importlib.metadata import PackageNotFoundError, requires, version
from pathlib import Path

from .. import __version__
from ..model.manifest import checksum, read_manifest
from ..printable import printable
from ..user.home import user_folder
from ..user.settings import SCHEMA
from . import CLEAN, FAILED
from .inputs import configured

SAMPLE = "我以经到了。"


def _version(package: str) -> str:
    try:
        return version(package)
    except PackageNotFoundError:
        return "MISSING"


def _show(*lines: str) -> None:
    print(*map(printable, lines), sep="\n")


def run(arguments: Namespace) -> int:
    print(f"cgec-ls {__version__}\nPython {platform.python_version()} at {sys.executable}\n{platform.platform()}")
    print("\nLibraries")
    for name in (re.split(r"[^\w.-]", line)[0] for line in requires("cgec-ls") or () if "extra" not in line):
        print(f"  {name} {_version(name)}")

    settings, overrules, problems, files = configured(Path.cwd(), arguments)
    print("\nSettings in this folder")
    for key in SCHEMA:
        _show(f"  {key} = {json.dumps(getattr(settings, key), ensure_ascii=False)}")
    print(f"  {len(overrules.words)} dictionary words, {len(overrules.ignores)} ignored findings")
    _show(f"  Your own files go in {user_folder()}", *(f"  Read {file}" for file in files if files[file]))

    folder = settings.model_folder
    _show("", f"Models in {folder}")
    for name, digest in read_manifest(folder).items():
        is_whole = (folder / name).is_file() and checksum(folder / name) == digest
        _show(f"  {'ok     ' if is_whole else 'DAMAGED'} sha256:{digest[:16]} {name}")
        problems += [] if is_whole else [f"{folder / name} is missing or damaged. Reinstall cgec-ls."]
    for problem in problems:
        _show("", f"Problem: {problem}")
    if problems:
        return FAILED

    from ..checker import Checker

    print(f"\nTrial: {SAMPLE} → {Checker.configured(settings, overrules).correct(SAMPLE)}")
    return CLEAN
