"""The part of the knowledge that may speak about one wordnet."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from synclean.knowledge.concepts import Concepts
from synclean.knowledge.references import References
from synclean.numeric.arrays import Bools, Floats, Ints
from synclean.numeric.sparse import Table, scaled
from synclean.text.keys import literal_key
from synclean.wordnet.ids import numbering_of
from synclean.wordnet.model import Synset

WORDNET_WEIGHT = 0.4  # A pair in another wordnet counts for so much of one in a dictionary.


class Foreign:
    """The references in other languages."""

    def __init__(self, references: References, used: Sequence[int], compared: Sequence[int]) -> None:
        self.references, self.used, self.compared = references, used, compared
        self.used_set = references.set_of(used)
        self.dictionary_set = references.set_of([place for place in used if references.listed[place].is_dictionary])
        self._column_of = np.full(len(references.listed), -1, np.int8)
        self._column_of[list(compared)] = np.arange(len(compared))

    def __bool__(self) -> bool:
        return bool(self.used)

    def column_of(self, words: Ints) -> Ints:
        """The place in `compared` of each word's reference."""
        return self._column_of[self.references.reference_of[words]]

    @cached_property
    def translations(self) -> Table:
        """The words of the compared references, by concept."""
        table = self.references.translations
        if len(self.compared) == len(self.references.listed):
            return table
        return Table.of(scaled(table.matrix, columns=self._column_of[self.references.reference_of] >= 0))

    @cached_property
    def covered(self) -> Bools:
        """Whether each compared reference has a word for each concept."""
        table = self.translations
        covered = np.zeros((len(table.starts) - 1, len(self.compared)), bool)
        covered[np.arange(len(covered)).repeat(np.diff(table.starts)), self.column_of(table.columns)] = True
        return covered


class Dictionary:
    """The senses of a language's words, from the references in that language: `avocat` is a lawyer and a fruit."""

    def __init__(self, references: References, places: Sequence[int], lang: str) -> None:
        self._references, self._lang = references, lang
        self.listed = [references.listed[place] for place in places]
        self._weights = np.zeros(len(references.listed), np.float32)
        self._weights[list(places)] = [1 if each.is_dictionary else WORDNET_WEIGHT for each in self.listed]
        self._words = np.concatenate([np.zeros(0, np.int64), *map(references.words_of, places)])

    def __bool__(self) -> bool:
        return bool(self.listed)

    @property
    def names(self) -> list[str]:
        """Those of its references, each once."""
        return list(dict.fromkeys(each.name for each in self.listed))

    def pairs(self) -> tuple[Ints, Ints, Floats]:
        """For each pair, its word's place in `keys` and `spellings`, its concept and its weight."""
        cells = self._references.senses.cells(self._words)
        weights = self._weights[self._references.reference_of[self._words]]
        return cells.owners, cells.columns, weights[cells.owners]

    def keys(self) -> list[str]:
        """Every word's look-up key."""
        return list(map(self._references.keys.__getitem__, self._words.tolist()))

    def spellings(self) -> list[str]:
        """Every word as the dictionary spells it."""
        return list(map(self._references.spellings.__getitem__, self._words.tolist()))

    def senses(self, word: str) -> dict[int, float]:
        """The word's concepts, each with 1 if a dictionary has it and `WORDNET_WEIGHT` if only a wordnet does."""
        words, _ = self._references.words_spelt([literal_key(word, self._lang)])
        cells = self._references.senses.cells(words)
        weights = self._weights[self._references.reference_of[words]][cells.owners]
        ranked = sorted(zip(weights.tolist(), cells.columns.tolist(), strict=True))
        return {concept: weight for weight, concept in ranked if weight}

    def words(self, concept: int) -> list[str]:
        """The words for a concept, a dictionary's before a wordnet's."""
        words = self._references.translations.cells(np.array([concept])).columns
        weights = self._weights[self._references.reference_of[words]]
        ranked = words[np.argsort(-weights, kind="stable")][: np.count_nonzero(weights)]
        return list(dict.fromkeys(map(self._references.spellings.__getitem__, ranked.tolist())))


@dataclass(frozen=True, eq=False)
class Selection:
    """What `Knowledge.select` returns. No copy of the wordnet has a part in it."""

    lang: str  # As it was given, or else as the references suggest it.
    capitalises_nouns: bool  # Whether all nouns have a capital, as in German.
    numbering: str  # The version of WordNet that the wordnet's bare offsets are in.
    tied: Sequence[int]  # The concept of each of its synsets.
    concepts: Concepts
    foreign: Foreign
    dictionary: Dictionary
    translations: Mapping[str, Sequence[str]]  # From bilingual dictionaries: `banque` has `bank`.
    evidence: Sequence[str]  # What was selected, in a few words each.
    remarks: Sequence[str]

    def concept_of(self, synset: Synset) -> int:
        """Any synset's concept. A bare offset is read in the wordnet's numbering, and a lone synset's in its own."""
        return self.concepts.find(synset, self.numbering if self.tied else numbering_of([synset]))
