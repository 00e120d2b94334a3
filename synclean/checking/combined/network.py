"""A small neural network from named figures to the log-odds that a pair is wrong."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from synclean.numeric.arrays import Floats

_LARGEST_DEVIATION = 5  # standard deviations; beyond it the fit has seen nothing


@dataclass(frozen=True, eq=False)
class Network:
    """A linear part plus one layer of rectified units. Training drops inputs, so any figure may be missing."""

    names: Sequence[str]
    mean: Floats
    deviation: Floats
    linear: Floats
    hidden: Floats  # by figure and unit
    hidden_bias: Floats
    output: Floats
    bias: float = 0.0
    error_rate: float = 0.3  # in the wordnets that it was fitted on

    def inputs(self, figures: Mapping[str, Any]) -> Floats:
        """A row for each pair, in standard deviations from the mean. No evidence is the mean."""
        size = len(next(iter(figures.values())))
        missing = np.full(size, np.nan)
        return self.standardised(np.array([figures.get(name, missing) for name in self.names], np.float32).T)

    def standardised(self, matrix: Floats) -> Floats:
        scores = matrix - self.mean
        scores /= self.deviation
        np.clip(scores, -_LARGEST_DEVIATION, _LARGEST_DEVIATION, out=scores)
        np.copyto(scores, 0, where=np.isnan(scores))
        return scores

    def log_odds(self, inputs: Floats) -> Floats:
        return np.maximum(inputs @ self.hidden + self.hidden_bias, 0) @ self.output + inputs @ self.linear + self.bias

    def contributions(self, inputs: Floats) -> Floats:
        """What each figure adds to each pair's log-odds: its deviation from the mean times the slope there."""
        active = inputs @ self.hidden + self.hidden_bias > 0
        return ((active * self.output) @ self.hidden.T + self.linear) * inputs
