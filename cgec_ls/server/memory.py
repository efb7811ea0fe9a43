"""glibc keeps the memory that a long check has freed: 150 MB, in a process that stays open all day."""

import ctypes
import platform

_M_ARENA_MAX = -8  # from malloc.h
_glibc = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None


def share_one_heap() -> None:
    """Before any thread starts: a thread's own heap is seldom given back."""
    if _glibc:
        _glibc.mallopt(_M_ARENA_MAX, 1)


def give_back() -> None:
    if _glibc:
        _glibc.malloc_trim(0)
