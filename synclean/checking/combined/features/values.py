"""What a group of features returns."""

from functools import cache
from typing import Any

from numpy.typing import NDArray

# Each name has a value for each pair. NaN means that there is no evidence.
Features = dict[str, NDArray[Any]]


@cache
def group_of(name: str) -> str:
    """`cognates.best` is in the group `cognates`."""
    return name.partition(".")[0]
