"""Doing array work on a second core while this thread is busy with Python."""

from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, ThreadPoolExecutor, wait
from contextlib import contextmanager
from threading import Event
from typing import TypeVar

from synclean.running.progress import Progress

Result = TypeVar("Result")

_SECONDS_BETWEEN_REPORTS = 0.1


@contextmanager
def in_background(work: Callable[[Progress], Result], progress: Progress) -> Iterator[Callable[[], Result]]:
    """Begin the work, and give a function that waits for its result. Leaving the block stops it at its next report.

    `progress` hears of the work only during that wait, and only in the waiting thread.
    """
    is_unwanted = Event()
    latest: list[tuple[str, int, int]] = []

    def note(stage: str, done: int, total: int) -> None:
        if is_unwanted.is_set():
            raise CancelledError
        latest[:] = [(stage, done, total)]

    def result() -> Result:
        while not wait([future], _SECONDS_BETWEEN_REPORTS).done:
            if latest:
                progress(*latest[0])
        return future.result()

    with ThreadPoolExecutor(1) as thread:
        try:
            future = thread.submit(work, note)
            yield result
        finally:
            is_unwanted.set()
