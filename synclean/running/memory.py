"""Giving memory back to the system."""

import ctypes
from contextlib import suppress


def release_unused_memory() -> None:
    """After large tables are built, glibc holds on to hundreds of freed megabytes. Other systems need no asking."""
    with suppress(AttributeError, OSError, TypeError):
        ctypes.CDLL(None).malloc_trim(0)
