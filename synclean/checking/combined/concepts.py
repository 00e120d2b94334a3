"""What the source and the reference wordnets say about each concept, as arrays."""

import json
from collections.abc import Mapping
from functools import cached_property
from pathlib import Path
from typing import Any, Self

import numpy as np

from synclean.checking.combined.identifiers import portable_id
from synclean.corpus.strings import SearchableStrings, Strings
from synclean.numeric.arrays import Bools, Floats, Ints, save_array
from synclean.numeric.sparse import Table
from synclean.text.keys import fold, literal_key
from synclean.text.sounds import Words, as_array
from synclean.wordnet.model import Synset

# The columns of `Concepts.senses`.
SENSE_FACTS = ("polysemy", "rank", "share", "uses", "usual", "dominant", "translated")


class Concepts:
    """Every table has a row for each concept, and a last, empty one for synsets that are tied to none."""

    def __init__(self, facts: Mapping[str, Any], arrays: Mapping[str, Any]) -> None:
        self.facts, self.arrays = facts, arrays
        self.source_name: str = facts["source_name"]  # empty without a source
        self.source_lang: str = facts["source_lang"]
        self.reference_names: list[str] = facts["reference_names"]
        self.reference_langs: list[str] = facts["reference_langs"]
        self.vectors: Floats = arrays["vectors"]  # close for concepts that are close in meaning
        self.graph_vectors: Floats = arrays["graph_vectors"]  # and for those that few relations lie between
        self.none = len(self.vectors) - 1
        self.ids, self.glosses = Strings("id", arrays), Strings("gloss", arrays)
        self.neighbours = Table.unpack("neighbours", arrays)

        self.words = Table.unpack("words", arrays)  # source words; a value is this sense's share of the word's uses
        self.senses: Floats = arrays["senses"]  # a row for each cell of `words`
        self.word_keys, self.word_sounds = self._words("word_key"), self._words("word_sound")
        self.rivals = Table.unpack("rivals", arrays)  # the main other senses of the concept's source words
        self.namesakes = Table.unpack("namesakes", arrays)  # all of them: 1, or 0.5 in another part of speech
        self.word_lemmas = Table.unpack("word_lemmas", arrays)  # the source words as they would stand in a gloss
        self.gloss_lemmas = Table.unpack("gloss_lemmas", arrays)
        self.telling_lemmas = Table.unpack("telling_lemmas", arrays)  # the rarest of those
        self.lemma_sounds = self._words("lemma_sound")
        self.nearby_words = Table.unpack("nearby_words", arrays)  # the source words of related concepts
        self.in_source: Bools = np.diff(self.words.starts) > 0

        self.translations = Table.unpack("translations", arrays)  # the references' words, one reference after another
        self.reference_of: Ints = arrays["reference_of"]
        self.translation_keys = Strings("translation_key", arrays)
        self.translation_sounds = self._words("translation_sound")
        self.translation_polysemy: Floats = arrays["translation_polysemy"]
        self.stems = SearchableStrings("stem", arrays)  # of those words; the first is the empty one
        self.stem_concepts = Table.unpack("stem_concepts", arrays)  # how many words with the stem a concept has
        self.covered: Bools = arrays["covered"]  # by concept and reference
        self._spellings = Strings("spellings", arrays)

    def _words(self, name: str) -> Words:
        strings = Strings(name, self.arrays)
        return as_array(strings.first(len(strings)))

    def save(self, folder: Path) -> None:
        (folder / "facts.json").write_text(json.dumps(self.facts))
        for name, array in self.arrays.items():
            save_array(folder / f"{name}.npy", array)

    @classmethod
    def load(cls, folder: Path) -> Self:
        arrays = {file.stem: np.asarray(np.load(file, mmap_mode="r")) for file in folder.glob("*.npy")}
        return cls(json.loads((folder / "facts.json").read_bytes()), arrays)

    @cached_property
    def by_id(self) -> dict[str, int]:
        return self._numbers("id")

    @cached_property
    def by_ili(self) -> dict[str, int]:
        return self._numbers("ili")

    def _numbers(self, name: str) -> dict[str, int]:
        return {key: number for number, key in enumerate(Strings(name, self.arrays).first(self.none)) if key}

    def source_words(self, concept: int) -> list[str]:
        spellings = self._spellings[concept]
        return spellings.split("\t") if spellings else []

    def find(self, synset: Synset, by_id: bool = True) -> int:
        """The synset's concept: by its ILI, else its id, else its source words and gloss."""
        concept = self.by_ili.get(synset.ili) if synset.ili else None
        if concept is None and by_id:
            concept = self.by_id.get(portable_id(synset.id))
        if concept is None and synset.source_words:
            concept = self._described_by(synset)
        return self.none if concept is None else concept

    @cached_property
    def _senses_of_words(self) -> dict[str, list[int]]:
        cells = self.words.cells(np.arange(self.none))
        senses: dict[str, list[int]] = {}
        for key, concept in zip(self.word_keys[cells.columns].tolist(), cells.owners.tolist(), strict=True):
            senses.setdefault(key, []).append(concept)
        return senses

    def _described_by(self, synset: Synset) -> int | None:
        """The one concept that has all these source words and, if several do, this gloss."""
        senses = [self._senses_of_words.get(literal_key(word, self.source_lang), ()) for word in synset.source_words]
        candidates = set(senses[0]).intersection(*senses[1:])
        if pos := synset.part_of_speech:
            candidates = {concept for concept in candidates if chr(self.arrays["pos"][concept]) in (pos, " ")}
        if len(candidates) > 1 and (gloss := fold(synset.gloss).strip()):
            known = {concept: fold(self.glosses[concept]) for concept in candidates}
            candidates = {concept for concept, text in known.items() if text and (gloss in text or text in gloss)}
        return candidates.pop() if len(candidates) == 1 else None
