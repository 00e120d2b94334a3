"""Fitting the weights that link lines to synsets."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch

from synclean.grouping.combined.profiles import Profile
from synclean.grouping.linking import links as linking
from synclean.grouping.linking.senses import Commonness, Sense
from training.group.cases import Case
from training.group.optimising import minimise

SETS = ("semcor", "slovene")  # their senses are synsets
FALSELY_MISSING = 0.02
MOST_LINES = 30  # no word counts for more


class Example(NamedTuple):
    """A word's lines whose right synset is among its senses."""

    case: Case
    senses: Sequence[Sense]
    features: np.ndarray
    right: np.ndarray  # for each line, a place in `senses`


def link_examples(cases: Sequence[Case], profile: Profile) -> list[Example]:
    examples = []
    for case in cases:
        word, senses, _, views, definitions = case.evidence
        place_of = {sense.id: place for place, sense in enumerate(senses)}
        right = np.array([place_of.get(sense, -1) for sense in case.senses])
        if case.set in SETS and (right >= 0).any():
            features = linking.sense_features(profile.similarity(views), len(word.lines), senses, definitions)
            examples.append(Example(case, senses, features[right >= 0], right[right >= 0]))
    return examples


def fit_links(examples: Sequence[Example]) -> linking.LinkWeights:
    """A conditional logit of each line's right synset; then the floor that few true senses fall below."""
    width = max(len(each.senses) for each in examples)
    padding = [((0, 0), (0, width - len(each.senses)), (0, 0)) for each in examples]
    padded = [np.pad(each.features, pad, constant_values=np.nan) for each, pad in zip(examples, padding, strict=True)]
    features = torch.from_numpy(np.concatenate(padded))
    is_padding, features = features[:, :, 0].isnan(), features.nan_to_num()
    right = torch.from_numpy(np.concatenate([each.right for each in examples]))
    shares = torch.tensor([min(1, MOST_LINES / len(each.right)) for each in examples for _ in each.right]).float()

    def loss(factors: torch.Tensor) -> torch.Tensor:
        scores = (features @ factors).masked_fill(is_padding, -1e4)
        losses = torch.nn.functional.cross_entropy(scores, right, reduction="none")
        return (losses @ shares + 0.01 * factors @ factors) / shares.sum()

    factors = minimise(loss, np.zeros(features.shape[2])).round(2).tolist()
    fit, prior = factors[: linking.FIT_FEATURES], Commonness(*factors[linking.FIT_FEATURES :])
    weights = linking.LinkWeights(*fit, prior, floor=0)
    matches = []
    for each in examples:
        groups = np.unique(each.right, return_inverse=True)[1]
        match = linking.group_fits(linking.sense_fit(each.senses, each.features, weights), groups)[2]
        matches += match[np.bincount(groups) >= linking.LINES_TO_MISS_A_SENSE].tolist()
    return weights._replace(floor=round(float(np.quantile(matches, FALSELY_MISSING)), 2))
