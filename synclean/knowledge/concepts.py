"""The concepts, and what the source says of each: its words, its gloss, its neighbours and its rivals."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from synclean.numeric.arrays import Bools, Floats, Ints
from synclean.numeric.sparse import Table
from synclean.numeric.strings import SearchableStrings, Strings
from synclean.text.keys import fold, literal_key
from synclean.text.sounds import Sounds
from synclean.wordnet.ids import concept_names
from synclean.wordnet.model import Synset

PARTS_OF_SPEECH = ("n", "v", "a", "r", "")
SENSE_FEATURES = ("polysemy", "rank", "share", "uses")  # These are the columns of `Concepts.senses`.


class Concepts:
    """Each table has a row for each concept, and a last, empty one, `none`, for synsets that are tied to no concept.

    A concept's *rivals* are the other senses of its source words: the firm is a rival of the river's `bank`.
    """

    def __init__(self, source_name: str, source_lang: str, arrays: Mapping[str, Any]) -> None:
        self.source_name, self.source_lang = source_name, source_lang  # Both are empty without a source.
        self.vectors: Floats = arrays["vectors"]  # They are close for concepts that are close in meaning.
        self.graph_vectors: Floats = arrays["graph_vectors"]  # They are close where few relations lie between.
        self.none = len(self.vectors) - 1
        self.pos: Ints = arrays["pos"]  # A place in `PARTS_OF_SPEECH`.
        self.ids, self.glosses = Strings("id", arrays), Strings("gloss", arrays)
        self.neighbours = Table.unpack("neighbours", arrays)

        self.words = Table.unpack("words", arrays)  # A value is this sense's share of the source word's uses.
        self.senses: Floats = arrays["senses"]  # It has a row for each cell of `words`.
        self.word_keys = Strings("word_key", arrays)
        self.word_sounds: Sounds = arrays["word_sounds"]
        self.in_source: Bools = np.diff(self.words.starts) > 0
        self.rivals = Table.unpack("rivals", arrays)  # Only the main ones.
        self.namesakes = Table.unpack("namesakes", arrays)  # All rivals as 1, and as 0.5 in another part of speech.
        self.nearby_words = Table.unpack("nearby_words", arrays)  # The source words of related concepts.
        self.spelling_senses = Table.unpack("spelling_senses", arrays)  # By `spelling_number` and concept.

        self.word_lemmas = Table.unpack("word_lemmas", arrays)  # The source words as they would stand in a gloss.
        self.gloss_lemmas = Table.unpack("gloss_lemmas", arrays)
        self.telling_lemmas = Table.unpack("telling_lemmas", arrays)  # The rarest of the gloss's.
        self.lemma_sounds: Sounds = arrays["lemma_sounds"]

        self._spellings, self._examples = Strings("spellings", arrays), Strings("examples", arrays)
        self._spelling_keys = SearchableStrings("spelling_key", arrays)
        self._names, self._named = SearchableStrings("name", arrays), arrays["named"].data

    def source_words(self, concept: int) -> list[str]:
        """The concept's words in the source, the most used first."""
        return _split(self._spellings[concept])

    def examples(self, concept: int) -> list[str]:
        return _split(self._examples[concept])

    def spelling_number(self, word: str) -> int:
        """The row of `spelling_senses` for a word of the source's language; 0, an empty row, if the source lacks it."""
        return self._spelling_keys.number_of(literal_key(word, self.source_lang)) or 0

    def find(self, synset: Synset, numbering: str) -> int:
        """The synset's concept: by its ILI or id, else by its source words and gloss, else `none`.

        `numbering` is the version of WordNet that bare offsets are in, as `numbering_of` tells it.
        """
        for name in concept_names(synset, numbering):
            if number := self._names.number_of(name):
                return self._named[number]
        return self._described_by(synset) if synset.source_words else self.none

    def _described_by(self, synset: Synset) -> int:
        """The one concept that has all these source words and, if several do, this gloss."""
        senses = [set(self.senses_of([word])) for word in synset.source_words]
        candidates = set.intersection(*senses)
        if pos := synset.part_of_speech:
            candidates = {concept for concept in candidates if PARTS_OF_SPEECH[self.pos[concept]] in (pos, "")}
        if len(candidates) > 1 and (gloss := fold(synset.gloss).strip()):
            known = {concept: fold(self.glosses[concept]) for concept in candidates}
            candidates = {concept for concept, text in known.items() if text and (gloss in text or text in gloss)}
        return candidates.pop() if len(candidates) == 1 else self.none

    def senses_of(self, words: Sequence[str]) -> list[int]:
        """The concepts of these words of the source's language."""
        rows = np.array(list(map(self.spelling_number, words)), np.int64)
        return self.spelling_senses.cells(rows).columns.tolist()


def _split(text: str) -> list[str]:
    return text.split("\t") if text else []
