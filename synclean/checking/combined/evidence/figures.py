"""What a kind of evidence returns."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from synclean.checking.combined.pairs import Shared

Figures = dict[str, NDArray[Any]]


def association(shared: Shared) -> Figures:
    """How closely the literal goes with the concept's terms in the rest of the wordnet."""
    cells, together, with_term, with_literal = shared
    dice = shared.dice
    return {
        "dice": cells.max(dice),
        "mean_dice": cells.mean(dice),
        "cover": cells.mean(np.minimum(together, 1)),
        "given_term": cells.max(together / (with_term + 1)),
        "given_literal": cells.max(together / (with_literal + 1)),
    }
