"""The wordnet under test, laid out for quick questions about any pair of a synset and a literal."""

from collections import Counter
from collections.abc import Hashable, Sequence
from functools import cached_property

import numpy as np
from scipy import sparse

from synclean.checking.combined.concepts import Concepts
from synclean.checking.combined.identifiers import ids_agree, positions_in_numbering
from synclean.checking.combined.relations import neighbourhood, neighbours_by_numbering, undirected
from synclean.numeric.arrays import Floats, Ints, run_starts
from synclean.numeric.sparse import Table, binary, incidence, strongest
from synclean.text.keys import literal_key
from synclean.text.sounds import family_stem, sounds_of
from synclean.wordnet.model import Synset, canonical_id

PARTS_OF_SPEECH = ("n", "v", "a", "r", "")
WHOLE_WORDNET = 15_000  # synsets; in a smaller batch it says little that a literal is in no other synset

_MOST_HOMES = 32  # of a literal's synsets that are compared one by one
_MOST_FAMILY_HOMES = 24
_EQUIVALENTS = 12
_LARGEST_COUNTED_SYNSET = 100


class Survey:
    """Synsets are *nodes*: first the concepts, then the synsets that are tied to none. Literals are *words*, by key.

    Numbers do not depend on the order of the input. The last node and the last word stand for any unknown one.
    """

    def __init__(self, synsets: Sequence[Synset], lang: str, concepts: Concepts) -> None:
        self.synsets, self.lang, self.concepts = synsets, lang, concepts
        self.is_whole = len(synsets) >= WHOLE_WORDNET
        self.remarks: list[str] = []  # on what was left out of the concepts
        self.ties_by_id = ids_agree(synsets, concepts.by_id, len(concepts.by_id))
        tied = [concepts.find(synset, self.ties_by_id) for synset in synsets]
        untied = {_identity(each) for each, concept in zip(synsets, tied, strict=True) if concept == concepts.none}
        self._untied = {identity: node for node, identity in enumerate(sorted(untied), concepts.none + 1)}
        self.no_node = concepts.none + len(untied) + 1
        self.nodes = [
            self._untied.get(_identity(each), node) if node == concepts.none else node
            for each, node in zip(synsets, tied, strict=True)
        ]
        self.synset_at = dict(sorted(zip(self.nodes, synsets, strict=True), key=lambda item: item[1].id))
        self.pos, self.positions = np.full(self.no_node + 1, -1), np.full(self.no_node + 1, np.nan)
        self.pos[list(self.synset_at)] = [PARTS_OF_SPEECH.index(s.part_of_speech) for s in self.synset_at.values()]
        self.positions[list(self.synset_at)] = positions_in_numbering([each.id for each in self.synset_at.values()])

        self._keys = {literal: literal_key(literal, lang) for literal in {x for each in synsets for x in each.literals}}
        self.keys = sorted(set(self._keys.values()))
        self.word_of = {key: word for word, key in enumerate(self.keys)}
        self.no_word = len(self.keys)
        self.sounds = [*sounds_of(self.keys), ""]
        self.family_of, self.families = _families(self.sounds)
        nodes = np.array(self.nodes, np.int64).repeat([len(synset.literals) for synset in synsets])
        words = np.array([self.word_of[self._keys[x]] for each in synsets for x in each.literals], np.int64)
        self.counted = Tally(self, nodes, words, np.ones(len(nodes)))

    def key_of(self, literal: str) -> str:
        return self._keys.get(literal) or literal_key(literal, self.lang)

    def node_of(self, synset: Synset) -> int:
        concept = self.concepts.find(synset, self.ties_by_id)
        return self._untied.get(_identity(synset), self.no_node) if concept == self.concepts.none else concept

    def concepts_of(self, nodes: Ints) -> Ints:
        return np.minimum(nodes, self.concepts.none)

    def targets_of(self, synset: Synset) -> list[int]:
        """The nodes that the synset's own relations lead to."""
        nodes = (self._by_id.get(canonical_id(target)) for _, target in synset.relations)
        return [node for node in nodes if node is not None]

    @cached_property
    def _by_id(self) -> dict[str, int]:
        return {canonical_id(synset.id): node for synset, node in zip(self.synsets, self.nodes, strict=True)}

    @cached_property
    def neighbours(self) -> Table:
        """By the source's relations and the wordnet's own; failing both, by the numbering."""
        size = self.no_node + 1
        known = self.concepts.neighbours
        starts = np.pad(known.starts, (0, size + 1 - len(known.starts)), "edge")
        table = Table(starts, known.columns, known.values, size)
        if any(synset.relations for synset in self.synsets):
            targets = [self.targets_of(self.synset_at[n]) if n in self.synset_at else () for n in range(size)]
            table = Table.of(table.matrix.maximum(neighbourhood(undirected(incidence(targets, (size, size)))).matrix))
        return table if len(table.columns) else Table.of(neighbours_by_numbering(self.positions))

    @cached_property
    def endings(self) -> dict[str, list[int]]:
        """How many literals of each part of speech have each ending."""
        cells = self.counted.literals.cells(np.arange(self.no_node))
        endings: dict[str, list[int]] = {}
        pairs = zip(
            map(ending_of, map(self.keys.__getitem__, cells.columns)), self.pos[cells.owners].tolist(), strict=True
        )
        for (ending, pos), number in Counter(pairs).items():
            endings.setdefault(ending, [0] * len(PARTS_OF_SPEECH))[pos] = number
        return endings


