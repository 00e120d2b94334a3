"""Sparse tables whose look-ups cost microseconds, so that one synset and a whole wordnet share their code."""

from collections.abc import Collection, Mapping, Sequence
from functools import cached_property
from itertools import chain
from typing import Any, Self

import numpy as np
from scipy import sparse

from synclean.numeric.arrays import Bools, Floats, Ints, offsets_of, places_in, row_dots
from synclean.numeric.sharing import shared
from synclean.running.threads import map_in_two_threads

_VECTORS_AT_ONCE = 512
_ROWS_AT_ONCE = 4_096


class Table:
    """A matrix in compressed rows, with each row's columns in rising order."""

    def __init__(self, starts: Ints, columns: Ints, values: Floats, width: int) -> None:
        self.starts, self.columns, self.values, self.width = starts, columns, values, width

    @classmethod
    def of(cls, matrix: Any) -> Self:
        matrix = sparse.csr_array(matrix, dtype=np.float32)
        matrix.sum_duplicates()
        kind = np.int32 if matrix.nnz < 2**31 else np.int64
        starts, columns = matrix.indptr.astype(kind, copy=False), matrix.indices.astype(kind, copy=False)
        return cls(shared(starts), shared(columns), shared(matrix.data), matrix.shape[1])

    @classmethod
    def unpack(cls, name: str, arrays: Mapping[str, Any]) -> Self:
        starts, columns, values, width = (arrays[f"{name}_{part}"] for part in ("starts", "columns", "values", "width"))
        return cls(starts, columns, values, int(width[0]))

    def pack(self, name: str) -> dict[str, Any]:
        parts = {"starts": self.starts, "columns": self.columns, "values": self.values, "width": np.array([self.width])}
        return {f"{name}_{part}": array for part, array in parts.items()}

    @cached_property
    def matrix(self) -> sparse.csr_array:
        return sparse.csr_array((self.values, self.columns, self.starts), shape=(len(self.starts) - 1, self.width))

    @cached_property
    def _keys(self) -> Ints:
        """Each cell's row and column in one number."""
        keys = (np.arange(len(self.starts) - 1) << 32).repeat(np.diff(self.starts))
        keys |= self.columns
        return shared(keys)

    def at(self, rows: Ints, columns: Ints) -> Floats:
        """The value in each row and column; 0 for an empty cell."""
        if not len(self.columns):
            return np.zeros(len(rows))
        keys, wanted = self._keys, rows.astype(np.int64, copy=False) << 32 | columns
        places = places_in(keys, wanted)
        is_filled = keys.take(places, mode="clip") == wanted
        return np.multiply(self.values.take(places, mode="clip"), is_filled, dtype=np.float64)

    def enlarged(self, height: int, width: int) -> "Table":
        """The same cells, with empty rows and columns after them."""
        return Table(np.pad(self.starts, (0, height + 1 - len(self.starts)), "edge"), self.columns, self.values, width)

    def cells(self, rows: Ints) -> "Cells":
        return Cells(self, rows)

    def take(self, rows: Ints) -> "Table":
        cells = self.cells(rows)
        return Table(offsets_of(cells.counts), cells.columns, cells.values, self.width)


class Cells:
    """The filled cells of some rows, one row after the other. Its methods reduce a value per cell to one per row."""

    def __init__(self, table: Table, rows: Ints) -> None:
        in_table = table.starts.take(rows).astype(np.int64, copy=False)
        self.counts: Ints = table.starts[1:].take(rows) - in_table
        self.owners: Ints = np.arange(len(rows)).repeat(self.counts)  # each cell's place in `rows`
        firsts = self.counts.cumsum() - self.counts
        self.places: Ints = (in_table - firsts).take(self.owners)  # each cell's place in the table
        self.places += np.arange(len(self.places))
        self.columns: Ints = table.columns.take(self.places).astype(np.int64, copy=False)
        self.values: Floats = table.values.take(self.places)
        self._rows = len(rows)
        self._filled = self.counts.nonzero()[0]
        self._firsts = firsts.take(self._filled)

    def sum(self, values: Floats | Bools) -> Floats:
        sums: Any = np.bincount(self.owners, values, self._rows)
        return sums if len(values) else np.zeros(self._rows)  # Of no values, NumPy gives integers.

    def mean(self, values: Floats | Bools, weights: Floats | Bools | None = None) -> Floats:
        """NaN, which stands for no evidence, where there is nothing to average."""
        if weights is None:
            return self.sum(values) / self._divisors
        return ratio(self.sum(values * weights), self.sum(weights))

    @cached_property
    def _divisors(self) -> Floats:
        return np.where(self.counts, self.counts, np.nan)

    def max(self, values: Floats | Bools, among: Bools | None = None) -> Floats:
        """NaN where no cell counts."""
        counted = values if among is None else np.where(among, values, np.nan)
        of_filled = np.fmax.reduceat(counted, self._firsts).astype(np.float64, copy=False)
        if len(of_filled) == self._rows:
            return of_filled
        greatest = np.full(self._rows, np.nan)
        greatest[self._filled] = of_filled
        return greatest

    def best(self, values: Floats, among: Bools | None = None) -> Ints:
        """The first cell of each row that has its greatest value, or -1."""
        is_greatest = values == self.max(values, among)[self.owners]
        winners = (is_greatest if among is None else is_greatest & among).nonzero()[0][::-1]
        best = np.full(self._rows, -1)
        best[self.owners[winners]] = winners
        return best


