"""Linking groups to a wordnet's synsets, by how well their lines fit each synset's definition and examples."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import log1p
from typing import NamedTuple

import numpy as np
from scipy.special import softmax

from synclean.grouping.linking.senses import Sense
from synclean.grouping.results import UnusedSynset
from synclean.grouping.similarity import Similarity
from synclean.numeric.arrays import Floats, Ints, offsets_of, unit_rows
from synclean.numeric.clustering import sums_by_group
from synclean.wordnet.model import Synset

_SENSE_SHARE = 0.35  # of two lines' similarity, what comes from fitting the same synsets
_LINES_AT_ONCE = 10_000


class LinkWeights(NamedTuple):
    """A line's log-odds for a synset. The floor leaves one in twenty of the groups that have a synset without it."""

    mean: float  # similarity to the synset's lines
    best: float  # to the most similar of them
    definition: float  # the encoder's cosine of the keyword and the definition
    examples: float  # log of 1 + the examples that use this very word
    relations: float  # log of 1 + the relations; lexicographers say more about common senses
    floor: float


@dataclass(frozen=True)
class SenseFit:
    senses: Sequence[Sense]
    evidence: Floats  # for each line and sense
    prior: Floats  # for each sense
    floor: float


class Links(NamedTuple):
    synsets: list[Synset | None]  # for each group
    missing: list[bool]  # a group without a synset either matches none, or there is nothing to tell by
    unused: list[UnusedSynset]


def sense_features(similarity: Similarity, lines: int, senses: Sequence[Sense], definitions: Floats | None) -> Floats:
    """For each line and sense, the values that `LinkWeights` weighs. The senses' lines follow the word's own."""
    sizes = np.array([len(sense.lines) for sense in senses])
    starts, theirs = offsets_of(sizes)[:-1], lines + np.arange(sizes.sum())
    features = np.zeros((lines, len(senses), len(LinkWeights._fields) - 1), np.float32)
    for first in range(0, lines, _LINES_AT_ONCE):
        part = np.arange(first, min(first + _LINES_AT_ONCE, lines))
        values = similarity(part, theirs)
        features[part, :, 0] = np.add.reduceat(values, starts, axis=1) / sizes
        features[part, :, 1] = np.maximum.reduceat(values, starts, axis=1)
    if definitions is not None:
        features[:, :, 2] = definitions
    features[:, :, 3:] = [(log1p(sense.own_examples), log1p(len(sense.synset.relations))) for sense in senses]
    return features


def sense_fit(senses: Sequence[Sense], features: Floats, weights: LinkWeights) -> SenseFit:
    factors = np.array(weights[:-1], np.float32)
    return SenseFit(senses, features[:, :, :3] @ factors[:3], features[0, :, 3:] @ factors[3:], weights.floor)


def with_senses(similarity: Similarity, fit: SenseFit) -> Similarity:
    """Lines that fit the same synsets come closer. The rest of the similarity leaves room for a sense that has none."""
    chances = unit_rows(softmax(fit.evidence + fit.prior, axis=1)) * np.float32(_SENSE_SHARE**0.5)
    return lambda ones, others: (1 - _SENSE_SHARE) * similarity(ones, others) + chances[ones] @ chances[others].T


def group_fits(fit: SenseFit, groups: Ints) -> tuple[Floats, Ints, Floats]:
    """For each group: its evidence for each synset, its likeliest one, and how well it matches any.

    It matches badly if it fits all synsets badly, or its likeliest much worse than another group does.
    """
    evidence = sums_by_group(fit.evidence, groups) / np.bincount(groups)[:, None]
    likeliest = (evidence + fit.prior).argmax(axis=1)
    behind = evidence.max(axis=0)[likeliest] - evidence[np.arange(len(evidence)), likeliest]
    return evidence, likeliest, evidence.max(axis=1) - behind


def link_groups(fit: SenseFit, groups: Ints) -> Links:
    evidence, likeliest, match = group_fits(fit, groups)
    own, missing = evidence[np.arange(len(evidence)), likeliest], match < fit.floor
    is_linked = ~missing & ((own > 0) | (len(fit.senses) == 1))
    synsets = [fit.senses[at].synset if linked else None for at, linked in zip(likeliest, is_linked, strict=True)]

    used = np.zeros(len(fit.senses), bool)
    used[likeliest[is_linked]] = True
    used[(fit.evidence + fit.prior).argmax(axis=1)[~missing[groups]]] = True
    # Where no line shares anything with any synset, the wordnet says too little to suspect one.
    unused = [sense.synset for sense, is_used in zip(fit.senses, used, strict=True) if not is_used and evidence.any()]
    return Links(synsets, missing.tolist(), [UnusedSynset(synset.id, synset.gloss) for synset in unused])
