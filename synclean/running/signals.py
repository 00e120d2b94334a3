"""Keeping Ctrl-C and SIGTERM out of code that cannot be left halfway."""

import signal
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager


@contextmanager
def signals_deferred() -> Iterator[None]:
    """Handle the two signals only after the block. A process that starts in it never gets Ctrl-C."""
    received: list[int] = []
    with ExitStack() as restore:
        restore.callback(lambda: list(map(signal.raise_signal, received)))
        if threading.current_thread() is threading.main_thread():  # the only one in which handlers run
            for number in (signal.SIGINT, signal.SIGTERM):
                if callable(handler := signal.getsignal(number)):
                    restore.callback(signal.signal, number, handler)
                    signal.signal(number, lambda number, _: received.append(number))
        if hasattr(signal, "pthread_sigmask"):
            from multiprocessing import resource_tracker

            resource_tracker.ensure_running()  # now, because its start clears the mask
            mask = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
            restore.callback(signal.pthread_sigmask, signal.SIG_SETMASK, mask)
        yield
