"""Shifting log-odds to a wordnet's own share of errors."""

import numpy as np
from scipy.special import expit, logit

from synclean.arrays import Floats

_PRIOR_PAIRS = 300  # how many pairs the fitted share counts for, at least
_PRIOR_SHARE = 0.25  # and as a share of the batch, since a mere change of language also moves the scores
_STATED_PRIOR_PAIRS = 30
_WIDEST_SHIFT = 30.0


def shift_to(log_odds: Floats, share: float, weights: Floats | None = None) -> float:
    """What to add to these log-odds for their chances to average `share`."""
    low, high = -_WIDEST_SHIFT, _WIDEST_SHIFT
    for _ in range(40):
        middle = (low + high) / 2
        low, high = (middle, high) if np.average(expit(log_odds + middle), weights=weights) < share else (low, middle)
    return middle


def stated_shift(log_odds: Floats, fitted: float, stated: float) -> float:
    """For a few pairs this is Bayes's rule; for many, their mean score becomes the stated share."""
    if not len(log_odds):
        return float(logit(stated) - logit(fitted))
    weights = np.append(np.ones(len(log_odds)), _STATED_PRIOR_PAIRS)
    return shift_to(np.append(log_odds, logit(fitted)), stated, weights)


def estimated_share(log_odds: Floats, fitted: float) -> float:
    """By expectation-maximisation (Saerens, Latinne and Decaestecker, 2002), drawn towards the fitted share."""
    prior = _PRIOR_PAIRS + _PRIOR_SHARE * len(log_odds)
    share = fitted
    for _ in range(50 if len(log_odds) else 0):
        expected = expit(log_odds + logit(share) - logit(fitted)).sum()
        share = (expected + prior * fitted) / (len(log_odds) + prior)
    return float(share)
