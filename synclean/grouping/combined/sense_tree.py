"""The default method's tree: lines into a few tight seeds, and seeds into senses.

Seeds are cheap to get right, but there are too many of them. The closest two merge first: those whose lines are most
nearly as similar to each other's as to their own. The cut then says which of these merges joined two senses.
"""

from typing import NamedTuple

import numpy as np
from scipy.spatial.distance import squareform

from synclean.grouping.combined.cut import CUT_HEIGHT, CutWeights, Fork, fork_features, heights
from synclean.numeric.arrays import Floats, Ints
from synclean.numeric.clustering import build_tree, join_groups, sums_by_group
from synclean.numeric.dendrogram import Merge, cut_into

MOST_LEAVES = 1_000
MOST_SEEDS = 10

_REFINEMENTS = 2
_LINES_TO_TRAIN_ON = 150
_SENSES_TO_TRAIN_FROM = 4  # a dictionary with fewer has likely left some out
_TRAINING_ROUNDS = 6
_RIDGE = 3
_BALANCE = 0.25  # without it, the largest seed would swallow the others
_PRIOR_PAIRS = 2  # a seed's own similarity starts from this many pairs at the word's mean


class TreeSettings(NamedTuple):
    """How the tree is built, for one kind of evidence."""

    doubt: float  # added closeness for groups of few lines, whose differences may be chance
    minority: float  # added closeness for a group with a small share of the word's lines
    self_training: bool = False  # pays with word vectors, and harms where lines share few features


class SeedTree(NamedTuple):
    """A tree over the seeds, which has no heights yet."""

    seeds: Ints  # for each leaf
    merges: list[Merge]
    forks: list[Fork]  # for each merge


def seed_tree(similarities: Floats, settings: TreeSettings, sense_fits: Floats | None = None) -> SeedTree:
    """Similarities have 1 on the diagonal. `sense_fits` says how well each leaf fits each sense of the dictionary."""
    if not settings.self_training or len(similarities) <= _LINES_TO_TRAIN_ON:
        seeds = _seeds_by_linkage(similarities)
    elif sense_fits is not None and sense_fits.shape[1] >= _SENSES_TO_TRAIN_FROM and sense_fits.any():
        seeds = _self_trained(similarities, _seeds_by_sense(sense_fits))
    else:
        seeds = _self_trained(similarities, _seeds_by_linkage(similarities))
    return _merged(similarities, seeds, settings)


def whole_tree(similarities: Floats, tree: SeedTree, weights: CutWeights, chances: Floats | None) -> list[Merge]:
    """The merges of all leaves, to be cut at `CUT_HEIGHT`. Those within a seed lie well below it."""
    fitted = heights(fork_features(tree.forks, chances), weights).clip(min=1e-4).tolist()
    upper = [merge._replace(height=height) for merge, height in zip(tree.merges, fitted, strict=True)]
    distances = centred_distances(similarities)
    distances[tree.seeds[:, None] != tree.seeds] = 4  # beyond any cosine distance, so each seed is finished first
    lower = build_tree(squareform(distances, checks=False), "average")[: len(tree.seeds) - len(upper) - 1]
    scale = min([CUT_HEIGHT, *fitted]) / 2
    return join_groups([merge._replace(height=merge.height * scale) for merge in lower], tree.seeds, upper)


def _seeds_by_linkage(similarities: Floats) -> Ints:
    """Average link, after which each line moves to the seed whose centre is nearest."""
    if len(similarities) <= MOST_SEEDS:
        return np.arange(len(similarities))
    distances = squareform(centred_distances(similarities), checks=False)
    seeds = np.array(cut_into(build_tree(distances, "average"), MOST_SEEDS))
    for _ in range(_REFINEMENTS):
        member = np.arange(seeds.max() + 1)[:, None] == seeds
        sums = sums_by_group(similarities, seeds)
        # A line is left out of its own seed's centre, or it would never move.
        squared_lengths = (member * sums).sum(axis=1, keepdims=True) - member * (2 * sums - 1)
        nearest = ((sums - member) / np.sqrt(np.maximum(squared_lengths, 1e-4))).argmax(axis=0)
        seeds = np.unique(nearest, return_inverse=True)[1]
    return seeds


def _seeds_by_sense(fits: Floats) -> Ints:
    """Each line goes to the sense that it fits most above the average, among the senses that win most lines."""
    fits = fits - fits.mean(axis=0)
    winners = np.argsort(-np.bincount(fits.argmax(axis=1)), kind="stable")[:MOST_SEEDS]
    return np.unique(fits[:, winners].argmax(axis=1), return_inverse=True)[1]


def _self_trained(similarities: Floats, seeds: Ints) -> Ints:
    """Each line moves to the seed that a ridge regression on all other lines predicts, which weighs the features."""
    inverse = np.linalg.inv(similarities + _RIDGE * np.eye(len(seeds)))
    for _ in range(_TRAINING_ROUNDS):
        member = np.arange(seeds.max() + 1) == seeds[:, None]
        left_out = member - inverse @ member / inverse.diagonal()[:, None]
        seeds = np.unique((left_out / member.mean(axis=0) ** _BALANCE).argmax(axis=1), return_inverse=True)[1]
    return seeds


def _merged(similarities: Floats, seeds: Ints, settings: TreeSettings) -> SeedTree:
    sizes = np.bincount(seeds).astype(float)
    sums = sums_by_group(sums_by_group(similarities, seeds).T, seeds) - np.diag(sizes)
    nodes, members = list(range(len(sizes))), [seeds == seed for seed in range(len(sizes))]
    tree = SeedTree(seeds, [], [])
    for new_node in range(len(sizes), 2 * len(sizes) - 1):
        closeness = _closeness(sums, sizes, settings)
        one, other = sorted(divmod(int(closeness.argmax()), len(nodes)))
        mean = sums[one, other] / sizes[one] / sizes[other]
        tree.merges.append(Merge(nodes[one], nodes[other], 0, int(sizes[one] + sizes[other])))
        tree.forks.append(Fork(members[one], members[other], closeness[one, other], mean))
        nodes[one], members[one] = new_node, members[one] | members[other]
        del nodes[other], members[other]
        into = np.delete(np.eye(len(sizes)), other, axis=0)
        into[one, other] = 1
        sums, sizes = into @ sums @ into.T, into @ sizes
    return tree


def _closeness(sums: Floats, sizes: Floats, settings: TreeSettings) -> Floats:
    lines = sizes.sum()
    mean = max(sums.sum() / (lines * (lines - 1)), 1e-3)
    own = np.maximum((sums.diagonal() + _PRIOR_PAIRS * mean) / (sizes * (sizes - 1) + _PRIOR_PAIRS), 1e-3)
    scale = sizes * np.sqrt(own)
    smallness = 1 / sizes + 1 / sizes[:, None]
    closeness = sums / scale / scale[:, None]
    closeness += settings.doubt * np.sqrt(smallness) + settings.minority * np.log(smallness * lines / 4)
    np.fill_diagonal(closeness, -np.inf)
    return closeness


def centred_distances(similarities: Floats) -> Floats:
    """Cosine distances once what all the lines share is taken away."""
    means = similarities.mean(axis=0)
    centred = similarities - means - (means - means.mean())[:, None]
    scale = 1 / np.sqrt(np.maximum(centred.diagonal(), 1e-6))
    centred *= scale
    centred *= scale[:, None]
    return np.clip(1 - centred, 0, 2)
