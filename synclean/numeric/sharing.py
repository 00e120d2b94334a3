"""One copy of a large table for all of a server's workers, each of which builds the same tables at its start."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
import xxhash
from filelock import FileLock
from numpy.typing import NDArray

from synclean.numeric.arrays import save_array

Array = TypeVar("Array", bound=NDArray[Any])

_SMALLEST_BYTES = 2**18

_folders: list[Path] = []


@contextmanager
def sharing_through(folder: Path) -> Iterator[None]:
    """While this lasts, `shared` keeps its arrays in a folder that the other processes use too."""
    _folders.append(folder)
    try:
        yield
    finally:
        _folders.pop()


def shared(array: Array) -> Array:
    """The same values, which must not be changed. Under `sharing_through` they are mapped from a file."""
    if not _folders or array.nbytes < _SMALLEST_BYTES:
        return array
    return built_once(checksum(array), lambda: array)


def built_once(name: str, build: Callable[[], Array]) -> Array:
    """What `build` gives. Under `sharing_through`, one process builds the array of a name while the others wait."""
    if not _folders:
        return build()
    file = _folders[-1] / f"{name}.npy"
    with FileLock(file.with_suffix(".lock")):
        if not file.exists():
            array = build()
            try:
                save_array(part := file.with_suffix(".part"), array)
            except OSError:  # On a full disk the process keeps its own copy.
                part.unlink(missing_ok=True)
                return array
            part.replace(file)
    return np.asarray(np.load(file, mmap_mode="r"))  # type: ignore[return-value]


def checksum(array: NDArray[Any]) -> str:
    digest = xxhash.xxh3_128(f"{array.dtype} {array.shape}".encode())
    digest.update(np.ascontiguousarray(array).data)
    return digest.hexdigest()