def ending_of(key: str) -> str:
    first = key.partition(" ")[0]
    return (first if len(first) > 3 else key)[-3:]


def _families(sounds: Sequence[str]) -> tuple[dict[str, int], sparse.csr_array]:
    """A number for each stem, and a matrix by word and family. The first stem is the empty one, which is no family."""
    stems = list(map(family_stem, sounds))
    number_of = {stem: number for number, stem in enumerate(sorted(set(stems)))}
    numbers = np.array([number_of[stem] for stem in stems])
    words = np.flatnonzero(numbers)
    return number_of, sparse.csr_array((np.ones(len(words)), (words, numbers[words])), (len(stems), len(number_of)))


def _identity(synset: Synset) -> tuple[Hashable, ...]:
    return (canonical_id(synset.id),) if synset.id else ("", *sorted(synset.literals))


class Profile:
    """How often each word is in a synset whose concept has each term, such as a source word."""

    def __init__(self, tally: "Tally", terms: Table) -> None:
        present = binary(terms.matrix)
        self.together = Table.of(tally.by_concept.T @ present)
        self.totals: Floats = tally.filled[: present.shape[0]] @ present


class Tally:
    """The wordnet's pairs, each with a weight: 1 in the first round, and in the second how far it is trusted."""

    def __init__(self, survey: Survey, nodes: Ints, words: Ints, weights: Floats) -> None:
        self._concepts, self._families = survey.concepts, survey.families
        order = np.lexsort((-weights, words, nodes))
        order = order[run_starts(nodes[order] << 32 | words[order])]  # two spellings of a word count once
        matrix = sparse.csr_array(
            (weights[order], (nodes[order], words[order])), (survey.no_node + 1, survey.no_word + 1)
        )
        self.literals = Table.of(matrix)  # by node and word
        self.totals: Floats = matrix.sum(axis=0)  # by word
        self.filled: Floats = np.minimum(matrix.sum(axis=1), 1)  # by node
        self.by_concept = self.literals.matrix[: self._concepts.none + 1]

    @cached_property
    def homes(self) -> Table:
        """Each word's most trusted nodes."""
        return strongest(self.literals.matrix.T, _MOST_HOMES)

    @cached_property
    def family_homes(self) -> Table:
        """Each family's most trusted nodes."""
        return strongest((self.literals.matrix @ self._families).T, _MOST_FAMILY_HOMES)

    @cached_property
    def is_small(self) -> Floats:
        return (np.diff(self.literals.starts) <= _LARGEST_COUNTED_SYNSET).astype(np.float32)

    @cached_property
    def synonyms(self) -> Table:
        """How often two words share a synset. Huge synsets are left out, as their pairs would fill memory."""
        small = self.literals.matrix[np.flatnonzero(self.is_small)]
        return Table.of(small.T @ small)

    @cached_property
    def source_words(self) -> Profile:
        return Profile(self, self._concepts.words)

    @cached_property
    def sense_shares(self) -> Table:
        """The share of each source word's uses that falls on each word's synsets."""
        return Table.of(self.by_concept.T @ self._concepts.words.matrix)

    @cached_property
    def word_lemmas(self) -> Profile:
        return Profile(self, self._concepts.word_lemmas)

    @cached_property
    def gloss_lemmas(self) -> Profile:
        return Profile(self, self._concepts.gloss_lemmas)

    @cached_property
    def translations(self) -> Profile:
        return Profile(self, self._concepts.translations)

    @cached_property
    def equivalents(self) -> Table:
        """The references' words that go most closely with each word."""
        profile = self.translations
        cells = profile.together.cells(np.arange(len(self.totals)))
        dice = cells.values / (profile.totals[cells.columns] + self.totals[cells.owners] + 1)
        return strongest(Table(profile.together.starts, cells.columns, dice, len(profile.totals)).matrix, _EQUIVALENTS)

    @cached_property
    def covered(self) -> Floats:
        """How many of each word's synsets each reference has."""
        return self.by_concept.T @ self._concepts.covered.astype(np.float32)

    @cached_property
    def meanings(self) -> Floats:
        """The sum of the vectors of each word's concepts."""
        return self.by_concept.T.tocsr() @ self._concepts.vectors
