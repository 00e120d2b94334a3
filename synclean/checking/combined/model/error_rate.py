"""Shifting log-odds to a share of errors that the user states."""

import numpy as np
from scipy.special import expit, logit

from synclean.numeric.arrays import Floats

_USUAL_SHARE = 0.2  # This is about the mean score of pairs of unknown origin.
_USUAL_PAIRS = 30  # It counts for so many pairs.
_WIDEST_SHIFT = 60.0


def stated_shift(log_odds: Floats, stated: float) -> float:
    """What to add to a wordnet's log-odds. For few pairs this is Bayes's rule; many get `stated` as their mean."""
    from scipy.optimize import brentq  # It is slow to import, and seldom needed.

    weights = np.append(np.ones(len(log_odds)), _USUAL_PAIRS)
    log_odds = np.append(log_odds, logit(_USUAL_SHARE))

    def excess(shift: float) -> float:
        return float(np.average(expit(log_odds + shift), weights=weights)) - stated

    return float(brentq(excess, -_WIDEST_SHIFT, _WIDEST_SHIFT))
