"""Progress as a callback. Raising from the callback stops the work."""

from collections.abc import Callable

# Called with the stage's name, the units done, and the units in all (0 where that is not known).
Progress = Callable[[str, int, int], None]


def no_progress(stage: str, done: int, total: int) -> None:
    pass
