"""The wordnet in the corpus's vector space: a vector for each literal, and for what surrounds each synset."""

from collections.abc import Sequence
from functools import cached_property, partial

import numpy as np
from scipy import sparse

from synclean.checking.combined.findings import Findings
from synclean.checking.combined.tables.counts import PairCounts
from synclean.checking.combined.tables.wordnet import WordnetTable
from synclean.corpus.corpus import Corpus
from synclean.corpus.vectors import WordVectors
from synclean.numeric.arrays import Floats, Ints, normalise_rows, unit_rows
from synclean.numeric.sparse import Table, binary, incidence, scaled
from synclean.numeric.vector_table import VectorTable
from synclean.running.threads import map_in_two_threads
from synclean.text.keys import fold
from synclean.text.languages import written_without_spaces
from synclean.text.tokens import split_tokens

_COMMON = 1e-3  # the frequency at which a word counts half in a phrase (Arora, Liang and Ma, 2017)
_RELIABLE_USES = 200
_OWN_WEIGHT = 2  # of a synset among its neighbours
_SAMPLED_SYNSETS = 800
_SHARPNESS = 25
_RIDGE = 3
_WORDS_AT_ONCE = 1_000
_FEWEST_TO_GENERALISE = 2_000  # literals with vectors
_LONGEST_GLOSS = 1_000  # characters
_KNOWN_SHARE = 0.7  # of a gloss's words that the corpus must know, or the gloss is in another language


