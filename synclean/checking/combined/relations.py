"""Which synsets are near each other. A value of 1 is a direct relation, and a lower one a looser tie."""

from typing import Any

import numpy as np
from scipy import sparse

from synclean.numeric.arrays import Floats
from synclean.numeric.sparse import Table, binary, scaled, strongest

MOST_NEIGHBOURS = 32

_HUB = 30  # relations; the many hyponyms of "person" have little in common
_TWO_STEPS = 0.3
_NUMBERED_NEIGHBOURS = 8  # on each side
_WIDEST_GAP = 5_000  # between offsets: some twenty synsets


def undirected(relations: Any) -> sparse.csr_array:
    return without_loops(binary(relations + relations.T))


def neighbourhood(graph: sparse.csr_array) -> Table:
    """Each synset's direct relations, then theirs."""
    ordinary = graph.sum(axis=1) <= _HUB
    two_steps = without_loops(binary(scaled(graph, columns=ordinary) @ graph))
    return strongest(graph.maximum(two_steps * _TWO_STEPS), MOST_NEIGHBOURS)


def neighbours_by_numbering(positions: Floats) -> sparse.csr_array:
    """A stand-in for relations where there are none: the synsets with the nearest offsets."""
    order = np.argsort(positions)[: np.count_nonzero(~np.isnan(positions))]
    forward = sparse.csr_array((len(positions), len(positions)), dtype=np.float32)
    for step in range(1, _NUMBERED_NEIGHBOURS + 1):
        one, other = order[:-step], order[step:]
        near = positions[other] - positions[one] < _WIDEST_GAP
        forward += sparse.csr_array((np.full(near.sum(), step**-0.5), (one[near], other[near])), forward.shape)
    return forward + forward.T


def without_loops(graph: sparse.csr_array) -> sparse.csr_array:
    return sparse.csr_array(graph - sparse.diags_array(graph.diagonal()))
