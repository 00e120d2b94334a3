"""Fitting the product's `Network` with torch."""

import warnings
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import nn

from synclean.checking.combined.model.network import Network, standardised
from synclean.numeric.arrays import Floats, Ints

_BATCH = 256


@dataclass(frozen=True)
class Schedule:
    units: int
    steps: int
    members: int = 1  # So many networks are fitted and averaged.
    rate: float = 3e-3
    decay: float = 0.3
    dropped_inputs: float = 0.15
    dropped_units: float = 0.3


class _Model(nn.Module):
    def __init__(self, inputs: int, offsets: int, schedule: Schedule) -> None:
        super().__init__()
        self.hidden, self.output = nn.Linear(inputs, schedule.units), nn.Linear(schedule.units, 1, bias=False)
        self.linear, self.offsets = nn.Linear(inputs, 1), nn.Embedding(offsets, 1, padding_idx=0)
        self.drop_units = nn.Dropout(schedule.dropped_units)
        nn.init.zeros_(self.linear.weight)
        nn.init.zeros_(self.offsets.weight)

    def forward(self, inputs: torch.Tensor, offsets: torch.Tensor) -> torch.Tensor:
        units = self.drop_units(self.hidden(inputs).relu())
        return (self.output(units) + self.linear(inputs) + self.offsets(offsets)).squeeze(1)


def fit_network(
    names: Sequence[str], matrix: Floats, wrong: Floats, weights: Floats, offsets: Ints, schedule: Schedule
) -> Network:
    """Fit a network to rows that are drawn by their weights.

    Rows that were not sampled at random have their own share of errors, which the features must not be made to
    explain. So each number in `offsets` but 0 gets a bias of its own, which is then thrown away.
    """
    with warnings.catch_warnings(action="ignore", category=RuntimeWarning):  # A feature may be missing throughout.
        sample = matrix[:: len(matrix) // 50_000 + 1].astype(np.float64)
        mean, deviation = np.nan_to_num(np.nanmean(sample, axis=0)), np.nan_to_num(np.nanstd(sample, axis=0))
    deviation[deviation < 1e-4] = np.inf  # A constant teaches nothing, and so must not count where it does vary.
    mean, deviation = mean.astype(np.float32), deviation.astype(np.float32)
    parts = np.array_split(matrix, len(matrix) // 10_000 + 1)
    inputs = torch.cat([torch.from_numpy(standardised(part, mean, deviation)).half() for part in parts])
    data = inputs, torch.from_numpy(offsets), torch.tensor(wrong, dtype=torch.float32)
    members = [_fit_member(*data, weights, schedule, seed) for seed in range(schedule.members)]

    def stacked(name: str) -> Floats:
        return np.concatenate([member.get_parameter(name).detach().double().numpy() for member in members])

    return Network(
        list(names),
        mean,
        deviation,
        stacked("linear.weight").mean(axis=0),
        stacked("hidden.weight").T,
        stacked("hidden.bias"),
        stacked("output.weight").ravel() / len(members),
        float(stacked("linear.bias").mean()),
    )


def _fit_member(
    inputs: torch.Tensor, offsets: torch.Tensor, wrong: torch.Tensor, weights: Floats, schedule: Schedule, seed: int
) -> _Model:
    torch.manual_seed(seed)
    model = _Model(inputs.shape[1], int(offsets.max()) + 1, schedule)
    decayed = [model.hidden.weight, model.output.weight, model.linear.weight]
    others = [model.hidden.bias, model.linear.bias, model.offsets.weight]
    groups = [{"params": decayed, "weight_decay": schedule.decay}, {"params": others, "weight_decay": 0}]
    optimiser = torch.optim.AdamW(groups, fused=True)
    rates = torch.optim.lr_scheduler.OneCycleLR(optimiser, schedule.rate, total_steps=schedule.steps, pct_start=0.05)

    chance = np.random.default_rng(seed)
    batches = chance.choice(len(inputs), (schedule.steps, _BATCH), p=weights / weights.sum())
    # Values are dropped, but never the marks of missing ones. Drawing masks once is much quicker than at each step.
    masks = torch.ones(16 * _BATCH, inputs.shape[1])
    size = inputs.shape[1] // 2
    masks[:, :size] = nn.functional.dropout(masks[:, :size], schedule.dropped_inputs)
    for batch, start in zip(torch.from_numpy(batches), chance.integers(15 * _BATCH, size=schedule.steps), strict=True):
        log_odds = model(inputs[batch] * masks[start : start + _BATCH], offsets[batch])
        optimiser.zero_grad()
        nn.functional.binary_cross_entropy_with_logits(log_odds, wrong[batch]).backward()
        optimiser.step()
        rates.step()
    return model