class Usage:
    """How a corpus uses the wordnet's words: `rive` stands among the same words as `berge`, and `banque` does not."""

    def __init__(
        self, wordnet: WordnetTable, trusted: PairCounts, corpus: Corpus, vectors: WordVectors, findings: Findings
    ) -> None:
        self.corpus, self._wordnet, self._trusted, self._lemma_vectors = corpus, wordnet, trusted, vectors.matrix
        self._lemma_weights = _COMMON / (_COMMON + corpus.lemma_counts[: len(vectors.matrix)] / corpus.word_count)
        self._unspaced = written_without_spaces(corpus.lang)
        self._counts = corpus.lemma_counts.data
        vocabulary = wordnet.vocabulary
        # These two are by word. A word that only the dictionary has is described when it is asked about.
        lemmas = [
            findings.of(f"lemmas {key}", partial(self._lemmas, key)) for key in vocabulary.keys[: vocabulary.own_count]
        ]
        self.vectors, self.reliability = self._described(lemmas + [[0]] * (vocabulary.no_word + 1 - len(lemmas)))
        # An ambiguous word's vector is mostly about its other senses.
        members = scaled(
            trusted.literals.matrix,
            columns=self.reliability * (1 + binary(trusted.literals.matrix).sum(axis=0)) ** -0.25,
        )
        self.members = Table.of(scaled(members, rows=np.maximum(members.sum(axis=1), 1) ** -0.5))  # by node and word
        self.node_vectors = VectorTable.of_sums(self.members.matrix, self.vectors)

    def describe(self, keys: Sequence[str]) -> tuple[VectorTable, Floats]:
        """A unit vector for each look-up key, and from 0 to 1 how far it can be relied on."""
        return self._described(list(map(self._lemmas, keys)))

    def _described(self, lemmas: Sequence[Sequence[int]]) -> tuple[VectorTable, Floats]:
        rarest = np.array([min(map(self._counts.__getitem__, each)) if all(each) else 0 for each in lemmas])
        vectors = self._sum(lemmas)
        reliability = np.clip(np.log1p(rarest) / np.log(_RELIABLE_USES), 0.1, 1) * (vectors.squares > 0)
        return vectors, reliability * np.where([len(each) > 1 for each in lemmas], 0.5, 1)

    def describe_glosses(self, glosses: Sequence[str]) -> VectorTable:
        """A unit vector for each gloss in the corpus's language, and zeros for any other."""
        lemmas = [self._lemmas(fold(gloss[:_LONGEST_GLOSS], self.corpus.lang), guess=False) for gloss in glosses]
        return self._sum([each if each.count(0) <= (1 - _KNOWN_SHARE) * len(each) else [] for each in lemmas])

    def _sum(self, lemmas: Sequence[Sequence[int]]) -> VectorTable:
        known = len(self._lemma_vectors)
        rows = incidence([[lemma for lemma in each if 0 < lemma < known] for each in lemmas], (len(lemmas), known))
        return VectorTable.of_sums(scaled(rows, columns=self._lemma_weights), self._lemma_vectors, as_units=True)

    def _lemmas(self, key: str, guess: bool = True) -> list[int]:
        """The lemma of each of the key's words; 0 for one that the corpus lacks."""
        number_of = self.corpus.keys.number_of
        if self._unspaced and not number_of(key):
            return sorted(self.corpus.find_key(key, "").lemmas()) or [0]
        lemmas = []
        for word in [key] if key.isalpha() else map(str.strip, split_tokens(key, self.corpus.lang)):
            if (lemma := number_of(word)) and self._counts[lemma]:
                lemmas.append(lemma)
            elif any(map(str.isalpha, word)):
                lemmas.append(min(self.corpus.find_key(word, "").lemmas(), default=0) if lemma or guess else 0)
        return lemmas or [0]

    @cached_property
    def translated(self) -> tuple[Table, VectorTable]:
        """For each lemma of the source's glosses: the words that the wordnet translates it by, and their vector."""
        concepts = self._wordnet.concepts
        prominence = np.nan_to_num((cells := concepts.words.cells(np.arange(concepts.none + 1))).max(cells.values))
        senses = scaled(concepts.word_lemmas.matrix, rows=prominence)
        table = Table.of(unit_rows(senses.T @ self.members.matrix[: concepts.none + 1]))
        return table, VectorTable.of_sums(table.matrix, self.vectors)

    @cached_property
    def surroundings(self) -> tuple[Table, VectorTable]:
        """For each node: the words of it and its neighbours, and their vector."""
        size = len(self.node_vectors.rows)
        near = self._wordnet.neighbours.matrix + _OWN_WEIGHT * sparse.eye_array(size, dtype=np.float32)
        near = scaled(near, columns=np.diff(self.members.starts) > 0)
        vectors = VectorTable.of_sums(near, self.node_vectors)
        return Table.of(near @ self.members.matrix), vectors

    @cached_property
    def generalised(self) -> "Generalised | None":
        """None for a wordnet that is too small to generalise from."""
        known = np.flatnonzero(self.reliability)
        if len(known) < _FEWEST_TO_GENERALISE:
            return None
        filled = np.flatnonzero(np.diff(self.members.starts))
        sample = unit_rows(self.surroundings[1][filled[:: len(filled) // _SAMPLED_SYNSETS + 1]])
        tied = known[self._trusted.by_concept.sum(axis=0)[known] > 0]
        vectors = self.vectors[tied]
        weighted = vectors.T * self.reliability[tied].astype(np.float32)
        scatter = weighted @ vectors + _RIDGE * np.eye(len(weighted))
        to_meaning = np.linalg.solve(scatter, weighted @ normalise_rows(self._trusted.meanings[tied]))
        return Generalised(sample, to_meaning.astype(np.float32), self.vectors)


class Generalised:
    """What the whole wordnet teaches about any word's vector."""

    def __init__(self, synsets: Floats, to_meaning: Floats, vectors: VectorTable) -> None:
        self._synsets, self._to_meaning = synsets, to_meaning
        described = np.zeros((len(vectors.matrix), 3 + to_meaning.shape[1]), np.float32)

        def describe(start: int) -> None:
            part = slice(start, start + _WORDS_AT_ONCE)
            described[part] = self._describe(vectors.matrix[part])

        list(map_in_two_threads(describe, range(1, len(described), _WORDS_AT_ONCE)))
        self._described = VectorTable(vectors.rows, described)

    def _describe(self, vectors: Floats) -> Floats:
        cosines = vectors @ self._synsets.T
        highest = np.log(np.exp(_SHARPNESS * cosines).mean(axis=1)) / _SHARPNESS
        guessed = unit_rows(vectors @ self._to_meaning)
        return np.column_stack([cosines.mean(axis=1), cosines.std(axis=1), highest, guessed])

    def of(self, words: Ints, vectors: Floats, new: Ints) -> tuple[Floats, Floats]:
        """For each word: the mean, spread and soft maximum of its cosines with synsets at large, and the concept
        vector that words used like it tend to have. Those in the places `new` are not in the wordnet."""
        rows = self._described[words]
        if len(new):
            rows[new] = self._describe(vectors[new])
        return rows[:, :3], rows[:, 3:]
