"""What a literal means outside its synset: for `banque` among the shores, that it also names a firm."""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from synclean.checking.combined.tables.counts import PairCounts
from synclean.checking.combined.tables.pairs import Pairs
from synclean.numeric.arrays import Bools, Floats, Ints
from synclean.numeric.sparse import Cells, dots


class Overlap(NamedTuple):
    """For each source word of each pair's concept, three counts over the other synsets."""

    cells: Cells
    together: Floats  # Those with both the literal and the source word.
    with_word: Floats
    with_literal: Floats

    @property
    def dice(self) -> Floats:
        return 2 * self.together / (self.with_word + self.with_literal + 1)


class OtherSenses:
    """The senses that the wordnet, or the dictionary, gives some pairs' literals besides the ones in question.

    What it says of a pair's own synset is subtracted. So a synset is never evidence for itself, and an edited synset
    can be judged against the wordnet as it was.
    """

    def __init__(self, pairs: Pairs, counts: PairCounts, trust: Floats) -> None:
        self.pairs, self.counts = pairs, counts
        self.trust = trust  # In the pairs themselves.
        self.own = counts.literals.at(pairs.nodes, pairs.words)  # The part of the counts that is to be left out.
        self.total = remainder(counts.totals[pairs.words], self.own)

    @cached_property
    def senses(self) -> Cells:
        """The literal's nodes. `weights` is zero for its own."""
        return self.counts.senses.cells(self.pairs.words)

    @cached_property
    def weights(self) -> Floats:
        return self.senses.values * (self.senses.columns != self.pairs.nodes[self.senses.owners])

    @cached_property
    def sense_concepts(self) -> Ints:
        return self.pairs.wordnet.concepts_of(self.senses.columns)

    @cached_property
    def own_concepts(self) -> Ints:
        """For each of `senses`, the concept in question."""
        return self.pairs.concept[self.senses.owners]

    @cached_property
    def namesake(self) -> Floats:
        """For each of `senses`: 1 for another sense of a source word, and 0.5 if that has another part of speech."""
        return self.pairs.concepts.namesakes.at(self.own_concepts, self.sense_concepts)

    @cached_property
    def is_rival(self) -> Bools:
        return self.namesake > 0

    @cached_property
    def closeness(self) -> Floats:
        """For each of `senses`, the cosine of its vector with that of the concept in question."""
        vectors = self.pairs.concepts.vectors
        return np.maximum(dots(vectors, self.own_concepts, vectors, self.sense_concepts), 0)

    @cached_property
    def ties(self) -> Floats:
        """For each of `senses`: 1 for a direct relation with the synset, and less for a looser tie."""
        return self.pairs.neighbours.at(self.pairs.synset_of[self.senses.owners], self.senses.columns)

    def colexification(self, among: np.uint64) -> tuple[Floats, Floats]:
        """For each of `senses`, how many of these references have one word for both concepts, and how many could."""
        references, one, other = self.pairs.references, self.own_concepts, self.sense_concepts
        agree = np.bitwise_count(self._colexifying & among)
        could = np.bitwise_count(references.covering[one] & references.covering[other] & among)
        return agree.astype(np.float32), could.astype(np.float32)

    @cached_property
    def _colexifying(self) -> np.ndarray:
        return self.pairs.references.colexifying(self.own_concepts, self.sense_concepts)

    @cached_property
    def synonym_weights(self) -> Floats:
        return self.trust[self.pairs.synonyms.columns] * self.pairs.is_synonym

    @cached_property
    def source_words(self) -> Overlap:
        cells, terms = self.pairs.source_words, self.counts.source_words
        owners = cells.owners
        together = terms.together.at(self.pairs.words[owners], cells.columns)
        with_word = remainder(terms.totals[cells.columns], self.counts.filled[self.pairs.nodes][owners])
        return Overlap(cells, remainder(together, self.own[owners]), with_word, self.total[owners])


def remainder(total: Floats, own: Floats) -> Floats:
    rest = total - own
    return rest * (rest > 1e-4)  # Less is rounding error.
