"""Shifting log-odds to a wordnet's own share of errors."""

import numpy as np
from scipy.special import expit, logit

from synclean.numeric.arrays import Floats

_USUAL_SHARE = 0.15  # for a few pairs of unknown origin; the fitted share is that of unrevised translations
_USUAL_PAIRS = 100  # how many pairs that counts for
_FITTED_WEIGHT = 0.25  # beside the batch's 1, since a mere change of language also moves the scores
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
    as_fitted = _FITTED_WEIGHT * len(log_odds)
    share = _USUAL_SHARE
    for _ in range(50 if len(log_odds) else 0):
        expected = expit(log_odds + logit(share) - logit(fitted)).sum()
        share = (expected + as_fitted * fitted + _USUAL_PAIRS * _USUAL_SHARE) / (
            len(log_odds) + as_fitted + _USUAL_PAIRS
        )
    return float(share)
