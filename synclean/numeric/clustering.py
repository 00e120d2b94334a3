"""Building a tree of merges from distances. `synclean.numeric.dendrogram` cuts it."""

from collections.abc import Sequence

import numpy as np
from scipy import sparse
from scipy.cluster.hierarchy import linkage
from scipy.spatial.distance import squareform

from synclean.numeric.arrays import Floats, Ints
from synclean.numeric.dendrogram import Merge, cut_into


def build_tree(distances: Floats, link: str) -> list[Merge]:
    """Cluster by scipy's `link` method, given condensed distances. One item has no distances and no merges."""
    if not len(distances):
        return []
    rows = linkage(distances, link).tolist()
    return [Merge(int(left), int(right), height, int(size)) for left, right, height, size in rows]


def sums_by_group(values: Floats, groups: Ints) -> Floats:
    """The sum of the rows of each group."""
    members = np.ones(len(groups), values.dtype), (groups, np.arange(len(groups)))
    return sparse.csr_array(members) @ values


def join_groups(lower: Sequence[Merge], groups: Ints, upper: Sequence[Merge]) -> list[Merge]:
    """One tree from the merges that make these groups of leaves, and a tree whose leaves are the groups."""
    leaves = len(groups)
    group_of = groups.tolist()
    for merge in lower:
        group_of.append(group_of[merge.left])
    top_of = {group: node for node, group in enumerate(group_of)}
    nodes = [top_of[group] for group in range(len(top_of))]
    sizes = [1] * leaves + [merge.size for merge in lower]
    merges = list(lower)
    for merge in upper:
        left, right = nodes[merge.left], nodes[merge.right]
        nodes.append(len(sizes))
        sizes.append(sizes[left] + sizes[right])
        merges.append(Merge(left, right, merge.height, sizes[-1]))
    return merges


def order_tied_top(merges: list[Merge], similarities: Floats) -> list[Merge]:
    """Make the merges that share the greatest height in order of mean similarity. Their height stays."""
    tied = sum(merge.height == merges[-1].height for merge in merges)
    if tied < 2:
        return merges
    groups = np.array(cut_into(merges, tied + 1))
    sums, sizes = sums_by_group(sums_by_group(similarities, groups).T, groups), np.bincount(groups)
    # Average link on leaves that all stand for their group weighs the groups by size, which scipy cannot be told.
    means = sums / sizes / sizes[:, None]
    distances = 1 + means.max() - means
    np.fill_diagonal(distances, 0)
    by_mean = build_tree(squareform(distances[groups][:, groups], checks=False), "average")
    node_of = groups.tolist()
    upper: list[Merge] = []
    for merge in by_mean:
        if merge.height:
            upper.append(Merge(node_of[merge.left], node_of[merge.right], merges[-1].height, merge.size))
        node_of.append(tied + len(upper) if merge.height else node_of[merge.left])
    return join_groups(merges[:-tied], groups, upper)
