"""The fitted cut: for each fork near the top of the tree, how likely its two branches are different senses.

That gives the fork's height in the dendrogram, so the cut at 0.5 is the same for every word and all evidence.
`training/group/cut.py` fits the weights.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.special import expit

from synclean.numeric.arrays import Bools, Floats

CUT_HEIGHT = 0.5

_SPREAD = 4  # The log-odds are divided by this, or nearly all heights would crowd at 0 and 1.


class Fork(NamedTuple):
    """Two branches that the tree joins."""

    one: Bools  # for each leaf, whether it is in the branch
    other: Bools
    closeness: float  # their lines' similarity to each other's, over that to their own, and more if they are few
    similarity: float  # the mean of their lines to each other's


class CutWeights(NamedTuple):
    """The log-odds that a fork parts two senses. Each weight but the bias is for the feature of its name."""

    bias: float
    closeness: float
    similarity: float
    doubt: float  # high if a branch has few lines, whose differences may be chance
    minority: float  # high if a branch has a small share of the word's lines
    lines: float  # the log of the word's number of lines
    share: float  # of the word's lines that are in the two branches
    disagreement: float  # from 0 to 1: how differently the two branches fit the word's senses
    ambiguity: float  # the chance that two of the word's lines fit different senses


def fork_features(forks: Sequence[Fork], chances: Floats | None) -> Floats:
    """A row for each fork, in the order of `CutWeights`. `chances` has each leaf's chance of each known sense."""
    features = np.zeros((len(forks), len(CutWeights._fields)))
    for row, (one, other, closeness, similarity) in zip(features, forks, strict=True):
        lines, sizes = len(one), np.array([one.sum(), other.sum()])
        smallness = (1 / sizes).sum()
        by_size = smallness**0.5, np.log(smallness * lines / 4), np.log(lines), sizes.sum() / lines
        row[:-2] = 1, np.clip(closeness, 0, 2), similarity, *by_size
        if chances is not None:
            difference = chances[one].mean(axis=0) - chances[other].mean(axis=0)
            row[-2:] = np.abs(difference).sum() / 2, 1 - np.square(chances.mean(axis=0)).sum()
    return features


def heights(features: Floats, weights: CutWeights) -> Floats:
    """For forks from the lowest to the root. None is higher than those after it."""
    chances = expit(features @ np.array(weights) / _SPREAD)
    return np.minimum.accumulate(chances[::-1])[::-1].round(6)
