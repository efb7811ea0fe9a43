"""`--diff`: a patch that does what `--fix` does."""

import io
import os
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TextIO

from ..printable import CONTROL
from ..report.formats import Report
from .output import emit_file, warn

CONTEXT = 3  # lines


def write_diff(reports: Iterable[Report], out: TextIO) -> None:
    for report in reports:
        if not report.file or report.fixed is None or report.fixed == report.file.data:
            continue
        charset, old, new = report.file.charset, report.file.data, report.fixed
        is_patchable = "\n".encode(charset.codec) == b"\n"
        if not is_patchable and not out.isatty():
            warn(f"{report.path} has no diff: patch cannot apply one to {charset.name}; use --fix, or a terminal")
            continue
        name = _header_name(report.path)
        readable = _diff(name, charset.decode(old).encode(), charset.decode(new).encode())
        emit_file(_diff(name, old, new) if is_patchable else readable, readable.decode(errors="replace"), out)


def _header_name(path: str) -> bytes:
    """As git writes it: a tab ends a name with a space in it, and quotes hold an odder one."""
    name = Path(path).as_posix()
    if CONTROL.search(name) or name != name.strip() or '"' in name or "\\" in name:
        bytewise = (chr(b) if 32 <= b < 127 and b not in b'"\\' else f"\\{b:03o}" for b in os.fsencode(name))
        return f'"{"".join(bytewise)}"'.encode()
    return os.fsencode(name) + b"\t" * (" " in name)


def _diff(name: bytes, old: bytes, new: bytes) -> bytes:
    """No fix adds or removes a line end, so the lines pair up and nothing need be searched for."""
    pairs = list(zip(io.BytesIO(old), io.BytesIO(new), strict=True))
    lines = [b"--- %b\n+++ %b\n" % (name, name)]
    for start, end in _hunks(pairs):
        lines.append(b"@@ -%d,%d +%d,%d @@\n" % ((start + 1, end - start) * 2))
        for before, after in pairs[start:end]:
            # As context, ` ::error::` would be a workflow command.
            is_context = before == after and not (before.lstrip().startswith(b"::") and before.count(b"::") > 1)
            lines += [b" " + before] if is_context else [b"-" + before, b"+" + after]
    return b"".join(line if line.endswith(b"\n") else line + b"\n\\ No newline at end of file\n" for line in lines)


def _hunks(pairs: list[tuple[bytes, bytes]]) -> Iterator[tuple[int, int]]:
    start = end = 0
    for changed in (number for number, (before, after) in enumerate(pairs) if before != after):
        if changed - CONTEXT > end:
            if end:
                yield start, end
            start = changed - CONTEXT
        end = min(changed + 1 + CONTEXT, len(pairs))
    yield start, end
