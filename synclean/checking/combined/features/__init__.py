"""The features, in groups. A group is a function that gives named values for every pair, such as `cognates.best`."""

from collections.abc import Callable, Iterable
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from synclean.checking.combined.features import (
    bilingual,
    corpus,
    dictionary,
    encoder,
    meaning,
    pieces,
    references,
    source,
    spelling,
    wordnet,
)
from synclean.checking.combined.features.values import Features
from synclean.checking.combined.tables.pairs import Pairs
from synclean.numeric.arrays import Bools, Ints


def always(pairs: Pairs) -> Bools:
    return np.ones(len(pairs), bool)


def with_source(pairs: Pairs) -> Bools:
    """The pairs whose synsets the source has."""
    return pairs.concepts.in_source[pairs.concept]


def with_references(pairs: Pairs) -> Bools:
    return (pairs.concept != pairs.concepts.none) & bool(pairs.foreign)


def with_translations(pairs: Pairs) -> Bools:
    return np.array(list(map(bool, pairs.back_translations))) & bool(pairs.concepts.source_name)


class Group(NamedTuple):
    """A function that measures some features, and the pairs of which it can say anything."""

    name: str
    measure: Callable[[Any], Features]
    applies: Callable[[Pairs], Bools] = always


# These take `OtherSenses` in the wordnet, where every pair counts the same.
FIRST_ROUND = (
    Group("shape", spelling.shape),
    Group("ending", spelling.ending),
    Group("source_spelling", spelling.beside_source_words),
    Group("ambiguity", wordnet.ambiguity),
    Group("sense", source.sense, with_source),
    Group("translation", source.translation, with_source),
    Group("cognates_nearby", source.cognates_nearby, with_source),
    Group("coverage", references.coverage, with_references),
    Group("cognates", references.cognates, with_references),
    Group("cognates_elsewhere", references.cognates_elsewhere, with_references),
    Group("colexification", references.colexification, with_references),
    Group("bilingual", bilingual.translations, with_translations),
)
# These take `OtherSenses` in the dictionary of the wordnet's language. They also belong to the first round.
FROM_DICTIONARY = (
    Group("dictionary", dictionary.entry),
    Group("dictionary_ending", spelling.ending),
    Group("dictionary_synonyms", wordnet.synonyms),
    Group("dictionary_overall", meaning.overall),
    Group("dictionary_meaning", meaning.other_senses, with_source),
    Group("dictionary_translation", source.translation, with_source),
    Group("dictionary_pieces", pieces.meaning, with_source),
    Group("dictionary_colexification", references.colexification, with_references),
)
# These take `OtherSenses` in the wordnet, where each pair counts as far as the first round trusts it.
SECOND_ROUND = (
    Group("trust", wordnet.trust),
    Group("synonyms", wordnet.synonyms),
    Group("related", wordnet.related),
    Group("meaning", meaning.other_senses, with_source),
    Group("pieces", pieces.meaning),
    Group("colexification_trusted", references.colexification, with_references),
)
# These take `InCorpus`.
FROM_CORPUS = (
    Group("frequency", corpus.frequency),
    Group("cluster", corpus.cluster),
    Group("contexts_synonyms", corpus.synonyms),
    Group("contexts", corpus.contexts),
    Group("contexts_rivals", corpus.rival_contexts),
    Group("contexts_meaning", corpus.meaning, with_source),
)
# This takes `Encoded`.
FROM_ENCODER = (Group("encoder", encoder.similarity, encoder.with_source_words),)

GROUP_NAMES = frozenset(
    group.name for group in (*FIRST_ROUND, *FROM_DICTIONARY, *SECOND_ROUND, *FROM_CORPUS, *FROM_ENCODER)
)


def measure(groups: Iterable[Group], subject: Any, pairs: Pairs) -> Features:
    """The features of these groups, named `group.feature`. A group that applies to no pair is left out."""
    features: Features = {}
    left_out: dict[object, Ints] = {}  # Several groups apply to the same pairs.
    for group in groups:
        if group.applies not in left_out:
            left_out[group.applies] = (~group.applies(pairs)).nonzero()[0]
        if len(others := left_out[group.applies]) < len(pairs):
            measured = group.measure(subject)
            values = np.array(list(measured.values()), np.float32)
            if len(others):
                values[:, others] = np.nan
            features.update(zip(_full_names(group.name, tuple(measured)), values, strict=True))
    return features


@cache
def _full_names(group: str, names: tuple[str, ...]) -> list[str]:
    return [f"{group}.{name}" for name in names]
