"""Counts over a set of pairs, such as how often `rive` is in a synset that has the source word `shore`."""

from functools import cached_property

import numpy as np
from scipy import sparse

from synclean.checking.combined.tables.wordnet import WordnetTable
from synclean.knowledge.concepts import PARTS_OF_SPEECH
from synclean.numeric.arrays import Floats, Ints, run_starts
from synclean.numeric.sparse import Table, binary, scaled, strongest
from synclean.numeric.vector_table import VectorTable

_MOST_SENSES = 32  # Only so many of a word's synsets are compared one by one.
_LARGEST_COUNTED_SYNSET = 100


class TermCounts:
    """How often each word is in a synset whose concept has each *term*, such as a source word."""

    def __init__(self, by_concept: sparse.csr_array, filled: Floats, terms: Table) -> None:
        present = binary(terms.matrix)
        self.together = Table.of(by_concept.T @ present)
        self.totals: Floats = filled[: present.shape[0]] @ present


class PairCounts:
    """Pairs of a node and a word, each with a weight: the wordnet's own, or its language's dictionary's."""

    def __init__(self, wordnet: WordnetTable, nodes: Ints, words: Ints, weights: Floats) -> None:
        self._concepts, self._vocabulary, self._pos = wordnet.concepts, wordnet.vocabulary, wordnet.pos
        order = np.lexsort((-weights, words, nodes))
        order = order[run_starts(nodes[order] << 32 | words[order])]  # Two spellings of a word count once.
        shape = wordnet.no_node + 1, wordnet.vocabulary.no_word + 1
        matrix = sparse.csr_array((weights[order], (nodes[order], words[order])), shape)
        self.literals = Table.of(matrix)  # By node and word.
        self.totals: Floats = matrix.sum(axis=0)  # By word.
        self.filled: Floats = np.minimum(matrix.sum(axis=1), 1)  # By node.
        self.synset_count = int(np.count_nonzero(self.filled))
        self.by_concept = self.literals.matrix[: self._concepts.none + 1]

    @cached_property
    def senses(self) -> Table:
        """Each word's weightiest nodes."""
        return strongest(self.literals.matrix.T, _MOST_SENSES)

    @cached_property
    def is_small(self) -> Floats:
        return (np.diff(self.literals.starts) <= _LARGEST_COUNTED_SYNSET).astype(np.float32)

    @cached_property
    def together(self) -> Table:
        """How often two words share a synset. Huge synsets are left out, as their pairs would fill memory."""
        small = self.literals.matrix[np.flatnonzero(self.is_small)]
        return Table.of(small.T @ small)

    @cached_property
    def endings(self) -> Floats:
        """How many pairs have each ending and part of speech."""
        nodes, words = self.literals.matrix.tocoo().coords
        endings = self._vocabulary.endings
        counts = np.zeros((endings.max() + 1, len(PARTS_OF_SPEECH)))
        np.add.at(counts, (endings[words], self._pos[nodes]), self.literals.values)
        return counts

    def _with(self, terms: Table) -> TermCounts:
        return TermCounts(self.by_concept, self.filled, terms)

    @cached_property
    def source_words(self) -> TermCounts:
        return self._with(self._concepts.words)

    @cached_property
    def word_lemmas(self) -> TermCounts:
        return self._with(self._concepts.word_lemmas)

    @cached_property
    def sense_shares(self) -> Table:
        """The share of each source word's uses that falls on each word's synsets."""
        return Table.of(self.by_concept.T @ self._concepts.words.matrix)

    @cached_property
    def meanings(self) -> VectorTable:
        """The sum of the vectors of each word's concepts."""
        return VectorTable.of_sums(self.by_concept.T.tocsr(), self._concepts.vectors)

    @cached_property
    def node_pieces(self) -> Table:
        """The weight of the words with each piece, in each node."""
        return Table.of(self.literals.matrix @ self._vocabulary.pieces.matrix)

    @cached_property
    def piece_totals(self) -> Floats:
        return self.totals @ self._vocabulary.pieces.matrix

    def piece_meanings(self, pieces: Ints) -> Floats:
        """The sum of the vectors of the concepts of all the words with each of these pieces."""
        of_several, only_words = self._piece_meanings
        sums, words = of_several[pieces], only_words.take(pieces)
        of_one = (words >= 0).nonzero()[0]
        sums[of_one] = self.meanings[words[of_one]]
        return sums

    @cached_property
    def _piece_meanings(self) -> tuple[VectorTable, Ints]:
        """Most pieces are in only one word, whose vector needs no copy. For them this has the word, and else -1."""
        words = scaled(self._vocabulary.pieces.matrix.T, columns=self.meanings.rows > 0)
        has_one = np.diff(words.indptr) == 1
        only_words = np.full(len(has_one), -1)
        only_words[has_one] = words.indices[words.indptr[:-1][has_one]]
        return VectorTable.of_sums(scaled(words, rows=~has_one), self.meanings), only_words

    @cached_property
    def piece_lemmas(self) -> TermCounts:
        """How often a word with each piece is in a synset with each source word: `-ufer` goes with `bank`."""
        by_concept = self.node_pieces.matrix[: self._concepts.none + 1]
        return TermCounts(by_concept, self.filled, self._concepts.word_lemmas)
