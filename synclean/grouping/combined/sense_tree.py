"""The default method's tree: lines into a few tight seeds, and seeds into senses.

Seeds are cheap to get right, but there are too many of them. Two seeds are one sense if their lines are about as
similar to each other's as to their own. That ratio is near 1 for one sense, whatever the word, language or view,
so a single cut serves them all.
"""

from itertools import count
from math import tanh
from typing import NamedTuple

import numpy as np
from scipy.spatial.distance import squareform

from synclean.numeric.arrays import Floats, Ints
from synclean.numeric.clustering import build_tree, join_groups, sums_by_group
from synclean.numeric.dendrogram import Merge, cut_into

MOST_LEAVES = 1_000
CUT_HEIGHT = 0.5

_SEEDS = 10
_REFINEMENTS = 2
_LINES_TO_TRAIN_ON = 150
_TRAINING_ROUNDS = 6
_RIDGE = 3
_PRIOR_PAIRS = 2  # a seed's own similarity starts from this many pairs at the word's mean


class Calibration(NamedTuple):
    """When two groups are one sense, for one kind of evidence."""

    threshold: float  # the closeness at which they merge
    doubt: float  # added closeness for groups of few lines, whose differences may be chance
    minority: float  # added closeness for a group with a small share of the word's lines
    self_training: bool = False  # pays with word vectors, and harms where lines share few features


def sense_tree(similarities: Floats, calibration: Calibration) -> tuple[list[Merge], Ints]:
    """The merges, to be cut at `CUT_HEIGHT`, and each leaf's seed. Similarities have 1 on the diagonal."""
    distances = centred_distances(similarities)
    seeds = find_seeds(similarities, distances, calibration.self_training)
    upper = merge_seeds(similarities, seeds, calibration)
    distances[seeds[:, None] != seeds] = 4  # beyond any cosine distance, so each seed is finished first
    lower = build_tree(squareform(distances, checks=False), "average")[: len(seeds) - len(upper) - 1]
    scale = min([CUT_HEIGHT, *(merge.height for merge in upper)]) / 2
    return join_groups([merge._replace(height=merge.height * scale) for merge in lower], seeds, upper), seeds


def find_seeds(similarities: Floats, distances: Floats, self_training: bool) -> Ints:
    """Average link, after which each line moves to the seed whose centre is nearest."""
    if len(similarities) <= _SEEDS:
        return np.arange(len(similarities))
    seeds = np.array(cut_into(build_tree(squareform(distances, checks=False), "average"), _SEEDS))
    for _ in range(_REFINEMENTS):
        member = np.arange(seeds.max() + 1)[:, None] == seeds
        sums = sums_by_group(similarities, seeds)
        # A line is left out of its own seed's centre, or it would never move.
        squared_lengths = (member * sums).sum(axis=1, keepdims=True) - member * (2 * sums - 1)
        nearest = ((sums - member) / np.sqrt(np.maximum(squared_lengths, 1e-4))).argmax(axis=0)
        seeds = np.unique(nearest, return_inverse=True)[1]
    return _self_trained(similarities, seeds) if self_training and len(seeds) > _LINES_TO_TRAIN_ON else seeds


def _self_trained(similarities: Floats, seeds: Ints) -> Ints:
    """Each line moves to the seed that a ridge regression on all other lines predicts, which weighs the features."""
    inverse = np.linalg.inv(similarities + _RIDGE * np.eye(len(seeds)))
    for _ in range(_TRAINING_ROUNDS):
        member = np.arange(seeds.max() + 1) == seeds[:, None]
        left_out = member - inverse @ member / inverse.diagonal()[:, None]
        seeds = np.unique(left_out.argmax(axis=1), return_inverse=True)[1]
    return seeds


def merge_seeds(similarities: Floats, seeds: Ints, calibration: Calibration) -> list[Merge]:
    """A tree over the seeds, closest pair first."""
    sizes = np.bincount(seeds).astype(float)
    sums = sums_by_group(sums_by_group(similarities, seeds).T, seeds) - np.diag(sizes)
    nodes, new_nodes = list(range(len(sizes))), count(len(sizes))
    merges: list[Merge] = []
    height = 0.0
    while len(nodes) > 1:
        close = _closeness(sums, sizes, calibration)
        one, other = sorted(divmod(int(close.argmax()), len(nodes)))
        height = max(height, height_of(close[one, other], calibration.threshold))
        merges.append(Merge(nodes[one], nodes[other], round(height, 6), int(sizes[one] + sizes[other])))
        nodes[one] = next(new_nodes)
        del nodes[other]
        into = np.delete(np.eye(len(sizes)), other, axis=0)
        into[one, other] = 1
        sums, sizes = into @ sums @ into.T, into @ sizes
    return merges


def height_of(closeness: float, threshold: float) -> float:
    """From 0 to 1, and `CUT_HEIGHT` at the threshold."""
    return CUT_HEIGHT * (1 + tanh(2 * (threshold - closeness)))


def _closeness(sums: Floats, sizes: Floats, calibration: Calibration) -> Floats:
    lines = sizes.sum()
    mean = max(sums.sum() / (lines * (lines - 1)), 1e-3)
    own = np.maximum((sums.diagonal() + _PRIOR_PAIRS * mean) / (sizes * (sizes - 1) + _PRIOR_PAIRS), 1e-3)
    scale = sizes * np.sqrt(own)
    smallness = 1 / sizes + 1 / sizes[:, None]
    close = sums / scale / scale[:, None]
    close += calibration.doubt * np.sqrt(smallness) + calibration.minority * np.log(smallness * lines / 4)
    np.fill_diagonal(close, -np.inf)
    return close


def centred_distances(similarities: Floats) -> Floats:
    """Cosine distances once what all the lines share is taken away."""
    means = similarities.mean(axis=0)
    centred = similarities - means - (means - means.mean())[:, None]
    scale = 1 / np.sqrt(np.maximum(centred.diagonal(), 1e-6))
    centred *= scale
    centred *= scale[:, None]
    return np.clip(1 - centred, 0, 2)
