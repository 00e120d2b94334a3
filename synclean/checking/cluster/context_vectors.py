"""Steps 3 to 5 of the published method: context vectors and their distances, for many synsets at once.

Whole arrays are worked on outside the GIL, so other threads go on meanwhile. No figure depends on the batch.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from synclean.checking.settings import CheckSettings
from synclean.corpus.corpus import Corpus
from synclean.corpus.hits import Hits
from synclean.errors import InputError
from synclean.numeric.arrays import Bools, Floats, Ints, offsets_of, run_starts
from synclean.text.tags import TAGS

GREATEST_DISTANCE = 2.0  # between two vectors that each sum to 1

_TAGS_OF_CONTEXT = {
    "nouns-verbs": np.isin(TAGS, ("NOUN", "PROPN", "VERB")),
    "nouns": np.isin(TAGS, ("NOUN", "PROPN")),
    "verbs": np.isin(TAGS, "VERB"),
    "adjective-before": np.isin(TAGS, "ADJ"),
    "verb-after": np.isin(TAGS, "VERB"),
}


class Sample(NamedTuple):
    """One synset's leaves, the sentences drawn for each, and the lemmas that are no features."""

    leaves: Sequence[Hits]
    draws: Sequence[Ints]
    own_lemmas: set[int]


@dataclass(frozen=True, slots=True)
class ContextVectors:
    """One synset's vectors, as entries in the order of their lemmas."""

    lemmas: Ints
    leaves: Ints
    weights: Floats  # those of a leaf sum to 1
    has_features: list[bool]  # for each leaf
    overlap: Floats  # above the diagonal: the weight that two leaves share, from which their distance follows
    types: Ints  # of every context token

    def distances(self, leaves: Sequence[int]) -> list[float]:
        """The Manhattan distances between these leaves, condensed."""
        overlap = self.overlap.tolist()
        pairs = (overlap[one][other] for place, one in enumerate(leaves) for other in leaves[place + 1 :])
        return [max(0.0, GREATEST_DISTANCE * (1 - shared)) for shared in pairs]


def require_tags(corpus: Corpus, settings: CheckSettings) -> None:
    if settings.context != "all" and not corpus.tagged:
        raise InputError(
            f"the context '{settings.context}' needs part-of-speech tags, and this corpus has none; tag it (with "
            "UDPipe or Stanza, say) and index the CoNLL-U, vertical text or TEI, or use the context 'all'",
            "settings.context",
        )


def context_vectors(
    corpus: Corpus, samples: Sequence[Sample], settings: CheckSettings, now_and_then: Callable[[], None]
) -> list[ContextVectors]:
    sizes = np.array([len(sample.leaves) for sample in samples])
    first_leaf = offsets_of(sizes)
    types, per_leaf = _context_tokens(corpus, samples, settings.context)
    first_token = offsets_of(per_leaf)[first_leaf].tolist()
    features, leaves, counts = _count_features(corpus, samples, types, per_leaf, sizes)
    first_entry = features.searchsorted(np.arange(len(samples) + 1, dtype=features.dtype) * len(corpus.keys))
    if settings.max_features is not None:
        counts = counts * _among_most_frequent(features, counts, first_entry, settings.max_features)

    entries = np.diff(first_entry)
    lemmas = features - (np.arange(len(samples)) * len(corpus.keys)).repeat(entries)
    rows = leaves + first_leaf[:-1].repeat(entries)
    weights = counts * corpus.idf.take(lemmas) if settings.weighting == "tfidf" else np.sign(counts, dtype=float)
    totals = np.bincount(rows, weights, len(per_leaf))
    weights /= np.where(totals > 0, totals, 1).take(rows)

    row_start = offsets_of(sizes.repeat(sizes))
    overlap = _overlap(features, row_start.take(rows), leaves, weights, int(row_start[-1]), now_and_then)
    has_features, entry, leaf = (totals > 0).tolist(), first_entry.tolist(), first_leaf.tolist()
    return [
        ContextVectors(
            lemmas[entry[i] : entry[i + 1]],
            leaves[entry[i] : entry[i + 1]],
            weights[entry[i] : entry[i + 1]],
            has_features[leaf[i] : leaf[i + 1]],
            overlap[row_start[leaf[i]] : row_start[leaf[i + 1]]].reshape(size, size),
            types[first_token[i] : first_token[i + 1]],
        )
        for i, size in enumerate(sizes.tolist())
    ]


