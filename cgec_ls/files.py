"""Text files as users save them."""

import os
import shutil
import uuid
from pathlib import Path
from typing import NamedTuple

import chardet

from .errors import CheckError

MAX_BYTES = 20_000_000
ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "gb18030", "big5hkscs")


class TextFile(NamedTuple):
    text: str  # without the byte order mark, and with the line ends as stored
    encoding: str
    data: bytes

    def encode(self, text: str) -> bytes:
        """`text` in this file's encoding, with its byte order mark."""
        mark = "\ufeff" if self.data.startswith("\ufeff".encode(self.encoding, "ignore") or b"\xff") else ""
        try:
            if (mark + self.text).encode(self.encoding) != self.data:
                raise CheckError(f"saving it as {self.encoding} would change other characters; convert it to UTF-8")
            return (mark + text).encode(self.encoding)
        except UnicodeEncodeError:
            raise CheckError(f"{self.encoding} lacks a character that is needed; convert it to UTF-8") from None


def decode(data: bytes) -> TextFile:
    if len(data) > MAX_BYTES:
        raise CheckError(f"it is larger than {MAX_BYTES // 10**6} MB")
    found = chardet.detect(
        data, include_encodings=ENCODINGS, max_bytes=MAX_BYTES, no_match_encoding=None, compat_names=False
    )["encoding"]
    # Codecs that keep the byte order mark, so that it can be written back as it was.
    names = {"utf-8-sig": "utf-8", "utf-16": "utf-16-be" if data.startswith(b"\xfe") else "utf-16-le"}
    encoding = names.get(found or "", found or "utf-8")
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError:
        text = "\0"
    if "\0" in text:
        raise CheckError("it is binary, or not valid UTF-8, UTF-16, GB18030 or Big5")
    return TextFile(text.removeprefix("\ufeff"), encoding, data)


def read_text(path: Path) -> TextFile:
    with path.open("rb") as file:
        return decode(file.read(MAX_BYTES + 1))


def write_atomically(path: Path, data: bytes) -> None:
    """Whatever stops it, the file is the old one or the new. Links and permissions are kept."""
    path = path.resolve()
    partial = path.with_name(f".cgec-ls-{uuid.uuid4().hex}.tmp")
    old = path.stat() if path.exists() else None
    if old and not (os.access(path, os.W_OK) and old.st_mode & 0o222):
        raise CheckError("it is read-only")
    try:
        with open(partial, "xb", opener=lambda name, flags: os.open(name, flags, 0o600 if old else 0o666)) as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if old:
            if (new := partial.stat()).st_uid != old.st_uid or new.st_gid != old.st_gid:
                shutil.chown(partial, old.st_uid, old.st_gid)
            shutil.copymode(path, partial)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
