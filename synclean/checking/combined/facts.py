"""The words and synsets behind the figures, for reasons and better synsets. Each is worked out only if asked for."""

from functools import cached_property

import numpy as np

from synclean.checking.combined.evidence.source import alignment
from synclean.checking.combined.examination import Findings
from synclean.numeric.arrays import Bools, Floats, offsets_of
from synclean.numeric.sparse import Cells
from synclean.text.keys import literal_key
from synclean.text.sounds import COGNATE, likeness

_TRUSTED = 0.6
_CLEARLY_MORE = 0.1
_CORPUS_SAY = 1.0  # of a cosine beside trust
_CLOSE_COGNATE = 0.8


class Facts:
    """Lists have an item for each pair, and -1 for none."""

    def __init__(self, findings: Findings, doubted: Bools) -> None:
        self._doubted = doubted
        self.elsewhere, self._figures, self._in_corpus = findings
        self.pairs = self.elsewhere.pairs
        self.survey, self.concepts = self.pairs.survey, self.pairs.concepts
        self._lists: dict[str, list[float]] = {}
        self._synset_of: list[int] = self.pairs.synset_of.tolist()

    def figure(self, name: str, pair: int) -> float:
        """NaN, which fails every comparison, for one that was not measured."""
        if name not in self._lists:
            self._lists[name] = self._figures.get(name, np.full(len(self.pairs), np.nan)).tolist()
        return self._lists[name][pair]

    def source_words(self, pair: int) -> list[str]:
        return list(self.pairs.source_spellings[self._synset_of[pair]])

    def fellows(self, pair: int) -> list[tuple[str, float]]:
        """The synset's other words that the corpus has, the most trusted first, each with its cosine with this one."""
        starts, cells = self._fellow_cells
        ranked = sorted(cells[starts[pair] : starts[pair + 1]], key=lambda cell: -cell[0])
        words = {self.pairs.keys[other]: (other, cosine) for weight, other, cosine in ranked if weight > 0}
        return [(self.pairs.literals[other].strip(), cosine) for other, cosine in words.values()]

    @cached_property
    def _fellow_cells(self) -> tuple[list[int], list[tuple[float, int, float]]]:
        cells, found = self.pairs.fellows, self._in_corpus
        listed = (found.fellow_weights.tolist(), cells.columns.tolist(), found.to_fellows.tolist()) if found else ()
        return offsets_of(cells.counts).tolist(), list(zip(*listed, strict=True))

    @cached_property
    def aligned(self) -> list[int]:
        """The cell of `Concepts.words` for the source word that the literal most probably translates."""
        cells = self.pairs.source_words
        return np.append(cells.places, -1)[cells.best(alignment(self.elsewhere))].tolist()

    def translated_word(self, pair: int, also_in: int | None = None) -> str:
        """That source word; or, of those that another concept also has, the likeliest."""
        words = self.concepts.source_words(int(self.pairs.concept[pair]))
        if also_in is not None:
            theirs = set(map(literal_key, self.concepts.source_words(also_in)))
            words = [word for word in words if literal_key(word) in theirs]
        if len(words) < 2:
            return "".join(words)
        key = self.concepts.word_keys[self.concepts.words.columns[self.aligned[pair]]]
        return next((word for word in words if literal_key(word) == key), words[0])

    @cached_property
    def cognate(self) -> list[int]:
        """The references' word for the concept that is most like the literal."""
        alike = self.pairs.translation_likeness
        return _best(self.pairs.translations, alike, alike > COGNATE)

    @cached_property
    def main_home(self) -> list[int]:
        """The node where the literal is trusted most, if clearly more than here."""
        return _best(self.elsewhere.homes, self._aptness, self._is_better_home)

    @cached_property
    def rival_home(self) -> list[int]:
        """The same among the other senses of the source words."""
        return _best(self.elsewhere.homes, self._aptness, self._is_better_home & self.elsewhere.is_rival)

    @cached_property
    def _aptness(self) -> Floats:
        """Trust favours a source word's main sense, so the corpus helps to choose among the trusted synsets."""
        return self.elsewhere.weights + (_CORPUS_SAY * self._in_corpus.in_homes if self._in_corpus else 0)

    @cached_property
    def _is_better_home(self) -> Bools:
        elsewhere = self.elsewhere
        return elsewhere.weights >= np.maximum(_TRUSTED, elsewhere.trust[elsewhere.homes.owners] + _CLEARLY_MORE).clip(
            0, 0.9
        )

    @cached_property
    def home_pos(self) -> list[int]:
        homes = self.elsewhere.homes
        return self.survey.pos[_best(homes, self.elsewhere.weights, self.elsewhere.weights > 0)].tolist()

    @cached_property
    def rival_by_cognates(self) -> list[int]:
        """Another sense of the source words that has a cognate of the literal, where this sense has none."""
        pairs, concepts = self.pairs, self.concepts
        asked = self._doubted & (np.array(self.cognate) < 0) & (np.array(self.main_home) < 0)
        rivals = concepts.rivals.cells(np.where(asked, pairs.concept, concepts.none))
        words = concepts.translations.cells(rivals.columns)
        alike = likeness(pairs.sounds[rivals.owners[words.owners]], concepts.translation_sounds[words.columns])
        votes = words.sum(alike * (alike >= _CLOSE_COGNATE))
        return _best(rivals, votes, votes > 0)

    def better_node(self, pair: int) -> int:
        """A synset of the wordnet where the literal fits better."""
        node = self.other_sense(pair)
        return node if node in self.survey.synset_at else self.main_home[pair]

    def other_sense(self, pair: int) -> int:
        """The sense of a source word that the literal more probably translates."""
        if self.rival_home[pair] >= 0 or self.main_home[pair] >= 0:
            return self.rival_home[pair]
        return self.rival_by_cognates[pair]


def _best(cells: Cells, values: Floats, among: Bools) -> list[int]:
    return np.append(cells.columns, -1)[cells.best(values, among)].tolist()
