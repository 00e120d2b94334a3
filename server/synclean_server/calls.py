"""Tying work to the life of its call."""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from typing import Generic, TypeVar

import grpc

from synclean.progress import Progress

T = TypeVar("T")

_SECONDS_BETWEEN_REPORTS = 0.2


class Abandoned(Exception):
    """The caller cancelled, or its deadline passed."""


def while_wanted(context: grpc.ServicerContext) -> Progress:
    """A progress callback that stops the work once nobody waits for it."""

    def stop_if_abandoned(stage: str, done: int, total: int) -> None:
        if not context.is_active():
            raise Abandoned

    return stop_if_abandoned


class BackgroundJob(Generic[T]):
    """Work in a thread of its own, so that the call's thread can stream its progress."""

    def __init__(self, work: Callable[[Progress], T], context: grpc.ServicerContext) -> None:
        self._stop_if_abandoned = while_wanted(context)
        self._latest = ("Starting", 0, 0)
        self._thread = ThreadPoolExecutor(1)
        self._future = self._thread.submit(work, self._report)

    def _report(self, stage: str, done: int, total: int) -> None:
        self._stop_if_abandoned(stage, done, total)
        self._latest = (stage, done, total)

    def progress(self) -> Iterator[tuple[str, int, int]]:
        with self._thread:  # waits for the work to stop, so that the call holds its place until then
            while not wait([self._future], _SECONDS_BETWEEN_REPORTS).done:
                yield self._latest
            if self._future.exception() is None:
                yield self._latest

    def result(self) -> T:
        return self._future.result()
