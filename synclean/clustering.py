"""Building a tree of merges from distances. `synclean.dendrogram` cuts it."""

from scipy.cluster.hierarchy import linkage

from synclean.arrays import Floats
from synclean.dendrogram import Merge


def build_tree(distances: Floats, link: str) -> list[Merge]:
    """Cluster by scipy's `link` method, given condensed distances. One item has no distances and no merges."""
    if not len(distances):
        return []
    rows = linkage(distances, link).tolist()
    return [Merge(int(left), int(right), height, int(size)) for left, right, height, size in rows]
