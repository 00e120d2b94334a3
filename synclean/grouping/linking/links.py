"""Linking groups to synsets, by how well their lines fit each synset's definition and examples."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy.special import softmax

from synclean.grouping.linking.senses import Commonness, Sense
from synclean.grouping.similarity import Similarity
from synclean.numeric.arrays import Floats, Ints, offsets_of, unit_rows
from synclean.numeric.clustering import sums_by_group

FIT_FEATURES = 3

_SURE = 0.4  # the chance from which a group is linked
_SURELY_MISSING = 2 / 3  # the chance of the dictionary's senses that the wordnet lacks
_UNUSED = 0.35  # no line gives an unused synset a higher chance
LINES_TO_MISS_A_SENSE = 3
_LINES_TO_MISS_A_USE = 10
_LINES_AT_ONCE = 10_000


class LinkWeights(NamedTuple):
    """A line's log-odds for a synset. `training/group/links.py` fits them."""

    mean: float  # similarity to the synset's lines
    best: float  # to the most similar of them
    definition: float  # the encoder's cosine of the keyword and the definition
    prior: Commonness  # a weight for each sign that a sense is common
    floor: float  # few groups that have a synset match it worse than this

    def factors(self) -> Floats:
        return np.array([self.mean, self.best, self.definition, *self.prior], np.float32)


@dataclass(frozen=True)
class SenseFit:
    """How well each of a word's lines fits each of its senses, in log-odds."""

    senses: Sequence[Sense]
    evidence: Floats  # for each line and sense
    prior: Floats  # for each sense
    floor: float | None  # none if too little is known of some sense to say that a group does not match it

    def chances(self) -> Floats:
        """For each line, the chance of each sense."""
        return softmax(self.evidence + self.prior, axis=1)


class Links(NamedTuple):
    """Which sense each of a word's groups has, and where the wordnet and the lines disagree."""

    senses: list[Sense | None]  # for each group; none where it is in doubt
    missing: list[bool]  # whether a group without one likely has a sense that is none of them
    unused: list[Sense]


def sense_features(similarity: Similarity, lines: int, senses: Sequence[Sense], definitions: Floats | None) -> Floats:
    """For each line and sense, the values that `LinkWeights` weighs. The senses' lines follow the word's own."""
    sizes = np.array([len(sense.lines) for sense in senses])
    starts, theirs = offsets_of(sizes)[:-1], lines + np.arange(sizes.sum())
    features = np.zeros((lines, len(senses), FIT_FEATURES + len(Commonness._fields)), np.float32)
    for first in range(0, lines, _LINES_AT_ONCE):
        part = np.arange(first, min(first + _LINES_AT_ONCE, lines))
        values = similarity(part, theirs)
        features[part, :, 0] = np.add.reduceat(values, starts, axis=1) / sizes
        features[part, :, 1] = np.maximum.reduceat(values, starts, axis=1)
    if definitions is not None:
        features[:, :, 2] = definitions
    features[:, :, FIT_FEATURES:] = [sense.commonness for sense in senses]
    return features


def sense_fit(senses: Sequence[Sense], features: Floats, weights: LinkWeights) -> SenseFit:
    factors = weights.factors()
    evidence = features[:, :, :FIT_FEATURES] @ factors[:FIT_FEATURES]
    prior = features[0, :, FIT_FEATURES:] @ factors[FIT_FEATURES:]
    is_described = all(sense.is_described for sense in senses) and (not weights.definition or features[:, :, 2].any())
    return SenseFit(senses, evidence, prior, weights.floor if is_described else None)


def with_senses(similarity: Similarity, fit: SenseFit, share: float) -> Similarity:
    """Lines that fit the same synsets come closer. The rest of the similarity leaves room for a sense that has none."""
    chances = unit_rows(fit.chances()) * np.float32(share**0.5)
    return lambda ones, others: (1 - share) * similarity(ones, others) + chances[ones] @ chances[others].T


def group_fits(fit: SenseFit, groups: Ints) -> tuple[Floats, Floats, Floats]:
    """For each group: its evidence for each sense, its chance of each, and how well it matches any.

    It matches badly if it fits all senses badly, or its likeliest much worse than another group does.
    """
    evidence = sums_by_group(fit.evidence, groups) / np.bincount(groups)[:, None]
    chances = softmax(evidence + fit.prior, axis=1)
    likeliest = chances.argmax(axis=1)
    behind = evidence.max(axis=0)[likeliest] - evidence[np.arange(len(evidence)), likeliest]
    return evidence, chances, evidence.max(axis=1) - behind


def link_groups(fit: SenseFit, groups: Ints) -> Links:
    """Senses that only the dictionary has compete too, so the lawyer is no avocado for want of a better synset."""
    evidence, chances, match = group_fits(fit, groups)
    can_be_linked = np.array([sense.can_be_linked for sense in fit.senses])
    fits_none = match < (-np.inf if fit.floor is None else fit.floor)
    senses: list[Sense | None] = []
    for group, likeliest in enumerate((chances * can_be_linked).argmax(axis=1).tolist()):
        is_sure = can_be_linked[likeliest] and chances[group, likeliest] >= _SURE and not fits_none[group]
        has_evidence = evidence[group, likeliest] > 0 or len(fit.senses) == 1
        senses.append(fit.senses[likeliest] if is_sure and has_evidence else None)

    # Without glosses, or where no line shares anything with them, there is no ground to suspect a gap or a synset.
    if fit.floor is None or not evidence.any():
        return Links(senses, [not can_be_linked.any()] * len(senses), [])
    missing = (chances @ ~can_be_linked >= _SURELY_MISSING) | fits_none
    missing &= np.bincount(groups) >= LINES_TO_MISS_A_SENSE
    explained = ~fits_none[groups]
    is_unused = can_be_linked & (fit.chances()[explained].max(axis=0, initial=0) < _UNUSED)
    is_unused[fit.evidence[explained].argmax(axis=1)] = False  # a rare sense has a low chance even in its own lines
    is_unused &= explained.sum() >= LINES_TO_MISS_A_SENSE and len(groups) >= _LINES_TO_MISS_A_USE
    unused = [sense for sense, flag in zip(fit.senses, is_unused, strict=True) if flag and sense not in senses]
    return Links(senses, (missing | ~can_be_linked.any()).tolist(), unused)
