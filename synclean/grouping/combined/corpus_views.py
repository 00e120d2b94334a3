"""Views of a word's lines through a corpus's word vectors, which let lines be similar without sharing a word."""

from weakref import proxy

import numpy as np

from synclean.corpus.corpus import Corpus
from synclean.corpus.vectors import WordVectors
from synclean.grouping.combined.views import SLOTS, nearness, slot_keys
from synclean.grouping.contexts import LEFT, Contexts
from synclean.grouping.similarity import feature_matrix
from synclean.numeric.arrays import Floats, Ints, ranges, unit_rows

_FREQUENT = 3e-3  # a word with this share of the corpus counts half
_EVERYDAY_LEMMAS = 3_000
_COMMON_LEMMAS = 10_000
_NEIGHBOURS = 300
_USES_PER_SLOT = 1_000
_SLOTS_AT_ONCE = 2_000


def corpus_lemmas(contexts: Contexts, corpus: Corpus) -> Ints:
    """Each type's lemma in the corpus; 0 for one that it lacks."""
    return np.array([corpus.keys.number_of(lemma) or 0 for lemma in contexts.lemmas], np.int64)


class CorpusViews:
    """Describes lines by the vectors of their words, so that `loan` in one line is like `credit` in another."""

    FEWEST_WORDS = 500_000  # vectors from a smaller corpus are noise

    def __init__(self, corpus: Corpus, vectors: WordVectors) -> None:
        self._corpus = proxy(corpus)  # kept for as long as the corpus lives, so it must not keep it alive
        # What all everyday words share would make all lines alike, and so would what fills any slot.
        everyday = vectors.matrix[:_EVERYDAY_LEMMAS].mean(axis=0)
        self._vectors = WordVectors(unit_rows(vectors.matrix - everyday) * vectors.matrix.any(axis=1, keepdims=True))
        self._common = self._vectors.matrix[:_COMMON_LEMMAS]
        frequent = np.arange(len(self._common))[:1_000:4]
        self._any_filler = self._fillers(np.tile(frequent, 2), np.array([1, -1]).repeat(len(frequent))).mean(axis=0)

    def lemmas(self, contexts: Contexts) -> Ints:
        return corpus_lemmas(contexts, self._corpus)

    def topic(self, contexts: Contexts, lemmas: Ints) -> Floats:
        """The sum of the words' vectors. A word counts more the more often it comes with the keyword than elsewhere."""
        words = contexts.words
        known, columns = np.unique(lemmas, return_inverse=True)
        counts = feature_matrix(
            words.lines, columns.astype(np.int32)[words.types], nearness(words), (words.line_count, len(known))
        )
        observed, share = counts.sum(axis=0), self._corpus.lemma_counts[known] / self._corpus.word_count
        weights = np.log1p((observed + 0.5) / (observed.sum() * share + 0.5)) * _FREQUENT / (_FREQUENT + share)
        return counts @ (self._vectors.of(known) * weights[:, None].astype(np.float32))

    def substitutes(self, contexts: Contexts, lemmas: Ints) -> Floats:
        """The words that could stand in for the keyword: those that the corpus has beside the same neighbours."""
        near = contexts.within(SLOTS)
        keys, columns = np.unique(slot_keys(near, lemmas[near.types]), return_inverse=True)
        neighbours, sides, distances = keys // (2 * SLOTS), keys // SLOTS % 2, keys % SLOTS + 1
        fillers = self._fillers(neighbours, np.where(sides == LEFT, distances, -distances))
        fillers = unit_rows(fillers - self._any_filler) * fillers.any(axis=1, keepdims=True)
        weights = 1 / near.distances.astype(np.float32)
        return feature_matrix(near.lines, columns, weights, (near.line_count, len(keys))) @ fillers

    def _fillers(self, neighbours: Ints, steps: Ints) -> Floats:
        """For each neighbour, the mean vector of the lemmas so many tokens from it, weighted by positive PMI."""
        corpus, size = self._corpus, len(self._common)
        expected = corpus.lemma_counts[:size] ** 0.75 + 1e-9
        expected /= expected.sum()
        result = np.zeros((len(neighbours), self._common.shape[1]), np.float32)
        for start in range(0, len(neighbours), _SLOTS_AT_ONCE):
            part = slice(start, start + _SLOTS_AT_ONCE)
            totals = corpus.lemma_counts[neighbours[part]].astype(np.int64)
            drawn = np.minimum(totals, _USES_PER_SLOT)
            rows = np.arange(len(drawn)).repeat(drawn)
            first = corpus.posting_starts[corpus.lemma_starts[neighbours[part]]].astype(np.int64)
            uses = first[rows] + ranges(np.zeros_like(drawn), drawn) * totals[rows] // drawn[rows]
            found = corpus.type_lemma[corpus.tokens.take(corpus.postings[uses] + steps[part][rows], mode="clip")]
            kept = (found > 0) & (found < size)
            counts = feature_matrix(rows[kept], found[kept], np.ones(kept.sum(), np.float32), (len(drawn), size))
            seen = counts.sum(axis=1).repeat(np.diff(counts.indptr))
            counts.data = np.maximum(np.log(counts.data / seen / expected[counts.indices]), 0).astype(np.float32)
            result[part] = unit_rows(counts @ self._common)
        return result

    def emphasis(self, keyword: str) -> Floats:
        """Stretches the directions in which words like the keyword differ, since its senses lie along them."""
        own = self._vectors.of(np.array([self._corpus.keys.number_of(keyword) or 0]))[0]
        if not own.any() or len(self._common) < 4 * _NEIGHBOURS:
            return np.eye(len(own), dtype=np.float32)
        neighbours = self._common[np.argpartition(-(self._common @ own), _NEIGHBOURS)[:_NEIGHBOURS]]
        neighbours = neighbours - neighbours.mean(axis=0)
        spreads, directions = np.linalg.eigh(neighbours.T @ neighbours)
        return directions * np.maximum(spreads, 0) ** 0.25
