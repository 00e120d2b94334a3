"""One copy of a large table for all of a server's workers, each of which would otherwise build and hold its own."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
import xxhash
from filelock import FileLock
from numpy.typing import NDArray

from synclean.numeric.arrays import save_array

Array = TypeVar("Array", bound=NDArray[Any])

_SMALLEST_BYTES = 2**18

_folder: Path | None = None
_is_sharing = False


def share_through(folder: Path | None) -> None:
    """Name a folder that the other workers use too. In a process that names none, nothing here has any effect."""
    global _folder
    _folder = folder


def common_folder() -> Path | None:
    """In a server's worker, the folder that all of them use and that goes when the server ends."""
    return _folder


@contextmanager
def sharing(is_wanted: bool = True) -> Iterator[None]:
    """Mark a block that builds lasting tables. They go to disk, so it must not touch what a request has sent."""
    global _is_sharing
    before, _is_sharing = _is_sharing, is_wanted
    try:
        yield
    finally:
        _is_sharing = before


def shared(array: Array) -> Array:
    """The same values, which must not be changed. In a `sharing` block they are mapped from a file."""
    if not _folder or not _is_sharing or array.nbytes < _SMALLEST_BYTES:
        return array
    return built_once(checksum(array), lambda: array)


def built_once(name: str, build: Callable[[], Array]) -> Array:
    """What `build` gives. One worker builds the array of a name while the others wait."""
    if not _folder:
        return build()
    file = _folder / f"{name}.npy"
    array = None
    try:
        with FileLock(file.with_suffix(".lock")):
            if not file.exists():
                save_array(file.with_suffix(".part"), array := build())
                file.with_suffix(".part").replace(file)
        return np.asarray(np.load(file, mmap_mode="r"))  # type: ignore[return-value]
    except OSError:  # The disk is full, or the folder has been cleared away. The worker keeps its own copy.
        with suppress(OSError):
            file.with_suffix(".part").unlink()
        return build() if array is None else array


def checksum(array: NDArray[Any]) -> str:
    digest = xxhash.xxh3_128(f"{array.dtype} {array.shape}".encode())
    digest.update(np.ascontiguousarray(array).data)
    return digest.hexdigest()
