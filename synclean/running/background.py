"""Doing array work on a second core while this thread is busy with Python."""

from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Future, wait
from contextlib import contextmanager
from threading import Event, Thread
from typing import TypeVar

from synclean.running.progress import Progress

Result = TypeVar("Result")

_SECONDS_BETWEEN_REPORTS = 0.1
_SECONDS_TO_STOP = 2  # Work that waits for another process's lock makes no report, and must not hold up Ctrl-C.


@contextmanager
def in_background(work: Callable[[Progress], Result], progress: Progress) -> Iterator[Callable[[], Result]]:
    """Begin the work, and give a function that waits for its result. Leaving the block stops it at its next report.

    `progress` hears of the work only during that wait, and only in the waiting thread.
    """
    is_unwanted = Event()
    latest: list[tuple[str, int, int]] = []
    future: Future[Result] = Future()

    def note(stage: str, done: int, total: int) -> None:
        if is_unwanted.is_set():
            raise CancelledError
        latest[:] = [(stage, done, total)]

    def run() -> None:
        try:
            future.set_result(work(note))
        except BaseException as error:
            future.set_exception(error)

    def result() -> Result:
        while not wait([future], _SECONDS_BETWEEN_REPORTS).done:
            if latest:
                progress(*latest[0])
        return future.result()

    Thread(target=run, daemon=True).start()  # Python would wait at its exit for an executor's thread.
    try:
        yield result
    finally:
        is_unwanted.set()
        wait([future], _SECONDS_TO_STOP)
