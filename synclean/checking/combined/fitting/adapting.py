"""Adapting a network to an editor's decisions, which are few and come mostly from the top of the queue."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np
from scipy.special import expit, log_expit

from synclean.checking.combined.fitting.examples import Examples
from synclean.checking.combined.network import Network
from synclean.checking.evaluation import auc
from synclean.numeric.arrays import Bools, Floats

FEWEST_DECISIONS = 50

_FOLDS = 10
_WEIGHT_SPREAD = 0.03  # how far each figure's weight is expected to be from the right one, in log-odds
_BIAS_SPREAD = 0.3
_ANCHOR = 15.0  # the cost of moving the whole wordnet's log-odds, of which the decided pairs are a skewed sample
_NEWTON_STEPS = 12
_SIGNIFICANCE = 1.65  # standard errors


class Gain(NamedTuple):
    """On the decisions, each scored by weights that saw neither its synset nor its literal."""

    decisions: int
    auc_before: float | None
    auc_after: float | None
    loss_before: float  # the mean log loss, which also counts how well the scores are calibrated
    loss_after: float
    is_real: bool


def adapted(network: Network, decided: Examples, wordnet_inputs: Floats) -> tuple[Network, Gain]:
    """Correct the linear part, drawn towards no correction. Without a real gain the network stays as it is.

    `wordnet_inputs` are the network's inputs for a sample of the whole wordnet.
    """
    inputs = network.standardised(decided.columns(network.names))
    before, centre = network.log_odds(inputs), wordnet_inputs.mean(axis=0)
    design = np.column_stack([inputs - centre, np.ones(len(inputs))])
    penalty = np.diag([_WEIGHT_SPREAD**-2] * len(centre) + [_BIAS_SPREAD**-2])
    penalty[:-1, :-1] += _ANCHOR * np.cov(wordnet_inputs.T)
    after = before.copy()
    for train, test in decided.folds(_FOLDS):
        after[test] += design[test] @ _correction(design[train], before[train], decided.wrong[train], penalty)
    gain = _gain(before, after, decided.wrong)
    if not gain.is_real:
        return network, gain
    correction = _correction(design, before, decided.wrong, penalty)
    bias = network.bias + correction[-1] - centre @ correction[:-1]
    return replace(network, linear=network.linear + correction[:-1], bias=float(bias)), gain


def _correction(design: Floats, log_odds: Floats, wrong: Bools, penalty: Floats) -> Floats:
    """Penalised logistic regression on top of the given log-odds. The curvature's bound keeps each step safe."""
    correction = np.zeros(design.shape[1])
    inverse = np.linalg.inv(design.T @ design / 4 + penalty)
    for _ in range(_NEWTON_STEPS):
        correction -= inverse @ (design.T @ (expit(log_odds + design @ correction) - wrong) + penalty @ correction)
    return correction


def _gain(before: Floats, after: Floats, wrong: Bools) -> Gain:
    old, new = (-log_expit(np.where(wrong, log_odds, -log_odds)) for log_odds in (before, after))
    old_auc, new_auc = (auc(list(zip(each.tolist(), wrong.tolist(), strict=True))) for each in (before, after))
    is_significant = (old - new).mean() > _SIGNIFICANCE * (old - new).std() / np.sqrt(len(wrong))
    # The top of a queue is nearly all wrong, so merely raising every score lowers the loss there.
    ranks_no_worse = old_auc is not None and new_auc is not None and new_auc >= old_auc
    is_real = bool(is_significant and ranks_no_worse)
    return Gain(len(wrong), old_auc, new_auc, float(old.mean()), float(new.mean()), is_real)
