"""Similarities between lines, as sums of dot products of their features."""

from collections.abc import Callable, Sequence
from functools import reduce
from operator import iadd
from typing import Any

import numpy as np
from scipy import sparse

from synclean.numeric.arrays import Floats, Ints, unit_rows

Matrix = Any  # a dense array or a CSR array, with a row for each line
Similarity = Callable[[Ints, Ints], Floats]  # of these lines with those

_COMMON_SHARE = 1 / 24  # a feature in more lines than this is quicker to multiply densely


def feature_matrix(rows: Ints, features: Ints, weights: Floats, shape: tuple[int, int]) -> Matrix:
    """Weights that fall into the same cell are added."""
    return sparse.csr_array((weights, (rows, features)), shape=shape)


def dot_products(ones: Matrix, others: Matrix) -> Floats:
    """Of each row of `ones` with each row of `others`."""
    if not sparse.issparse(ones):
        return ones @ others.T
    if min(ones.shape[0], others.shape[0]) < 100:
        return (ones @ others.T).toarray()
    is_common = np.bincount(others.indices, minlength=others.shape[1]) > _COMMON_SHARE * others.shape[0]
    common, rare = np.flatnonzero(is_common), np.flatnonzero(~is_common)
    products = (ones[:, rare] @ others[:, rare].T).toarray()
    products += ones[:, common].toarray() @ others[:, common].toarray().T
    return products


def mean_cosine(views: Sequence[tuple[float, Matrix]]) -> Similarity:
    """The weighted mean of the lines' cosines in each view."""
    total = sum(weight for weight, _ in views)
    scaled = [unit_rows(view) * np.float32((weight / total) ** 0.5) for weight, view in views]
    joined = [view for view in scaled if not sparse.issparse(view)]
    if scattered := [view for view in scaled if sparse.issparse(view)]:
        joined.append(sparse.hstack(scattered, format="csr"))
    return lambda ones, others: reduce(iadd, (dot_products(part[ones], part[others]) for part in joined))
