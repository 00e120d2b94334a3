"""Refusing work at once when too much is under way, instead of queueing it without bound."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from synclean import limits
from synclean.errors import SyncleanError


class Overloaded(SyncleanError):
    pass


class Admission:
    def __init__(self, most_calls: int) -> None:
        self._most_calls = most_calls
        self._most_long_calls = max(1, most_calls // 2)  # long calls leave room for short ones
        self._lock = threading.Lock()
        self._calls = self._bytes = 0
        self._long_calls = 0

    def is_busy(self) -> bool:
        return self._calls > 0

    @contextmanager
    def call(self, is_long: bool) -> Iterator[Callable[[int], None]]:
        """A place for one call. Gives a function that accounts for the bytes that the call holds."""
        held = 0

        def hold(size: int) -> None:
            nonlocal held
            with self._lock:
                if self._bytes + size > limits.BYTES_UNDER_WAY:
                    raise Overloaded("the server holds too many large requests; try again later")
                self._bytes += size
                held += size

        with self._lock:
            if self._calls >= self._most_calls or (is_long and self._long_calls >= self._most_long_calls):
                raise Overloaded("the server has too many calls under way; try again later")
            self._calls += 1
            self._long_calls += is_long
        try:
            yield hold
        finally:
            with self._lock:
                self._calls -= 1
                self._long_calls -= is_long
                self._bytes -= held
