"""Array types and the few array operations that several modules share."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.integer[Any]]
Floats = NDArray[np.floating[Any]]
Bools = NDArray[np.bool_]
Matrix = TypeVar("Matrix")

_FEWEST_TO_SORT = 1_000


def ranges(starts: Ints, lengths: Ints) -> Ints:
    """The numbers of each range from `start` to `start + length`, one range after the other."""
    ends = lengths.cumsum()
    numbers = (starts - ends + lengths).repeat(lengths)
    numbers += np.arange(len(numbers))
    return numbers


def offsets_of(lengths: Ints) -> Ints:
    """Where each of some consecutive runs starts, and where the last one ends."""
    offsets = np.zeros(len(lengths) + 1, np.int64)
    np.cumsum(lengths, out=offsets[1:])
    return offsets


def run_starts(values: Ints) -> Bools:
    """True for each value that differs from the one before. Far quicker than `np.unique` on sorted values."""
    first = np.empty(len(values), bool)
    first[:1] = True
    np.not_equal(values[1:], values[:-1], out=first[1:])
    return first


def places_in(ordered: Ints, wanted: Ints) -> Ints:
    """`ordered.searchsorted(wanted)`. Many values are found thrice as fast in rising order, for the cache's sake."""
    if len(wanted) < _FEWEST_TO_SORT:
        return ordered.searchsorted(wanted)
    order = wanted.argsort()
    places = np.empty_like(order)
    places[order] = ordered.searchsorted(wanted.take(order))
    return places


def row_dots(one: Floats, other: Floats) -> Floats:
    return np.einsum("ij,ij->i", one, other)


def unit_rows(matrix: Matrix, shortest: float = 1e-9) -> Matrix:
    """Each row of a dense or sparse matrix, scaled to length 1. A row no longer than `shortest` becomes zeros."""
    rows: Any = matrix
    if isinstance(matrix, np.ndarray):
        return rows / _divisors(row_dots(rows, rows), shortest)
    return (rows * (1 / _divisors(rows.power(2).sum(axis=1), shortest))).tocsr()


def normalise_rows(matrix: Floats, shortest: float = 1e-9) -> Floats:
    """`unit_rows` in place, which spares a large matrix its copy."""
    matrix /= _divisors(row_dots(matrix, matrix), shortest)
    return matrix


def _divisors(squares: Floats, shortest: float) -> Floats:
    lengths = np.sqrt(squares)
    lengths[lengths <= shortest] = np.inf
    return lengths[:, None]


def save_array(path: Path, array: NDArray[Any]) -> None:
    """Numbers in one or more dimensions, for `np.load`. `np.save` would report a full disk without its cause."""
    array = np.ascontiguousarray(array)
    with path.open("wb") as file:
        np.lib.format.write_array_header_1_0(file, np.lib.format.header_data_from_array_1_0(array))
        file.write(array.data)


def save_arrays(folder: Path, arrays: Mapping[str, NDArray[Any]]) -> None:
    for name, array in arrays.items():
        save_array(folder / f"{name}.npy", array)


def mapped_arrays(folder: Path) -> dict[str, NDArray[Any]]:
    """What `save_arrays` wrote, memory-mapped, so that all the processes that use it share one copy."""
    return {file.stem: np.asarray(np.load(file, mmap_mode="r")) for file in folder.glob("*.npy")}
