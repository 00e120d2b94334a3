"""From a word's evidence to its tree: how its lines fit its senses, how alike they are, and which belong together."""

from typing import NamedTuple

import numpy as np

from synclean.grouping.combined.evidence import WordEvidence
from synclean.grouping.combined.profiles import Profile
from synclean.grouping.combined.sense_tree import SeedTree, seed_tree
from synclean.grouping.linking.links import LinkWeights, SenseFit, sense_features, sense_fit, with_senses
from synclean.grouping.similarity import Similarity
from synclean.numeric.arrays import Floats, Ints


class Compared(NamedTuple):
    """All that the cut and the links need to know of a word's lines."""

    fit: SenseFit | None  # none if no sense of the word is known
    similarity: Similarity
    among_sample: Floats
    chances: Floats | None  # of each sense, for each line of the sample; none unless the senses have glosses
    tree: SeedTree


def compare_lines(evidence: WordEvidence, profile: Profile, weights: LinkWeights, sample: Ints) -> Compared:
    """`sample` has the lines that become the tree's leaves."""
    similarity = profile.similarity(evidence.views)
    fit = fit_senses(evidence, similarity, weights)
    fits = chances = None
    if fit is not None and fit.floor is not None:
        fits, chances = fit.evidence[sample], fit.chances()[sample]
        if profile.sense_share and len(fit.senses) > 1:
            similarity = with_senses(similarity, fit, profile.sense_share)
    among_sample = similarity(sample, sample)
    np.fill_diagonal(among_sample, 1)  # also for a line without any feature
    return Compared(fit, similarity, among_sample, chances, seed_tree(among_sample, profile.tree, fits))


def fit_senses(evidence: WordEvidence, similarity: Similarity, weights: LinkWeights) -> SenseFit | None:
    if not evidence.senses:
        return None
    features = sense_features(similarity, len(evidence.word.lines), evidence.senses, evidence.definitions)
    return sense_fit(evidence.senses, features, weights)
