"""The pairs of a synset and a literal that are being judged, such as `banque` in the synset of a river's bank."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from synclean.checking.combined.tables.wordnet import WordnetTable
from synclean.numeric.arrays import Bools, Floats, Ints, offsets_of
from synclean.numeric.sparse import Cells, Table, incidence
from synclean.text.sounds import Sounds, likeness, sounds_of
from synclean.wordnet.model import Synset

_LOAD_PER_PART = 20_000
_LOAD_OF_PAIR = 4  # Each two literals of a synset are a load of 1.


def in_parts(synsets: Sequence[Synset]) -> list[slice]:
    """Stretches of synsets that are small enough to measure at once."""
    parts, start, load = [], 0, 0
    for end, synset in enumerate(synsets, 1):
        load += len(synset.literals) * (len(synset.literals) + _LOAD_OF_PAIR)
        if load >= _LOAD_PER_PART or end == len(synsets):
            parts.append(slice(start, end))
            start, load = end, 0
    return parts


class Pairs:
    """Some synsets' pairs, with what several features need of them. The synsets need not be the wordnet's.

    Arrays have an item for each pair: synset after synset, and within one by look-up key.
    """

    def __init__(self, wordnet: WordnetTable, synsets: Sequence[Synset], nodes: Sequence[int] | None = None) -> None:
        self.wordnet, self.synsets, self.vocabulary = wordnet, synsets, wordnet.vocabulary
        self.concepts, self.foreign = wordnet.concepts, wordnet.knowledge.foreign
        self.references = self.foreign.references
        key_of = self.vocabulary.key_of
        keyed = [pair for synset in synsets for pair in sorted([(key_of(each), each) for each in synset.literals])]
        self.keys, self.literals = np.array([key for key, _ in keyed], object), [literal for _, literal in keyed]
        self.words = self.vocabulary.numbers(self.keys.tolist())
        self.sounds = self.vocabulary.sounds[self.words]
        if len(unknown := np.flatnonzero(self.words == self.vocabulary.no_word)):
            self.sounds[unknown] = sounds_of(self.keys[unknown].tolist())

        if nodes is None:
            nodes = list(map(wordnet.node_of, synsets))
        sizes = np.array([len(synset.literals) for synset in synsets], np.int64)
        self.members = Table(offsets_of(sizes), np.arange(len(keyed)), np.ones(len(keyed), np.float32), len(keyed))
        self.synset_of: Ints = np.arange(len(synsets)).repeat(sizes)
        self.synset_nodes = np.array(nodes, np.int64)
        self.nodes: Ints = self.synset_nodes[self.synset_of]
        self.concept = wordnet.concepts_of(self.nodes)
        self.pos: Ints = np.array(list(map(wordnet.pos_of, synsets, nodes)))[self.synset_of]

    def __len__(self) -> int:
        return len(self.literals)

    def free(self, *names: str) -> None:
        """Drop some of the tables below, which a whole wordnet has no room for. One that is asked for is made anew."""
        for name in names:
            vars(self).pop(name, None)

    @cached_property
    def synonyms(self) -> Cells:
        """For each pair, the pairs of its synset, itself included."""
        return self.members.cells(self.synset_of)

    @cached_property
    def is_synonym(self) -> Bools:
        """Which of `synonyms` are other words."""
        return self.keys[self.synonyms.owners] != self.keys[self.synonyms.columns]

    def likeness_to(self, cells: Cells, sounds: Sounds) -> Floats:
        """For each cell, how much its pair's literal sounds like the word in its column."""
        return likeness(self.sounds[cells.owners], sounds[cells.columns])

    @cached_property
    def endings(self) -> Ints:
        return self.vocabulary.endings_of(self.keys.tolist())

    @cached_property
    def pieces(self) -> Cells:
        return self.vocabulary.pieces_of(self.keys.tolist(), self.words).cells(np.arange(len(self)))

    @cached_property
    def source_words(self) -> Cells:
        return self.concepts.words.cells(self.concept)

    @cached_property
    def source_likeness(self) -> Floats:
        return self.likeness_to(self.source_words, self.concepts.word_sounds)

    @cached_property
    def source_spellings(self) -> list[Sequence[str]]:
        """For each synset: its own source words, else its concept's."""
        concepts = self.wordnet.concepts_of(self.synset_nodes).tolist()
        return [s.source_words or self.concepts.source_words(c) for s, c in zip(self.synsets, concepts, strict=True)]

    @cached_property
    def translations(self) -> Cells:
        """The words that the compared references have for each pair's concept."""
        return self.foreign.translations.cells(self.concept)

    @cached_property
    def translation_likeness(self) -> Floats:
        return self.likeness_to(self.translations, self.references.sounds)

    @cached_property
    def stem_senses(self) -> tuple[Cells, Floats]:
        """The concepts for which other languages have a word with the literal's stem, and how many languages do."""
        references = self.references
        cells = references.stem_concepts.cells(references.stem_numbers(self.sounds))
        return cells, np.bitwise_count(references.stem_references[cells.places] & self.foreign.used_set).astype(float)

    def best_in_each_reference(self, values: Floats) -> Floats:
        """From a value for each of `translations` to a row for each pair, with a column for each reference."""
        cells, width = self.translations, len(self.foreign.compared)
        best = np.zeros((len(self), width))
        slots = cells.owners * width + self.foreign.column_of(cells.columns)
        np.maximum.at(best.reshape(-1), slots, values.astype(np.float64, copy=False))
        return best

    @cached_property
    def back_translations(self) -> list[list[str]]:
        """What the request and the bilingual dictionaries translate each literal by: `berge` is `bank` and `shore`."""
        known = self.wordnet.knowledge.translations
        given = [synset.translations or {} for synset in self.synsets]
        return [
            [*given[place].get(literal, ()), *known.get(key, ())]
            for place, literal, key in zip(self.synset_of.tolist(), self.literals, self.keys.tolist(), strict=True)
        ]

    @cached_property
    def neighbours(self) -> Table:
        """The nodes near each synset. A request may bring relations that the wordnet lacks."""
        wordnet = self.wordnet
        table = wordnet.neighbours.take(self.synset_nodes)
        added: list[set[int]] = []
        for synset, node in zip(self.synsets, self.synset_nodes.tolist(), strict=True):
            known = wordnet.synset_at.get(node)
            is_new = synset.relations and (known is None or synset.relations != known.relations)
            added.append(set(wordnet.targets_of(synset)) - {node} if is_new else set())
        return Table.of(table.matrix.maximum(incidence(added, table.matrix.shape))) if any(added) else table
