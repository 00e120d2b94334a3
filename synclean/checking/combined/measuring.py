"""Measuring the features of pairs, in two rounds.

The wordnet is evidence on itself, but it has errors. So the first round takes its pairs as they are and finds how far
each can be trusted. The second weighs them by that trust: a doubtful `banque` among the shores then says little for
`banque` among the slopes.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.special import expit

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
from synclean.checking.combined.model.network import Network
from synclean.checking.combined.reasons.clues import Clues, clues_of
from synclean.checking.combined.tables.other_senses import OtherSenses
from synclean.checking.combined.tables.pairs import Pairs
from synclean.checking.results import LiteralResult
from synclean.numeric.arrays import Floats


class FirstRound(NamedTuple):
    """Some pairs with the features that need no trust, and the trust that those give."""

    pairs: Pairs
    features: Features
    trust: Floats  # The chance that each pair is right.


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
    return FirstRound(pairs, features, np.clip(trust, 0.02, 0.98).round(4))


def second_round(first: FirstRound, context: Context, clustered: Sequence[LiteralResult]) -> Measured:
    """All the features. With a corpus, `clustered` has the published method's result for each pair."""
    pairs = first.pairs
    others = OtherSenses(pairs, context.trusted, first.trust)
    features = first.features | measure(SECOND_ROUND, others, pairs)
    in_corpus = None
    if context.usage:
        in_corpus = InCorpus(others, context.usage, clustered)
        features |= measure(FROM_CORPUS, in_corpus, pairs)
    if context.text_vectors:
        features |= measure(FROM_ENCODER, Encoded(pairs, context.text_vectors), pairs)
    in_dictionary = None
    if context.counted.dictionary:
        in_dictionary = OtherSenses(pairs, context.counted.dictionary, first.trust)
    return Measured(pairs, features, clues_of(others, in_dictionary, in_corpus))
