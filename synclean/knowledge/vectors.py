"""Vectors that are close for concepts that are close in meaning, such as a river's bank and a shore.

They come from the source alone. So no reference can vouch through them, and leaving one out rebuilds nothing.
"""

import numpy as np
from scipy import sparse

from synclean.numeric.arrays import Floats, normalise_rows, unit_rows
from synclean.numeric.sparse import binary, product, scaled

_DIMENSIONS = 256
_GRAPH_DIMENSIONS = 128
_FEWEST_FOR_STATISTICS = 2_000  # Among fewer concepts, a word such as `the` would tie two glosses.


def meaning_vectors(graph: sparse.csr_array, lemmas: sparse.csr_array, words: sparse.csr_array) -> Floats:
    """Random vectors, mixed with those of related concepts and of concepts whose glosses share a word."""
    related = 1.5 * _mean_of_related(graph)
    is_large = graph.shape[0] >= _FEWEST_FOR_STATISTICS
    terms = _telling(lemmas + 0.5 * related @ unit_rows(lemmas))
    not_in_source = words.sum(axis=1) == 0
    vectors = _random_vectors(graph.shape[0], _DIMENSIONS)
    with_itself, by_term = _with_itself(related, 0.05), terms.T.tocsr()
    for _ in range(3):
        mixed = product(with_itself, vectors)
        if is_large:
            mixed += normalise_rows(product(terms, product(by_term, vectors)))
            mixed -= mixed.mean(axis=0)
        mixed[not_in_source] = 0
        vectors = normalise_rows(mixed)
    return vectors


def graph_vectors(graph: sparse.csr_array) -> Floats:
    """Vectors by relations alone, which reach further."""
    related, vectors = _with_itself(_mean_of_related(graph), 0.3), _random_vectors(graph.shape[0], _GRAPH_DIMENSIONS)
    for _ in range(6):
        vectors = normalise_rows(product(related, vectors))
    vectors[np.diff(graph.indptr) == 0] = 0
    return vectors


def _with_itself(related: sparse.csr_array, weight: float) -> sparse.csr_array:
    return related + weight * sparse.eye_array(related.shape[0], dtype=np.float32)


def _mean_of_related(graph: sparse.csr_array) -> sparse.csr_array:
    related = scaled(graph, columns=(graph.sum(axis=1) + 1) ** -0.5)
    return scaled(related, rows=1 / np.maximum(related.sum(axis=1), 1e-6))


def _random_vectors(count: int, dimensions: int) -> Floats:
    return normalise_rows(np.random.default_rng(0).standard_normal((count, dimensions), np.float32))


def _telling(terms: sparse.csr_array) -> sparse.csr_array:
    """The terms that several concepts share, the commonest weighing least."""
    shared = terms[:, np.flatnonzero(binary(terms).sum(axis=0) > 1)]
    return unit_rows(scaled(shared, columns=np.maximum(shared.sum(axis=0), 1e-6) ** -0.25))
