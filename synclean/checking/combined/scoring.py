"""From features to each pair's chance of being wrong."""

from typing import NamedTuple

import numpy as np
from scipy.special import expit, logit

from synclean.checking.combined.measuring import Measured
from synclean.checking.combined.model.network import Network
from synclean.checking.combined.reasons.signs import Signs, signs_of
from synclean.checking.settings import DEFAULT_THRESHOLD
from synclean.numeric.arrays import Bools, Floats

MALFORMED = 0.999

_SQUEEZED = 0.05  # The scores of pairs that nothing accuses end in so wide a band below the default threshold.


class Scored(NamedTuple):
    """Some pairs' scores, with what their reasons are chosen by."""

    scores: Floats  # NaN where there is no evidence.
    signs: Signs
    contributions: dict[str, Floats]


def score(measured: Measured, network: Network, shift: float) -> Scored:
    """`shift` is added to the log-odds, for a wordnet whose share of errors is known."""
    log_odds, contributions = network.explained(network.inputs(measured.features))
    signs = signs_of(measured)
    scores = scores_from(log_odds, signs.is_known, signs.is_accused, shift)
    return Scored(np.where(signs.against["malformed"], MALFORMED, scores), signs, contributions)


def scores_from(log_odds: Floats, is_known: Bools, is_accused: Bools, shift: float = 0) -> Floats:
    """A pair without a sign against its word keeps its rank among its like, but stays below the default threshold."""
    chances = expit(log_odds)
    knee = DEFAULT_THRESHOLD - _SQUEEZED
    squeezed = np.minimum(chances, knee + 0.99 * _SQUEEZED * (chances - knee) / (1 - knee))
    # The shift comes last, so that a stated share of errors does not change the order.
    shifted = expit(logit(np.where(is_accused, chances, squeezed)) + shift)
    return np.where(is_known, shifted, np.nan).round(4)
