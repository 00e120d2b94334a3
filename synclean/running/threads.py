"""Sharing array work between two threads. About half of such work is in NumPy, which lets another thread run."""

from collections.abc import Callable, Generator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from typing import TypeVar

from synclean.running.progress import Progress

Part = TypeVar("Part")
Result = TypeVar("Result")


def map_in_two_threads(function: Callable[[Part], Result], parts: Sequence[Part]) -> Generator[Result, None, None]:
    """The function's result for each part, in their order."""
    if len(parts) < 2:
        yield from map(function, parts)
        return
    threads = ThreadPoolExecutor(2)
    try:
        yield from threads.map(function, parts)
    finally:
        threads.shutdown(cancel_futures=True)


def in_two_threads(
    function: Callable[[Part], Result], parts: Sequence[Part], stage: str, progress: Progress
) -> list[Result]:
    """The same as a list, and as a stage whose progress is reported."""
    results: list[Result] = []
    with closing(map_in_two_threads(function, parts)) as mapped:
        for result in mapped:
            if len(parts) > 1:
                progress(stage, len(results), len(parts))
            results.append(result)
    return results