def ratio(top: Floats, bottom: Floats | Ints | Bools) -> Floats:
    return top / np.where(bottom > 0, bottom, np.nan)


def small_slices(count: int) -> list[slice]:
    """Slices of so many vectors, each of which can be gathered and worked on within the processor's cache."""
    return [slice(start, start + _VECTORS_AT_ONCE) for start in range(0, count, _VECTORS_AT_ONCE)]


def dots(one: Floats, one_rows: Ints, other: Floats, other_rows: Ints) -> Floats:
    """The dot product of each pair of rows."""
    products = np.empty(len(one_rows), np.float32)
    for part in small_slices(len(one_rows)):
        products[part] = row_dots(one.take(one_rows[part], axis=0), other.take(other_rows[part], axis=0))
    return products


def incidence(rows: Sequence[Collection[int]], shape: tuple[int, int]) -> sparse.csr_array:
    """A matrix with 1 in the listed columns of each row. Further rows are empty."""
    counts = np.zeros(shape[0], np.int64)
    counts[: len(rows)] = list(map(len, rows))
    columns = np.fromiter(chain.from_iterable(rows), np.int32)
    matrix = sparse.csr_array((np.ones(len(columns), np.float32), columns, offsets_of(counts).astype(np.int32)), shape)
    matrix.sum_duplicates()
    matrix.data[:] = 1
    return matrix


def binary(matrix: Any) -> sparse.csr_array:
    return (matrix > 0).astype(np.float32).tocsr()


def scaled(matrix: Any, rows: Floats | Bools | None = None, columns: Floats | Bools | None = None) -> sparse.csr_array:
    matrix = sparse.csr_array(matrix, dtype=np.float32, copy=True)
    if rows is not None:
        matrix.data *= rows.repeat(np.diff(matrix.indptr))
    if columns is not None:
        matrix.data *= columns[matrix.indices]
    matrix.eliminate_zeros()
    return matrix


def strongest(matrix: Any, most: int) -> Table:
    """The greatest values of each row, and of equal ones the first."""
    table = Table.of(matrix)
    kept = among_greatest(table.values, table.starts, most)
    starts = offsets_of(np.minimum(np.diff(table.starts), most)).astype(table.starts.dtype)
    return Table(starts, shared(table.columns[kept]), shared(table.values[kept]), table.width)


def among_greatest(values: Floats, starts: Ints, most: int) -> Bools:
    """Whether each value is one of the `most` greatest of its row. Of equal ones the first count."""
    kept = np.ones(len(values), bool)
    crowded = np.flatnonzero(np.diff(starts) > most)
    for start, end in zip(starts[crowded].tolist(), starts[crowded + 1].tolist(), strict=True):
        row = values[start:end]
        least = np.partition(row, -most)[-most]
        kept[start:end] = is_greater = row > least
        kept[start + np.flatnonzero(row == least)[: most - np.count_nonzero(is_greater)]] = True
    return kept


def product(matrix: sparse.csr_array, dense: Floats) -> Floats:
    """`matrix @ dense`. Two threads share the rows of a large one."""
    if matrix.shape[0] <= _ROWS_AT_ONCE:
        return matrix @ dense
    result = np.empty((matrix.shape[0], dense.shape[1]), np.result_type(matrix.dtype, dense.dtype))
    dense = np.ascontiguousarray(dense)

    def multiply(start: int) -> None:
        result[start : start + _ROWS_AT_ONCE] = matrix[start : start + _ROWS_AT_ONCE] @ dense

    list(map_in_two_threads(multiply, range(0, len(result), _ROWS_AT_ONCE)))
    return result
