"""Adapting the network to an editor's decisions, which are few and come mostly from the top of the queue."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit, log_expit

from synclean.checking.combined.model.network import Network
from synclean.checking.evaluation import auc
from synclean.numeric.arrays import Bools, Floats

_FOLDS = 10
_WEIGHT_SPREAD = 0.04  # How far each input's weight is expected to be from the right one, in log-odds.
_BIAS_SPREAD = 0.3
_ANCHOR = 15.0  # The cost of moving the whole wordnet's log-odds, of which the decided pairs are a skewed sample.
_SIGNIFICANCE = 1.65  # standard errors


class Decided(NamedTuple):
    """A row for each decided pair."""

    inputs: Floats
    wrong: Bools
    synsets: Sequence[int]
    words: Sequence[int]


class Gain(NamedTuple):
    """What learning gained on the decisions, each scored by weights that saw neither its synset nor its literal."""

    decisions: int
    auc_before: float | None
    auc_after: float | None
    loss_before: float  # The mean log loss, which also counts how well the scores are calibrated.
    loss_after: float
    is_real: bool


def adapted(network: Network, decided: Decided, wordnet_inputs: Floats) -> tuple[Network, Gain]:
    """Correct the linear part, drawn towards no correction. Without a real gain the network stays as it is.

    `wordnet_inputs` are the network's inputs for a sample of the whole wordnet.
    """
    before, centre = network.log_odds(decided.inputs), wordnet_inputs.mean(axis=0, dtype=np.float64)
    design = np.column_stack([decided.inputs - centre, np.ones(len(before))])
    penalty = np.diag([_WEIGHT_SPREAD**-2] * len(centre) + [_BIAS_SPREAD**-2])
    penalty[:-1, :-1] += _ANCHOR * np.cov(wordnet_inputs.T, bias=True)
    after = before.copy()
    for train, test in folds(decided.synsets, decided.words, _FOLDS):
        after[test] += design[test] @ _correction(design[train], before[train], decided.wrong[train], penalty)
    gain = _gain(before, after, decided.wrong)
    if not gain.is_real:
        return network, gain
    correction = _correction(design, before, decided.wrong, penalty)
    bias = network.bias + correction[-1] - centre @ correction[:-1]
    return replace(network, linear=network.linear + correction[:-1], bias=float(bias)), gain


def folds(synsets: Sequence[object], words: Sequence[object], count: int) -> Iterator[tuple[Bools, Bools]]:
    """Which rows to train on and which to test. No synset and no word is on both sides."""
    distinct, numbers = np.unique(np.array(synsets), return_inverse=True)
    fold_of = (np.random.default_rng(0).permutation(len(distinct)) % count)[numbers]
    word_numbers = np.unique(np.array(words), return_inverse=True)[1]
    for fold in range(min(count, len(distinct))):
        test = fold_of == fold
        yield ~test & ~np.isin(word_numbers, word_numbers[test]), test


def _correction(design: Floats, log_odds: Floats, wrong: Bools, penalty: Floats) -> Floats:
    """Penalised logistic regression on top of the given log-odds."""

    def loss(correction: Floats) -> tuple[float, Floats]:
        corrected, pull = log_odds + design @ correction, penalty @ correction
        return _losses(corrected, wrong).sum() + correction @ pull / 2, design.T @ (expit(corrected) - wrong) + pull

    return minimize(loss, np.zeros(design.shape[1]), jac=True, method="L-BFGS-B").x


def _losses(log_odds: Floats, wrong: Bools) -> Floats:
    return -log_expit(np.where(wrong, log_odds, -log_odds))


def _gain(before: Floats, after: Floats, wrong: Bools) -> Gain:
    old, new = _losses(before, wrong), _losses(after, wrong)
    old_auc, new_auc = (auc(list(zip(each.tolist(), wrong.tolist(), strict=True))) for each in (before, after))
    is_significant = (old - new).mean() > _SIGNIFICANCE * (old - new).std() / np.sqrt(len(wrong))
    # The top of a queue is nearly all wrong, so merely raising every score lowers the loss there.
    ranks_no_worse = old_auc is not None and new_auc is not None and new_auc >= old_auc
    is_real = bool(is_significant and ranks_no_worse)
    return Gain(len(wrong), old_auc, new_auc, float(old.mean()), float(new.mean()), is_real)
