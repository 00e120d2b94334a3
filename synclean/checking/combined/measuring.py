"""Measuring the features of pairs, in two rounds.

The wordnet is evidence on itself, but it has errors. So the first round takes its pairs as they are and finds how far
each can be trusted. The second weighs them by that trust: a doubtful `banque` among the shores then says little for
`banque` among the slopes.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.special import expit

from synclean.checking.combined.clustering import Clustered, cluster_parts
from synclean.checking.combined.context import Context, Counted
from synclean.checking.combined.features import (
    FIRST_ROUND,
    FROM_CORPUS,
    FROM_DICTIONARY,
    FROM_ENCODER,
    SECOND_ROUND,
    measure,
)
from synclean.checking.combined.features.corpus import InCorpus
from synclean.checking.combined.features.encoder import Encoded
from synclean.checking.combined.features.values import Features
from synclean.checking.combined.findings import Findings
from synclean.checking.combined.model.network import Network
from synclean.checking.combined.reasons.clues import Clues, Cognates, clues_of, cognates_of
from synclean.checking.combined.tables.other_senses import OtherSenses
from synclean.checking.combined.tables.pairs import Pairs
from synclean.checking.settings import CheckSettings
from synclean.numeric.arrays import Floats
from synclean.running.progress import Progress
from synclean.running.threads import in_two_threads


class FirstRound(NamedTuple):
    """Some pairs with the features that need no trust, and the trust that those give."""

    pairs: Pairs
    features: Features
    trust: Floats  # The chance that each pair is right.
    cognates: Cognates


class Measured(NamedTuple):
    """Some pairs with all their features."""

    pairs: Pairs
    features: Features
    clues: Clues  # The words and synsets behind the features.


def first_features(pairs: Pairs, counted: Counted) -> Features:
    features = measure(FIRST_ROUND, OtherSenses(pairs, counted.wordnet, np.ones(len(pairs))), pairs)
    if counted.dictionary:
        features |= measure(FROM_DICTIONARY, OtherSenses(pairs, counted.dictionary, np.ones(len(pairs))), pairs)
    return features


def first_round(pairs: Pairs, counted: Counted, network: Network) -> FirstRound:
    features = first_features(pairs, counted)
    trust = expit(-network.log_odds(network.inputs(features)))
    cognates = cognates_of(pairs)
    pairs.free("translations", "translation_likeness", "stem_senses")
    return FirstRound(pairs, features, np.clip(trust, 0.02, 0.98).round(4), cognates)


def second_round(first: FirstRound, context: Context, clustered: Clustered | None) -> Measured:
    """All the features. `clustered` is None without a corpus."""
    pairs = first.pairs
    others = OtherSenses(pairs, context.trusted, first.trust)
    features = first.features | measure(SECOND_ROUND, others, pairs)
    in_corpus = None
    if context.usage and clustered:
        in_corpus = InCorpus(others, context.usage, clustered)
        features |= measure(FROM_CORPUS, in_corpus, pairs)
    if context.text_vectors:
        features |= measure(FROM_ENCODER, Encoded(pairs, context.text_vectors), pairs)
    in_dictionary = None
    if context.counted.dictionary:
        in_dictionary = OtherSenses(pairs, context.counted.dictionary, first.trust)
    clues = clues_of(others, in_dictionary, in_corpus, first.cognates)
    pairs.free("neighbours", "pieces", "source_words", "synonyms")
    return Measured(pairs, features, clues)


def measure_all(
    context: Context, rounds: Sequence[FirstRound], settings: CheckSettings, progress: Progress
) -> tuple[list[Measured], Sequence[Clustered | None]]:
    """The features of each round's pairs, and, with a corpus, the published method's results, which some come from."""
    clustered: Sequence[Clustered | None] = [None] * len(rounds)
    if context.usage:
        parts = [first.pairs for first in rounds]
        clustered = cluster_parts(parts, context.usage.corpus, settings, context.findings or Findings(), progress)

    def measure_part(place: int) -> Measured:
        return second_round(rounds[place], context, clustered[place])

    return in_two_threads(measure_part, range(len(rounds)), "Measuring", progress), clustered