def _context_tokens(corpus: Corpus, samples: Sequence[Sample], context: str) -> tuple[Ints, Ints]:
    """The types of the context tokens, leaf after leaf, and how many each leaf has."""
    draws = [draw for sample in samples for draw in sample.draws]
    if context in ("adjective-before", "verb-after"):
        leaves = (hits for sample in samples for hits in sample.leaves)
        places = [_neighbours(corpus, hits, draw, context) for hits, draw in zip(leaves, draws, strict=True)]
        types, per_leaf = corpus.tokens[np.concatenate(places)], np.array([len(place) for place in places])
    else:
        types, lengths = corpus.tokens_in(np.concatenate(draws))
        per_leaf = np.add.reduceat(lengths, np.cumsum([0, *map(len, draws[:-1])]))
    if context == "all":
        return types, per_leaf
    wanted = _TAGS_OF_CONTEXT[context].take(corpus.type_tag.take(types))
    return types[wanted], np.bincount(np.arange(len(draws)).repeat(per_leaf)[wanted], minlength=len(draws))


def _neighbours(corpus: Corpus, hits: Hits, draw: Ints, context: str) -> Ints:
    starts, ends = hits.spans()
    sentences = corpus.sentences_of(starts)
    places = starts - 1 if context == "adjective-before" else ends
    inside = (places >= corpus.sentence_starts[sentences]) & (places < corpus.sentence_starts[sentences + 1])
    return places[inside & np.isin(sentences, draw)]


def _count_features(
    corpus: Corpus, samples: Sequence[Sample], types: Ints, per_leaf: Ints, sizes: Ints
) -> tuple[Ints, Ints, Ints]:
    """Entries of feature, leaf and count, in order. A feature is a sample's number and a lemma in one number.

    Sorting keeps the cost independent of the vocabulary. Punctuation and a sample's own lemmas count 0.
    """
    vocabulary, bits = len(corpus.keys), int(sizes.max() - 1).bit_length()
    width = np.int32 if (len(samples) * vocabulary + 1) << bits < 2**31 else np.int64
    of_leaf = [
        (number * vocabulary << bits) + leaf for number, size in enumerate(sizes.tolist()) for leaf in range(size)
    ]
    keys: Ints = corpus.type_lemma.take(types, mode="wrap").astype(width, copy=False)
    keys <<= bits
    keys += np.array(of_leaf, keys.dtype).repeat(per_leaf)
    keys.sort()
    firsts = run_starts(keys).nonzero()[0]
    counts = np.diff(firsts, append=len(keys))
    keys = keys.take(firsts, mode="wrap")
    features = keys >> bits

    own = np.array([i * vocabulary + lemma for i, s in enumerate(samples) for lemma in (0, *s.own_lemmas)], width)
    for start, end in zip(features.searchsorted(own).tolist(), features.searchsorted(own + 1).tolist(), strict=True):
        counts[start:end] = 0
    return features, keys & (2**bits - 1), counts


def _among_most_frequent(features: Ints, counts: Ints, first_entry: Ints, most: int) -> Bools:
    """Whether each entry's feature is one of its sample's `most` frequent. Ties go to the corpus's more frequent."""
    firsts = run_starts(features).nonzero()[0]
    sample = first_entry.searchsorted(firsts, "right") - 1
    order = np.lexsort((-np.add.reduceat(counts, firsts), sample))
    kept = np.empty(len(firsts), bool)
    kept[order] = np.arange(len(firsts)) - sample.searchsorted(sample) < most
    return kept.repeat(np.diff(firsts, append=len(features)))


def _overlap(
    features: Ints, row_starts: Ints, leaves: Ints, weights: Floats, cells: int, now_and_then: Callable[[], None]
) -> Floats:
    """For each pair of a sample's leaves, the sum over features of the smaller weight."""
    overlap = np.zeros(cells)
    continues = np.append(features[1:] == features[:-1], False)
    first = continues.nonzero()[0]
    second = first + 1
    while len(first):  # pairs of entries of one feature that lie 1, 2, 3 ... apart
        now_and_then()
        shared = np.minimum(weights.take(first), weights.take(second))
        overlap += np.bincount(row_starts.take(first) + leaves.take(second), shared, cells)
        further = continues.take(second).nonzero()[0]
        first, second = first.take(further), second.take(further) + 1
    return overlap
