"""The editor's process. Its death leaves the server's input open if another process has inherited the pipe."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

import psutil

LOOK_EVERY = 1.0  # seconds


def watch(process_id: int, on_death: Callable[[], object]) -> None:
    """An editor that has just spoken and yet cannot be seen is outside a container or on another machine."""
    with suppress(psutil.Error, ValueError):
        _look(psutil.Process(process_id), on_death)


def _look(editor: psutil.Process, on_death: Callable[[], object]) -> None:
    with suppress(psutil.NoSuchProcess):
        if editor.is_running() and editor.status() != psutil.STATUS_ZOMBIE:
            asyncio.get_running_loop().call_later(LOOK_EVERY, _look, editor, on_death)
            return
    on_death()
