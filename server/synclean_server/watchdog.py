"""Cancelling a stream whose client has stopped sending or reading, since it holds a place that others need."""

import threading
import time
from collections.abc import Iterator
from typing import Self

import grpc

from synclean import limits


class Watchdog:
    """Cancels a call once the server has waited too long for its client. The server's own work does not count."""

    def __init__(self, context: grpc.ServicerContext) -> None:
        self._context = context
        self._waiting_since: float | None = None
        self._ended = threading.Event()

    def __enter__(self) -> Self:
        threading.Thread(target=self._watch, daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self._ended.set()

    def receiving(self, requests: Iterator[bytes]) -> Iterator[bytes]:
        """The same requests, each of which the client must send in time."""
        self._waiting_since = time.monotonic()
        for request in requests:
            self._waiting_since = time.monotonic()
            yield request
        self._waiting_since = None

    def sending(self, replies: Iterator[bytes]) -> Iterator[bytes]:
        """The same replies, each of which the client must take in time."""
        for reply in replies:
            self._waiting_since = time.monotonic()
            yield reply  # gRPC asks for the next one only when the client has room for this one.
            self._waiting_since = None

    def _watch(self) -> None:
        while (seconds := self._seconds_left()) > 0:
            if self._ended.wait(seconds):
                return
        self._context.cancel()

    def _seconds_left(self) -> float:
        since = self._waiting_since
        return limits.STREAM_IDLE_SECONDS - (0 if since is None else time.monotonic() - since)
