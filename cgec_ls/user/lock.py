"""One writer at a time in a folder. Users commit these folders, so no lock file may be left in one."""

import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ..errors import CheckError

LOCK_SECONDS = 10

if sys.platform == "win32":
    from filelock import FileLock

    from .home import user_folder

    @contextmanager
    def locked(folder: Path) -> Iterator[None]:
        """Windows cannot lock a folder, so one file of the user's own stands for them all."""
        user_folder().mkdir(parents=True, exist_ok=True)
        with FileLock(user_folder() / ".lock", timeout=LOCK_SECONDS):
            yield

else:
    import fcntl

    @contextmanager
    def locked(folder: Path) -> Iterator[None]:
        handle, deadline = os.open(folder, os.O_RDONLY), time.monotonic() + LOCK_SECONDS
        try:
            while not _took_lock(handle):
                if time.monotonic() > deadline:
                    raise CheckError("another program has locked its folder")
                time.sleep(0.01)
            yield
        finally:
            os.close(handle)

    def _took_lock(handle: int) -> bool:
        try:
            fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            return False
        return True
