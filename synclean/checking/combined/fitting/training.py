"""Fitting a network by gradient descent."""

import warnings
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from scipy.special import expit

from synclean.checking.combined.fitting.examples import Examples
from synclean.checking.combined.network import Network
from synclean.numeric.arrays import Floats

_BATCH = 128
_WARM_UP = 50  # steps


@dataclass(frozen=True)
class Schedule:
    steps: int
    rate: float = 3e-3
    decay: float = 0.5
    dropped_inputs: float = 0.3
    dropped_units: float = 0.5


def untrained(examples: Examples, names: Sequence[str], units: int, seed: int = 0) -> Network:
    """Small random weights for those of the figures that vary."""
    matrix = examples.columns(names).astype(np.float64)
    with warnings.catch_warnings(action="ignore", category=RuntimeWarning):  # a figure may be missing throughout
        mean, deviation = np.nanmean(matrix, axis=0), np.nanstd(matrix, axis=0)
    varies = deviation > 1e-4
    size = np.count_nonzero(varies)
    random = np.random.default_rng(seed)
    return Network(
        [name for name, kept in zip(names, varies, strict=True) if kept],
        mean[varies],
        deviation[varies],
        np.zeros(size),
        random.normal(0, 0.5 * size**-0.5, (size, units)),
        np.zeros(units),
        random.normal(0, 0.5 * units**-0.5, units),
    )


def trained(start: Network, examples: Examples, weights: Floats, schedule: Schedule, seed: int = 0) -> Network:
    """AdamW with dropout. Each origin gets an offset of its own, which is then thrown away; set the bias afterwards."""
    inputs = start.standardised(examples.columns(start.names)).astype(np.float32)
    wrong = examples.wrong.astype(np.float32)
    origins = np.unique(examples.origins, return_inverse=True)[1]
    shares = (np.bincount(origins, wrong * weights) + 1) / (np.bincount(origins, weights) + 2)
    parameters = [
        np.array(part, np.float32)
        for part in (start.hidden, start.output, start.linear, start.hidden_bias, np.log(shares / (1 - shares)))
    ]
    hidden, output, linear, hidden_bias, offsets = parameters
    momenta, scales = [0 * part for part in parameters], [0 * part for part in parameters]
    random = np.random.default_rng(seed)

    def dropout(shape: tuple[int, ...], share: float) -> Floats:
        return (random.random(shape, np.float32) >= share) / np.float32(1 - share)

    for step, batch in enumerate(random.choice(len(inputs), (schedule.steps, _BATCH), p=weights / weights.sum())):
        seen = inputs[batch] * dropout((_BATCH, len(linear)), schedule.dropped_inputs)
        sums = seen @ hidden + hidden_bias
        slopes = (sums > 0) * dropout(sums.shape, schedule.dropped_units)
        units = sums * slopes
        errors = (expit(units @ output + seen @ linear + offsets[origins[batch]]) - wrong[batch]) / _BATCH
        unit_errors = np.outer(errors, output) * slopes
        gradients = (
            seen.T @ unit_errors,
            errors @ units,
            errors @ seen,
            unit_errors.sum(axis=0),
            np.bincount(origins[batch], errors, len(offsets)),
        )
        rate = schedule.rate * (1 - step / schedule.steps) * min(1, (step + 1) / _WARM_UP)
        for part, gradient, momentum, scale in zip(parameters, gradients, momenta, scales, strict=True):
            momentum += 0.1 * (gradient - momentum)
            scale += 0.01 * (gradient * gradient - scale)
            part -= rate * momentum / (np.sqrt(scale) + 1e-6)
        for part in (hidden, output, linear):
            part *= 1 - rate * schedule.decay
    return replace(start, hidden=hidden, output=output, linear=linear, hidden_bias=hidden_bias, bias=0.0)


def log_odds_of(network: Network, examples: Examples) -> Floats:
    return network.log_odds(network.standardised(examples.columns(network.names)))


def averaged(networks: Sequence[Network]) -> Network:
    """One network whose log-odds are the mean of these, which take the same figures in the same way."""
    return replace(
        networks[0],
        linear=np.mean([network.linear for network in networks], axis=0),
        hidden=np.hstack([network.hidden for network in networks]),
        hidden_bias=np.concatenate([network.hidden_bias for network in networks]),
        output=np.concatenate([network.output for network in networks]) / len(networks),
        bias=float(np.mean([network.bias for network in networks])),
    )
