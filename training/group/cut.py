"""Fitting the cut, to the very measures by which groups are judged."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch

from synclean.grouping.combined.comparing import compare_lines
from synclean.grouping.combined.cut import CutWeights, fork_features
from synclean.grouping.combined.profiles import Profile
from synclean.grouping.combined.sense_tree import MOST_SEEDS
from synclean.grouping.evaluation.measures import agreement
from synclean.grouping.linking.links import LinkWeights
from synclean.numeric.dendrogram import cut_into
from training.group.cases import Case
from training.group.optimising import minimise

PENALTY, CLOSENESS_PENALTY = 1e-3, 2e-5  # the other features only correct the closeness


class Example(NamedTuple):
    """A word's forks from the root down, and what opening each would add to its score."""

    case: Case
    features: np.ndarray
    gains: np.ndarray
    has_senses: bool


def measure_of(set_name: str) -> str:
    """Where most words have one sense, the ARI says little."""
    return "bcubed_f" if set_name in ("semcor", "french") else "ari"


def score(case: Case, groups: Sequence[int]) -> float:
    return agreement(Counter(zip(case.senses, groups, strict=True)))[measure_of(case.set)]


def cut_example(case: Case, profile: Profile, links: LinkWeights) -> Example:
    compared = compare_lines(case.evidence, profile, links, np.arange(len(case.senses)))
    seeds, merges, forks = compared.tree
    scores = [score(case, np.array(cut_into(merges, count))[seeds].tolist()) for count in range(1, len(merges) + 2)]
    missing = MOST_SEEDS - 1 - len(forks)
    features = np.pad(fork_features(forks, compared.chances)[::-1], ((0, missing), (0, 0)))
    return Example(case, features, np.pad(np.diff(scores), (0, missing)), compared.chances is not None)


def fit_cut(examples: Sequence[Example], weight_of_set: dict[str, float], left_out: Sequence[str] = ()) -> CutWeights:
    """The weights with the best expected score, if each fork is opened by its chance once those above it are."""
    lines_of_set = Counter(each.case.set for each in examples for _ in each.case.senses)
    shares = np.array(
        [weight_of_set.get(case.set, 0) * len(case.senses) / lines_of_set[case.set] for case, *_ in examples]
    )
    features = np.stack([each.features for each in examples])
    features[:, :, [CutWeights._fields.index(name) for name in left_out]] = 0
    of_forks = features[features[:, :, 0] == 1]
    means, spreads = of_forks.mean(axis=0), of_forks.std(axis=0)
    means[0], spreads[spreads == 0] = 0, 1
    standardised = torch.from_numpy((features - means) / spreads).float()
    gains = torch.from_numpy(np.stack([each.gains for each in examples]) * (shares / shares.sum())[:, None]).float()

    def loss(weights: torch.Tensor) -> torch.Tensor:
        opened = torch.nn.functional.logsigmoid(standardised @ weights).cumsum(dim=1).exp()
        penalty = CLOSENESS_PENALTY * weights[1] ** 2 + PENALTY * weights[2:] @ weights[2:]
        return 100 * (penalty - (opened * gains).sum())

    start = -np.array([name == "closeness" for name in CutWeights._fields], float)
    weights = minimise(loss, start) / spreads
    weights[0] -= weights @ means
    return CutWeights(*weights.round(2).tolist())
