"""Keeping glibc from holding on to memory that has been freed. Other systems need no asking."""

import ctypes
from contextlib import suppress

_M_ARENA_MAX = -8


def release_unused_memory() -> None:
    """After large tables have been built, this gives hundreds of megabytes back to the system."""
    with suppress(AttributeError, OSError, TypeError):
        ctypes.CDLL(None).malloc_trim(0)


def use_one_heap() -> None:
    """Let every thread reuse what the others have freed. It holds for the whole process, so the library never asks."""
    with suppress(AttributeError, OSError, TypeError):
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)
