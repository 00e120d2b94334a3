"""From the distances between a synset's leaves to clusters, a core and scores. Small enough for plain lists."""

from collections.abc import Sequence
from itertools import combinations
from math import fsum, isqrt
from typing import NamedTuple

import numpy as np

from synclean.checking.cluster.context_vectors import GREATEST_DISTANCE
from synclean.numeric.clustering import build_tree
from synclean.numeric.dendrogram import Dendrogram, cut_height, cut_into, groups_at_largest_gap

_EQUAL_HEIGHTS = 1e-9

Matrix = list[list[float]]


class Outliers(NamedTuple):
    dendrogram: Dendrogram
    clusters: list[list[int]]  # first the core: the largest, and of equally large ones the tightest
    scores: list[float]  # of each leaf; none where all heights are equal


def find_outliers(distances: Sequence[float], link: str, groups: int | None) -> Outliers:
    matrix = _square(distances)
    merges = build_tree(np.array(distances), link)
    is_flat = merges[-1].height - merges[0].height < _EQUAL_HEIGHTS
    groups = 1 if is_flat else min(groups or groups_at_largest_gap(merges), len(matrix))
    clusters: list[list[int]] = [[] for _ in range(groups)]
    for leaf, group in enumerate(cut_into(merges, groups)):
        clusters[group].append(leaf)
    clusters.sort(key=lambda members: (-len(members), _spread(matrix, members), fsum(matrix[members[0]])))
    scores = [] if is_flat else _scores(matrix, clusters[0])
    return Outliers(Dendrogram(merges, cut_height(merges, groups)), clusters, scores)


def _square(condensed: Sequence[float]) -> Matrix:
    size = isqrt(2 * len(condensed)) + 1
    matrix = [[0.0] * size for _ in range(size)]
    for (one, other), distance in zip(combinations(range(size), 2), condensed, strict=True):
        matrix[one][other] = matrix[other][one] = distance
    return matrix


def _spread(matrix: Matrix, members: list[int]) -> float:
    within = [matrix[one][other] for one, other in combinations(members, 2)]
    return fsum(within) / max(1, len(within))


def _scores(matrix: Matrix, core: list[int]) -> list[float]:
    """The core scores below one half and the suspects above, both by their mean distance from the core."""
    spread = _spread(matrix, core)
    scores = []
    for leaf, row in enumerate(matrix):
        total = fsum(map(row.__getitem__, core))
        if leaf in core:
            score = 0.49 * total / max(1, len(core) - 1) / GREATEST_DISTANCE
        else:
            # Small draws make all distances large, so what counts is how far one exceeds the core's own spread.
            score = 0.5 + 0.5 * max(0.0, total / len(core) - spread) / max(GREATEST_DISTANCE - spread, _EQUAL_HEIGHTS)
        scores.append(round(min(score, 1.0), 4))
    return scores
