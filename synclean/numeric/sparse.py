"""Sparse tables whose look-ups cost microseconds, so that one synset and a whole wordnet share their code."""

from collections.abc import Collection, Mapping, Sequence
from functools import cached_property
from itertools import chain
from typing import Any, Self

import numpy as np
from scipy import sparse

from synclean.numeric.arrays import Bools, Floats, Ints, offsets_of, ranges, row_dots
from synclean.running.threads import map_in_two_threads

_DOTS_AT_ONCE = 512  # few enough for the gathered rows to stay in the processor's cache
_ROWS_AT_ONCE = 4_096


class Table:
    """A matrix in compressed rows, with each row's columns in rising order."""

    def __init__(self, starts: Ints, columns: Ints, values: Floats, width: int) -> None:
        self.starts, self.columns, self.values, self.width = starts, columns, values, width

    @classmethod
    def of(cls, matrix: Any) -> Self:
        matrix = sparse.csr_array(matrix, dtype=np.float32)
        matrix.sum_duplicates()
        return cls(matrix.indptr, matrix.indices, matrix.data, matrix.shape[1])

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
    def _index(self) -> tuple[Ints, Floats]:
        rows = np.arange(len(self.starts) - 1).repeat(np.diff(self.starts))
        return np.append(rows << 32 | self.columns, np.iinfo(np.int64).max), np.append(self.values, np.zeros(1))

    def at(self, rows: Ints, columns: Ints) -> Floats:
        keys, values = self._index
        wanted = rows.astype(np.int64, copy=False) << 32 | columns
        places = keys.searchsorted(wanted)
        return values.take(places) * (keys.take(places) == wanted)

    def cells(self, rows: Ints) -> "Cells":
        return Cells(self, rows)

    def take(self, rows: Ints) -> "Table":
        cells = self.cells(rows)
        return Table(offsets_of(cells.counts), cells.columns, cells.values, self.width)


class Cells:
    """The filled cells of some rows, one row after the other. Its methods reduce a value per cell to one per row."""

    def __init__(self, table: Table, rows: Ints) -> None:
        first = table.starts.take(rows).astype(np.int64)
        self.counts: Ints = table.starts.take(rows + 1) - first
        self.owners: Ints = np.arange(len(rows)).repeat(self.counts)  # each cell's place in `rows`
        self.places = ranges(first, self.counts)  # each cell's place in the table
        self.columns: Ints = table.columns.take(self.places).astype(np.int64)
        self.values: Floats = table.values.take(self.places)
        self._filled = np.flatnonzero(self.counts)
        self._firsts = (self.counts.cumsum() - self.counts).take(self._filled)

    def sum(self, values: Floats | Bools) -> Floats:
        return np.bincount(self.owners, values, len(self.counts)).astype(np.float64, copy=False)

    def mean(self, values: Floats | Bools, weights: Floats | Bools | None = None) -> Floats:
        """NaN, which stands for no evidence, where there is nothing to average."""
        if weights is None:
            return ratio(self.sum(values), self.counts)
        return ratio(self.sum(values * weights), self.sum(weights))

    def max(self, values: Floats | Bools, among: Bools | None = None) -> Floats:
        """NaN where no cell counts."""
        greatest = np.full(len(self.counts), np.nan)
        counted = values if among is None else np.where(among, values, np.nan)
        greatest[self._filled] = np.fmax.reduceat(counted, self._firsts)
        return greatest

    def best(self, values: Floats, among: Bools | None = None) -> Ints:
        """The first cell of each row that has its greatest value, or -1."""
        winners = np.flatnonzero((values == self.max(values, among)[self.owners]) & (True if among is None else among))
        best = np.full(len(self.counts), -1)
        best[self.owners[winners[::-1]]] = winners[::-1]
        return best


def ratio(top: Floats, bottom: Floats | Ints | Bools) -> Floats:
    return top / np.where(bottom > 0, bottom, np.nan)


def dots(one: Floats, one_rows: Ints, other: Floats, other_rows: Ints) -> Floats:
    """The dot product of each pair of rows."""
    products = np.empty(len(one_rows), np.float32)
    for start in range(0, len(one_rows), _DOTS_AT_ONCE):
        part = slice(start, start + _DOTS_AT_ONCE)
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
    starts = offsets_of(np.minimum(np.diff(table.starts), most))
    return Table(starts, table.columns[kept], table.values[kept], table.width)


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
