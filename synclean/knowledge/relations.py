"""Which synsets are near each other. A value of 1 is a direct relation, and a lower one a looser tie."""

import re
from collections.abc import Sequence
from typing import Any

import numpy as np
from scipy import sparse

from synclean.numeric.arrays import Floats
from synclean.numeric.sparse import Table, binary, scaled, strongest
from synclean.wordnet.model import canonical_id

MOST_NEIGHBOURS = 32

_HUB = 30  # relations; the many hyponyms of "person" have little in common
_TWO_STEPS = 0.3
_NUMBERED_NEIGHBOURS = 8  # on each side
_OFFSET = re.compile(r"(\d{8})-([nvar])$")
_FEWEST_OFFSETS = 1_000
_SHORTEST_RECORD = 40  # bytes; ids that are closer are serial numbers
_WIDEST_GAP = 5_000  # between offsets: some twenty synsets


def undirected(relations: Any) -> sparse.csr_array:
    return without_loops(binary(relations + relations.T))


def neighbourhood(graph: sparse.csr_array) -> Table:
    """Each synset's direct relations, then theirs."""
    ordinary = graph.sum(axis=1) <= _HUB
    two_steps = without_loops(binary(scaled(graph, columns=ordinary) @ graph))
    return strongest(graph.maximum(two_steps * _TWO_STEPS), MOST_NEIGHBOURS)


def positions_in_numbering(ids: Sequence[str]) -> Floats:
    """WordNet's offsets put related synsets close, each part of speech apart. NaN where the ids are no such offsets."""
    numbered = (_OFFSET.search(canonical_id(synset_id)) for synset_id in ids)
    positions = np.array(["nvar".index(each[2]) * 1e9 + int(each[1]) if each else np.nan for each in numbered])
    gaps = np.diff(np.sort(positions[~np.isnan(positions)]))
    are_offsets = len(gaps) >= _FEWEST_OFFSETS and np.median(gaps) >= _SHORTEST_RECORD
    return positions if are_offsets else positions * np.nan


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
