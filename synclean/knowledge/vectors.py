"""Vectors that are close for concepts that are close in meaning, such as a river's bank and a shore.

They come from the source alone. So no reference can vouch through them, and leaving one out rebuilds nothing.
"""

import numpy as np
from scipy import sparse

from synclean.numeric.arrays import Floats, unit_rows
from synclean.numeric.sparse import binary, scaled

_DIMENSIONS = 256
_GRAPH_DIMENSIONS = 128
_FEWEST_FOR_STATISTICS = 2_000  # Among fewer concepts, a word such as `the` would tie two glosses.


def meaning_vectors(graph: sparse.csr_array, lemmas: sparse.csr_array, words: sparse.csr_array) -> Floats:
    """Random vectors, mixed with those of related concepts and of concepts whose glosses share a word."""
    related = 1.5 * _mean_of_related(graph)
    is_large = graph.shape[0] >= _FEWEST_FOR_STATISTICS
    terms = _telling(lemmas + 0.5 * related @ unit_rows(lemmas))
    in_source = (words.sum(axis=1) > 0)[:, None]
    vectors = _random_vectors(graph.shape[0], _DIMENSIONS)
    for _ in range(3):
        mixed = related @ vectors + 0.05 * vectors
        if is_large:
            mixed += unit_rows(terms @ (terms.T @ vectors))
            mixed -= mixed.mean(axis=0)
        vectors = unit_rows(mixed * in_source)
    return vectors


def graph_vectors(graph: sparse.csr_array) -> Floats:
    """Vectors by relations alone, which reach further."""
    related, vectors = _mean_of_related(graph), _random_vectors(graph.shape[0], _GRAPH_DIMENSIONS)
    for _ in range(6):
        vectors = unit_rows(related @ vectors + 0.3 * vectors)
    return vectors * (np.diff(graph.indptr) > 0)[:, None]


def _mean_of_related(graph: sparse.csr_array) -> sparse.csr_array:
    related = scaled(graph, columns=(graph.sum(axis=1) + 1) ** -0.5)
    return scaled(related, rows=1 / np.maximum(related.sum(axis=1), 1e-6))


def _random_vectors(count: int, dimensions: int) -> Floats:
    return unit_rows(np.random.default_rng(0).standard_normal((count, dimensions), np.float32))


def _telling(terms: sparse.csr_array) -> sparse.csr_array:
    """The terms that several concepts share, the commonest weighing least."""
    shared = terms[:, np.flatnonzero(binary(terms).sum(axis=0) > 1)]
    return unit_rows(scaled(shared, columns=np.maximum(shared.sum(axis=0), 1e-6) ** -0.25))
