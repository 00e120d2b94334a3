"""The pairs of a synset and a literal that are being judged, with what several kinds of evidence need of them.

Whatever the surveyed wordnet says of a pair's own synset is left out, so a synset's literals may differ from it.
"""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from synclean.checking.combined.survey import PARTS_OF_SPEECH, Profile, Survey, Tally
from synclean.numeric.arrays import Bools, Floats, Ints, offsets_of
from synclean.numeric.sparse import Cells, Table, incidence
from synclean.text.sounds import Words, as_array, family_stem, likeness, sounds_of
from synclean.wordnet.model import Synset


class Pairs:
    """Arrays have an item for each pair: synset after synset, and within one by look-up key."""

    def __init__(self, survey: Survey, synsets: Sequence[Synset], nodes: Sequence[int] | None = None) -> None:
        self.survey, self.synsets, self.concepts = survey, synsets, survey.concepts
        keyed = [pair for synset in synsets for pair in sorted([(survey.key_of(x), x) for x in synset.literals])]
        self.keys, self.literals = as_array([key for key, _ in keyed]), [literal for _, literal in keyed]
        self.words = np.array([survey.word_of.get(key, survey.no_word) for key, _ in keyed], np.int64)
        self.sounds = as_array([survey.sounds[word] for word in self.words.tolist()])
        self.new_words = np.flatnonzero(self.words == survey.no_word)
        self.sounds[self.new_words] = sounds_of(self.keys[self.new_words].tolist())

        sizes = np.array([len(synset.literals) for synset in synsets], np.int64)
        self.members = Table(offsets_of(sizes), np.arange(len(keyed)), np.ones(len(keyed), np.float32), len(keyed))
        self.synset_of: Ints = np.arange(len(synsets)).repeat(sizes)
        self.synset_nodes = np.array(list(map(survey.node_of, synsets)) if nodes is None else nodes, np.int64)
        self.nodes: Ints = self.synset_nodes[self.synset_of]
        self.concept = survey.concepts_of(self.nodes)
        self.pos: Ints = np.array([PARTS_OF_SPEECH.index(each.part_of_speech) for each in synsets])[self.synset_of]

    def __len__(self) -> int:
        return len(self.literals)

    @cached_property
    def fellows(self) -> Cells:
        """For each pair, the pairs of its synset, itself included."""
        return self.members.cells(self.synset_of)

    @cached_property
    def is_fellow(self) -> Bools:
        """Which of `fellows` are other words."""
        return self.keys[self.fellows.owners] != self.keys[self.fellows.columns]

    def likeness_to(self, cells: Cells, sounds: Words) -> Floats:
        """Of each cell's literal with the sound in its column."""
        return likeness(self.sounds[cells.owners], sounds[cells.columns])

    @cached_property
    def families(self) -> Ints:
        return np.array([self.survey.family_of.get(family_stem(sound), 0) for sound in self.sounds], np.int64)

    @cached_property
    def source_words(self) -> Cells:
        return self.concepts.words.cells(self.concept)

    @cached_property
    def source_likeness(self) -> Floats:
        return self.likeness_to(self.source_words, self.concepts.word_sounds)

    @cached_property
    def source_spellings(self) -> list[Sequence[str]]:
        """For each synset: its own source words, else its concept's."""
        concepts = self.survey.concepts_of(self.synset_nodes).tolist()
        return [s.source_words or self.concepts.source_words(c) for s, c in zip(self.synsets, concepts, strict=True)]

    @cached_property
    def translations(self) -> Cells:
        return self.concepts.translations.cells(self.concept)

    @cached_property
    def translation_likeness(self) -> Floats:
        return self.likeness_to(self.translations, self.concepts.translation_sounds)

    def best_in_each_reference(self, values: Floats) -> Floats:
        """From a value for each of `translations` to a row for each pair, with a column for each reference."""
        best = np.zeros((len(self), len(self.concepts.reference_names)))
        np.maximum.at(best.reshape(-1), self._reference_slots, values.astype(np.float64, copy=False))
        return best

    @cached_property
    def _reference_slots(self) -> Ints:
        cells = self.translations
        return cells.owners * len(self.concepts.reference_names) + self.concepts.reference_of[cells.columns]

    @cached_property
    def neighbours(self) -> Table:
        """By synset and node. A request may bring relations that the surveyed wordnet lacks."""
        survey = self.survey
        table = survey.neighbours.take(self.synset_nodes)
        added = [
            set(survey.targets_of(synset)) - {node}
            if synset.relations and synset.relations != getattr(survey.synset_at.get(node), "relations", None)
            else set()
            for synset, node in zip(self.synsets, self.synset_nodes.tolist(), strict=True)
        ]
        return Table.of(table.matrix.maximum(incidence(added, table.matrix.shape))) if any(added) else table


class Shared(NamedTuple):
    """For each term of each pair's concept, counts over the wordnet's other synsets."""

    cells: Cells
    together: Floats  # with both the literal and the term
    with_term: Floats
    with_literal: Floats

    @property
    def dice(self) -> Floats:
        return 2 * self.together / (self.with_term + self.with_literal + 1)


class Elsewhere:
    """What a tally says of some pairs' literals outside their own synsets."""

    def __init__(self, pairs: Pairs, tally: Tally, trust: Floats) -> None:
        self.pairs, self.tally = pairs, tally
        self.trust = trust  # in the pairs themselves
        self.own = tally.literals.at(pairs.nodes, pairs.words)  # the part of the tally that is to be left out
        self.total = _remainder(tally.totals[pairs.words], self.own)

    @cached_property
    def homes(self) -> Cells:
        """The literal's synsets. `weights` is zero for its own."""
        return self.tally.homes.cells(self.pairs.words)

    @cached_property
    def weights(self) -> Floats:
        return self.homes.values * (self.homes.columns != self.pairs.nodes[self.homes.owners])

    @cached_property
    def home_concepts(self) -> Ints:
        return self.pairs.survey.concepts_of(self.homes.columns)

    @cached_property
    def namesake(self) -> Floats:
        """For each of `homes`: 1 for another sense of a source word, and 0.5 if that has another part of speech."""
        return self.pairs.concepts.namesakes.at(self.pairs.concept[self.homes.owners], self.home_concepts)

    @cached_property
    def is_rival(self) -> Bools:
        return self.namesake > 0

    @cached_property
    def fellow_weights(self) -> Floats:
        return self.trust[self.pairs.fellows.columns] * self.pairs.is_fellow

    @cached_property
    def source_words(self) -> Shared:
        return self.shared(self.pairs.source_words, self.tally.source_words)

    @cached_property
    def translations(self) -> Shared:
        return self.shared(self.pairs.translations, self.tally.translations)

    def shared(self, cells: Cells, profile: Profile, counted_here: bool | Bools = True) -> Shared:
        """`counted_here` says whether the profile has these terms for the pair's own concept."""
        owners = cells.owners
        together = profile.together.at(self.pairs.words[owners], cells.columns)
        together = _remainder(together, self.own[owners] * counted_here)
        with_term = _remainder(
            profile.totals[cells.columns], self.tally.filled[self.pairs.nodes][owners] * counted_here
        )
        return Shared(cells, together, with_term, self.total[owners])


def _remainder(total: Floats, own: Floats) -> Floats:
    rest = total - own
    return rest * (rest > 1e-4)  # less is rounding error
