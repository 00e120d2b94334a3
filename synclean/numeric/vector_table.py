"""Dense vectors by number, where many numbers have none."""

from functools import cached_property
from typing import Self

import numpy as np
from scipy import sparse

from synclean.numeric.arrays import Floats, Ints, normalise_rows, row_dots
from synclean.numeric.sharing import shared
from synclean.numeric.sparse import Table, product


class VectorTable:
    """Reads like a matrix. All the numbers without a vector share the row 0, which is zero."""

    def __init__(self, rows: Ints, matrix: Floats) -> None:
        self.rows, self.matrix = rows, shared(matrix)

    @classmethod
    def of_sums(cls, weights: sparse.csr_array, vectors: "Floats | VectorTable", as_units: bool = False) -> Self:
        """For each row of `weights`, the weighted sum of the vectors that its columns stand for.

        With `as_units`, each sum is scaled to length 1.
        """
        if isinstance(vectors, VectorTable):
            weights = weights[:, np.flatnonzero(vectors.rows)]
            vectors = vectors.matrix[1:]
        is_filled = np.diff(weights.indptr) > 0
        starts = np.append([0, 0], weights.indptr[1:][is_filled]).astype(weights.indptr.dtype)
        filled = sparse.csr_array((weights.data, weights.indices, starts), (len(starts) - 1, len(vectors)))
        sums = product(filled, vectors)
        return cls((is_filled.cumsum() * is_filled).astype(np.int32), normalise_rows(sums) if as_units else sums)

    @cached_property
    def squares(self) -> Floats:
        """Each vector's squared length."""
        return row_dots(self.matrix, self.matrix).take(self.rows)

    def __getitem__(self, numbers: Ints) -> Floats:
        return self.matrix.take(self.rows.take(numbers), axis=0)

    def sums(self, weights: Table) -> Floats:
        """What `of_sums` gives, as a plain matrix."""
        shape = len(weights.starts) - 1, len(self.matrix)
        return sparse.csr_array((weights.values, self.rows.take(weights.columns), weights.starts), shape) @ self.matrix
