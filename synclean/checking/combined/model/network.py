"""A small neural network from named features to the log-odds that a pair is wrong."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from synclean.checking.combined.features.values import Features, group_of
from synclean.errors import InputError
from synclean.numeric.arrays import Floats, Ints

_LARGEST_DEVIATION = 4  # The fit has seen hardly anything beyond so many standard deviations.


def standardised(matrix: Floats, mean: Floats, deviation: Floats) -> Floats:
    """A network's inputs: each feature in standard deviations from its mean, and then whether each is missing."""
    inputs = np.empty((len(matrix), 2 * len(mean)), np.float32)
    values, missing = inputs[:, : len(mean)], np.isnan(matrix)
    np.clip((matrix - mean) / deviation, -_LARGEST_DEVIATION, _LARGEST_DEVIATION, out=values)
    values[missing] = 0
    inputs[:, len(mean) :] = missing
    return inputs


@dataclass(frozen=True, eq=False)
class Network:
    """A linear part plus one layer of rectified units. It was fitted with inputs hidden, so any may be missing."""

    names: Sequence[str]
    mean: Floats
    deviation: Floats
    linear: Floats  # By input.
    hidden: Floats  # By input and unit.
    hidden_bias: Floats
    output: Floats
    bias: float = 0.0

    @cached_property
    def groups(self) -> dict[str, list[int]]:
        """The places in `names` of each group's features."""
        groups: dict[str, list[int]] = {}
        for place, name in enumerate(self.names):
            groups.setdefault(group_of(name), []).append(place)
        return groups

    def inputs(self, features: Features) -> Floats:
        """A row for each pair. A whole group may be missing, but any other mismatch with the features is an error."""
        places, count = _places_of(self, tuple(features)), len(next(iter(features.values())))
        matrix = np.full((len(self.names), count), np.nan, np.float32)
        matrix[places] = np.concatenate(list(features.values())).reshape(-1, count)
        return standardised(matrix.T, self.mean, self.deviation)

    def log_odds(self, inputs: Floats) -> Floats:
        return self._forward(inputs)[0]

    def explained(self, inputs: Floats) -> tuple[Floats, dict[str, Floats]]:
        """The log-odds, and what each group adds to them: its features' deviations from the mean, times the slope."""
        log_odds, units = self._forward(inputs)
        size = len(self.names)
        added = (((units > 0) * self.output) @ self.hidden[:size].T + self.linear[:size]) * inputs[:, :size]
        return log_odds, dict(zip(self.groups, (added @ self._membership).T, strict=True))

    def _forward(self, inputs: Floats) -> tuple[Floats, Floats]:
        inputs = inputs.astype(np.float64)  # In single precision, scores would depend on how many rows there are.
        units = np.maximum(inputs @ self.hidden + self.hidden_bias, 0)
        return units @ self.output + inputs @ self.linear + self.bias, units

    @cached_property
    def _membership(self) -> Floats:
        """Whether each feature is in each group."""
        return np.array([[group_of(name) == group for group in self.groups] for name in self.names], float)


@lru_cache(maxsize=64)
def _places_of(network: Network, names: tuple[str, ...]) -> Ints:
    """Where the network has each of these features, once it is sure that they are whole groups of its own."""
    groups = set(map(group_of, names))
    expected = {network.names[place]: place for group in groups for place in network.groups.get(group, ())}
    if expected.keys() != set(names):
        raise mismatch(expected.keys() ^ set(names))
    return np.array([expected[name] for name in names])


def mismatch(names: set[str]) -> InputError:
    return InputError(
        f"the weights do not match the features ({', '.join(sorted(names)[:5])}); run synclean learn again with "
        "these weights, or refit them if you have changed a feature"
    )
