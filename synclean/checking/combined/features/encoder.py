"""Features from a multilingual encoder, which knows many words that no dictionary at hand has."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from synclean.checking.combined.features.values import Features
from synclean.checking.combined.tables.pairs import Pairs
from synclean.numeric.arrays import Bools, Floats, row_dots
from synclean.numeric.sparse import dots
from synclean.text.keys import strip_notation
from synclean.text.text_vectors import TextVectors

MODEL = "sentence-transformers/LaBSE"  # It was trained on translations, and the weights were fitted with it.

_SOURCE_WORDS = 3


class Encoded(NamedTuple):
    """Some pairs, and where the vectors of their texts are."""

    pairs: Pairs
    vectors: TextVectors


def with_source_words(pairs: Pairs) -> Bools:
    return np.array(list(map(bool, pairs.source_spellings)))[pairs.synset_of]


def texts_of(pairs: Pairs) -> tuple[Sequence[str], Sequence[str]]:
    """What is encoded: each pair's literal, and each synset's main source words. Glosses would take thrice as long."""
    sources = [", ".join(words[:_SOURCE_WORDS]) for words in pairs.source_spellings]
    literals = [strip_notation(x) if sources[at] else "" for at, x in zip(pairs.synset_of, pairs.literals, strict=True)]
    return literals, sources


def similarity(encoded: Encoded) -> Features:
    """How close the literal is to the source words, and to its synonyms."""
    pairs, synonyms = encoded.pairs, encoded.pairs.synonyms
    literals, sources = map(encoded.vectors.of, texts_of(pairs))
    to_source = row_dots(literals, sources[pairs.synset_of])
    to_synonyms: Floats = dots(literals, synonyms.owners, literals, synonyms.columns)
    weights = pairs.is_synonym * np.exp(8 * to_source[synonyms.columns])  # A good translation is a better witness.
    return {
        "source": to_source,
        "above_synonyms": to_source - synonyms.mean(to_source[synonyms.columns], pairs.is_synonym),
        "closest_synonym": synonyms.max(to_synonyms, pairs.is_synonym),
        "synonyms": synonyms.mean(to_synonyms, weights),
    }
