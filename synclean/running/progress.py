"""Progress as a callback. Raising from the callback stops the work."""

from collections.abc import Callable

# Called with the stage's name, the units done, and the units in all (0 where that is not known).
# A stage whose name is a sentence, with its full stop, tells what the user must know even without a progress bar.
Progress = Callable[[str, int, int], None]


def no_progress(stage: str, done: int, total: int) -> None:
    pass
