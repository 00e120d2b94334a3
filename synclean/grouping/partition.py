"""From similarities to groups: cluster a sample, cut its tree, and give every other line its nearest leaf."""

from dataclasses import dataclass

import numpy as np
from scipy.special import expit

from synclean.grouping.similarity import Similarity
from synclean.numeric.arrays import Floats, Ints
from synclean.numeric.clustering import sums_by_group
from synclean.numeric.dendrogram import Dendrogram, Merge, cut_height, cut_into, groups_at_height
from synclean.running.progress import Progress

_CELLS_AT_ONCE = 2**22


@dataclass(frozen=True)
class Tree:
    """A tree over some of a word's distinct lines."""

    sample: Ints  # each leaf's line
    similarities: Floats  # among the leaves
    merges: list[Merge]
    seeds: Ints | None = None  # groups of leaves; a further line goes first to the nearest seed


@dataclass(frozen=True)
class Partition:
    """A word's lines in their groups. The arrays have an item for each distinct line."""

    dendrogram: Dendrogram
    leaves: Ints
    groups: Ints  # from 0, by falling size
    own: Floats  # mean similarity to the other leaves of the line's group
    rival: Floats  # the same for the nearest other group; -inf if there is none

    def confidences(self) -> Floats:
        """From 0 to 1, and 0.5 for a line that is as like the nearest other group as its own."""
        if not np.isfinite(self.rival).all():
            return np.ones(len(self.own))
        margins = self.own - self.rival
        return expit(2 * margins / max(np.abs(margins).mean(), 1e-9)).astype(float).round(2)


def draw_sample(count: int, most: int, seed: int) -> Ints:
    if count <= most:
        return np.arange(count)
    return np.sort(np.random.default_rng(seed).choice(count, most, replace=False))


def cut_tree(
    tree: Tree, similarity: Similarity, repeats: Ints, groups: int | None, height: float, progress: Progress
) -> Partition:
    """Cut into `groups` groups, or else at `height`. `repeats` says how often each distinct line occurs."""
    count = min(groups, len(tree.sample)) if groups else groups_at_height(tree.merges, height)
    group_of_leaf = np.array(cut_into(tree.merges, count))
    leaves = np.full(len(repeats), -1)
    leaves[tree.sample] = np.arange(len(tree.sample))
    own, rival = np.zeros((2, len(repeats)))
    np.fill_diagonal(tree.similarities, 0)
    own[tree.sample], rival[tree.sample] = _affinities(tree.similarities, group_of_leaf, group_of_leaf, in_sample=True)

    others, step = np.flatnonzero(leaves < 0), _CELLS_AT_ONCE // len(tree.sample)
    for start in range(0, len(others), step):
        progress("Assigning", start, len(others))
        lines = others[start : start + step]
        values = similarity(tree.sample, lines)
        leaves[lines] = _nearest_leaves(values, tree)
        own[lines], rival[lines] = _affinities(values, group_of_leaf, group_of_leaf[leaves[lines]], in_sample=False)

    by_size = np.argsort(-np.bincount(group_of_leaf[leaves], repeats), kind="stable")
    dendrogram = Dendrogram(tree.merges, cut_height(tree.merges, count) if groups else height)
    return Partition(dendrogram, leaves, np.argsort(by_size)[group_of_leaf[leaves]], own, rival)


def _nearest_leaves(values: Floats, tree: Tree) -> Ints:
    if tree.seeds is None:
        return values.argmax(axis=0)
    squared_lengths = sums_by_group(sums_by_group(tree.similarities, tree.seeds).T, tree.seeds).diagonal()
    centres = sums_by_group(values, tree.seeds) / np.sqrt(np.abs(squared_lengths + np.bincount(tree.seeds)))[:, None]
    return np.where(tree.seeds[:, None] == centres.argmax(axis=0), values, -np.inf).argmax(axis=0)


def _affinities(values: Floats, group_of_leaf: Ints, groups: Ints, in_sample: bool) -> tuple[Floats, Floats]:
    """`values` has a row for each leaf and a column for each line."""
    sums, sizes, lines = sums_by_group(values, group_of_leaf), np.bincount(group_of_leaf), np.arange(len(groups))
    own = sums[groups, lines] / np.maximum(sizes[groups] - in_sample, 1)
    sums /= sizes[:, None]
    sums[groups, lines] = -np.inf
    return own, sums.max(axis=0)
