"""Sharing array work between two threads."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from synclean.running.progress import Progress

Part = TypeVar("Part")
Result = TypeVar("Result")


def in_two_threads(
    function: Callable[[Part], Result], parts: Sequence[Part], stage: str, progress: Progress
) -> list[Result]:
    """The function's result for each part. About half of such work is in NumPy, which lets another thread run."""
    if len(parts) < 2:
        return list(map(function, parts))
    results: list[Result] = []
    threads = ThreadPoolExecutor(2)
    try:
        for result in threads.map(function, parts):
            progress(stage, len(results), len(parts))
            results.append(result)
    finally:
        threads.shutdown(cancel_futures=True)
    return results
