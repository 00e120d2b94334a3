"""Keeping Python and glibc from holding on to memory that is no longer used. Other C libraries need no asking."""

import ctypes
import gc
import threading
import time
from contextlib import suppress

_M_ARENA_MAX = -8
_SECONDS_BETWEEN_COLLECTIONS = 0.5


def release_unused_memory() -> None:
    """After large tables have been built, this gives hundreds of megabytes back to the system."""
    with suppress(AttributeError, OSError, TypeError):
        ctypes.CDLL(None).malloc_trim(0)


def use_one_heap() -> None:
    """Let every thread reuse what the others have freed. It holds for the whole process, so the library never asks."""
    with suppress(AttributeError, OSError, TypeError):
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)


def collect_cycles_often() -> None:
    """Free cycles by the clock from now on. Python goes by the count of objects, however large they are.

    This too holds for the whole process.
    """

    def collect() -> None:
        while True:
            time.sleep(_SECONDS_BETWEEN_COLLECTIONS)
            gc.collect()

    gc.freeze()  # The modules that are loaded stay, so no collection needs to search them.
    threading.Thread(target=collect, daemon=True).start()
