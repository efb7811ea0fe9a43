"""Reading and replacing files."""

import errno
import os
import shutil
import sys
import uuid
from pathlib import Path
from typing import BinaryIO

from ..errors import CheckError
from .charsets import Charset
from .decoding import TextFile, decode

MAX_BYTES = 20_000_000


def absolute(name: str | Path) -> Path:
    """Without `..`, which after a link leads where the system says. Other links are left as they are."""
    parts = Path(name).absolute().parts
    last = max((n for n, part in enumerate(parts, 1) if part == ".."), default=0)
    return Path(os.path.realpath(Path(*parts[:last])), *parts[last:]) if last else Path(*parts)


def _limited(stream: BinaryIO) -> bytes:
    if len(data := stream.read(MAX_BYTES + 1)) > MAX_BYTES:
        raise CheckError(f"it is larger than {MAX_BYTES // 10**6} MB")
    return data


def read_bytes(path: Path) -> bytes:
    with path.open("rb") as file:
        return _limited(file)


def read_stream(stream: BinaryIO, charset: Charset | None = None) -> TextFile:
    return decode(_limited(stream), charset)


def read_text(path: Path, charset: Charset | None = None) -> TextFile:
    return decode(read_bytes(path), charset)


def write_atomically(path: Path, data: bytes) -> None:
    """Whatever stops it, the file is the old one or the new. What the new one could not keep is refused."""
    path = Path(os.path.realpath(path))
    partial = path.with_name(f".cgec-ls-{uuid.uuid4().hex}.tmp")
    old = path.stat() if os.path.lexists(path) else None
    if old and not (os.access(path, os.W_OK) and old.st_mode & 0o222):
        raise CheckError("it is read-only")
    if old and old.st_nlink > 1:
        raise CheckError("it has another hard link, which would keep the old text")
    try:
        with open(partial, "xb", opener=lambda name, flags: os.open(name, flags, 0o600 if old else 0o666)) as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if old:
            if (new := partial.stat()).st_uid != old.st_uid or new.st_gid != old.st_gid:
                shutil.chown(partial, old.st_uid, old.st_gid)
            _copy_attributes(path, partial)
            shutil.copymode(path, partial)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def _copy_attributes(source: Path, target: Path) -> None:
    """Extended attributes, which hold access lists too. `shutil.copystat` drops in silence any that it cannot set."""
    if sys.platform != "linux":
        return
    try:
        wanted, given = ({name: os.getxattr(path, name) for name in os.listxattr(path)} for path in (source, target))
    except OSError as error:
        if error.errno == errno.ENOTSUP:
            return
        raise
    try:
        for name in given.keys() - wanted.keys():  # an access list that the folder hands down
            os.removexattr(target, name)
        for name, value in wanted.items() - given.items():
            os.setxattr(target, name, value)
    except OSError as error:
        raise CheckError(f"its extended attribute {name} cannot be kept: {error.strerror}") from None
