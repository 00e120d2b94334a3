"""The wordnet in the corpus's vector space: a vector for each literal, and for what surrounds each synset."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
from threadpoolctl import threadpool_limits

from synclean.arrays import Floats, unit_rows
from synclean.checking.combined.cells import Table, incidence, scaled, unit_length
from synclean.checking.combined.survey import Survey, Tally
from synclean.corpus.corpus import Corpus
from synclean.corpus.vectors import WordVectors
from synclean.text.keys import fold
from synclean.text.tokens import split_tokens

_COMMON = 1e-3  # the frequency at which a word counts half in a phrase (Arora, Liang and Ma, 2017)
_RELIABLE_USES = 200
_SAMPLED_SYNSETS = 4_000
_FEWEST_TO_GENERALISE = 2_000  # literals with vectors
_KNOWN_SHARE = 0.7  # of a gloss's words that the corpus must know, or the gloss is in another language


class Usage:
    def __init__(self, survey: Survey, trusted: Tally, corpus: Corpus, vectors: WordVectors) -> None:
        self.corpus, self._survey, self._trusted, self._lemma_vectors = corpus, survey, trusted, vectors.matrix
        self._lemma_weights = _COMMON / (_COMMON + corpus.lemma_counts[: len(vectors.matrix)] / corpus.word_count)
        self._counts = corpus.lemma_counts.data
        self.vectors, self.reliability = self.describe([*survey.keys, ""])  # by word
        # An ambiguous word's vector is mostly about its other senses.
        members = scaled(trusted.literals.matrix, columns=self.reliability * (1 + survey.counted.totals) ** -0.25)
        self.members = Table.of(scaled(members, rows=np.maximum(members.sum(axis=1), 1) ** -0.5))  # by node and word
        self.node_vectors: Floats = self.members.matrix @ self.vectors

    def describe(self, keys: Sequence[str]) -> tuple[Floats, Floats]:
        """A unit vector for each look-up key, and from 0 to 1 how far it can be relied on."""
        lemmas = list(map(self._lemmas, keys))
        rarest = np.array([min(map(self._counts.__getitem__, each)) if all(each) else 0 for each in lemmas])
        vectors = self._sum(lemmas)
        reliability = np.clip(np.log1p(rarest) / np.log(_RELIABLE_USES), 0.1, 1) * vectors.any(axis=1)
        return vectors, reliability * np.where([len(each) > 1 for each in lemmas], 0.5, 1)

    def describe_glosses(self, glosses: Sequence[str]) -> Floats:
        """A unit vector for each gloss in the corpus's language, and zeros for any other."""
        lemmas = [self._lemmas(fold(gloss, self.corpus.lang), guess=False) for gloss in glosses]
        return self._sum([each if each.count(0) <= (1 - _KNOWN_SHARE) * len(each) else [] for each in lemmas])

    def _sum(self, lemmas: Sequence[Sequence[int]]) -> Floats:
        known = len(self._lemma_vectors)
        rows = incidence([[lemma for lemma in each if lemma < known] for each in lemmas], (len(lemmas), known))
        return unit_rows(scaled(rows, columns=self._lemma_weights) @ self._lemma_vectors)

    def _lemmas(self, key: str, guess: bool = True) -> list[int]:
        """The lemma of each of the key's words; 0 for one that the corpus lacks."""
        number_of = self.corpus.keys.number_of
        whole = key.isalpha() and (number_of(key) or self.corpus.lang not in ("zh", "ja"))
        lemmas = []
        for word in [key] if whole else map(str.strip, split_tokens(key, self.corpus.lang)):
            if (lemma := number_of(word)) and self._counts[lemma]:
                lemmas.append(lemma)
            elif any(map(str.isalpha, word)):
                lemmas.append(min(self.corpus.find_key(word, "").lemmas(), default=0) if lemma or guess else 0)
        return lemmas or [0]

    @cached_property
    def translated(self) -> tuple[Table, Floats]:
        """For each lemma of the source's glosses: the words that the wordnet translates it by, and their vector."""
        concepts = self._survey.concepts
        prominence = np.nan_to_num((cells := concepts.words.cells(np.arange(concepts.none + 1))).max(cells.values))
        senses = scaled(concepts.word_lemmas.matrix, rows=prominence)
        table = Table.of(unit_length(senses.T @ self.members.matrix[: concepts.none + 1]))
        return table, table.matrix @ self.vectors

    @cached_property
    def typical(self) -> tuple[Floats, Floats] | None:
        """The mean and covariance of synsets' vectors. Some words are close to all of them, which says little."""
        filled = np.flatnonzero(np.diff(self.members.starts))
        if np.count_nonzero(self.reliability) < _FEWEST_TO_GENERALISE:
            return None
        sample = unit_rows(self.node_vectors[filled[:: len(filled) // _SAMPLED_SYNSETS + 1]]).astype(np.float64)
        with threadpool_limits(1):
            return sample.mean(axis=0), np.cov(sample.T)

    @cached_property
    def to_meaning(self) -> Floats | None:
        """A ridge regression from a word's vector in the corpus to the vectors of its concepts."""
        known = np.flatnonzero((self.reliability > 0) & (self._trusted.by_concept.sum(axis=0) > 0))
        if len(known) < _FEWEST_TO_GENERALISE:
            return None
        weighted = self.vectors[known].T * self.reliability[known].astype(np.float32)
        with threadpool_limits(1):
            scatter = weighted @ self.vectors[known] + 3 * np.eye(len(weighted))
            return np.linalg.solve(scatter, weighted @ unit_rows(self._trusted.meanings[known]))
