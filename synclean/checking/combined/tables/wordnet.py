"""The wordnet under test as arrays, for quick questions about any pair of a synset and a literal."""

from collections.abc import Hashable, Sequence
from functools import cached_property

import numpy as np

from synclean.checking.combined.tables.vocabulary import Vocabulary
from synclean.knowledge.concepts import PARTS_OF_SPEECH
from synclean.knowledge.relations import neighbourhood, neighbours_by_numbering, positions_in_numbering, undirected
from synclean.knowledge.selection import Selection
from synclean.numeric.arrays import Ints
from synclean.numeric.sparse import Table, incidence
from synclean.wordnet.model import Synset, canonical_id


class WordnetTable:
    """Numbers the synsets as *nodes*: first all the concepts, then the synsets that are tied to none.

    The numbers do not depend on the order of the input. The last node, `no_node`, stands for any unknown synset.
    """

    def __init__(self, synsets: Sequence[Synset], knowledge: Selection) -> None:
        self.synsets, self.knowledge = synsets, knowledge
        self.lang, self.concepts = knowledge.lang, knowledge.concepts
        none, tied = self.concepts.none, knowledge.tied
        untied = {_identity(synset) for synset, concept in zip(synsets, tied, strict=True) if concept == none}
        self._untied = {identity: node for node, identity in enumerate(sorted(untied), none + 1)}
        self.no_node = none + len(untied) + 1
        self.nodes = [self._node(synset, concept) for synset, concept in zip(synsets, tied, strict=True)]
        self.synset_at = dict(sorted(zip(self.nodes, synsets, strict=True), key=lambda item: item[1].id))

        filled, listed = list(self.synset_at), self.synset_at.values()
        self.pos: Ints = self.concepts.pos[self.concepts_of(np.arange(self.no_node + 1))]
        self.pos[filled] = [self.pos_of(synset, node) for node, synset in self.synset_at.items()]
        self.positions = np.full(self.no_node + 1, np.nan)
        ids = [
            self.concepts.ids[node] if node < none else synset.id for node, synset in zip(filled, listed, strict=True)
        ]
        self.positions[filled] = positions_in_numbering(ids)

        literals = [literal for synset in synsets for literal in synset.literals]
        dictionary_keys = knowledge.dictionary.keys()
        places, self.dictionary_nodes, self.dictionary_weights = knowledge.dictionary.pairs()
        self.vocabulary = Vocabulary(literals, dictionary_keys, self.lang)
        self.pair_nodes = np.array(self.nodes, np.int64).repeat([len(synset.literals) for synset in synsets])
        self.pair_words = self.vocabulary.numbers(list(map(self.vocabulary.key_of, literals)))
        self.dictionary_words = self.vocabulary.numbers(dictionary_keys)[places]

    def node_of(self, synset: Synset) -> int:
        return self._node(synset, self.knowledge.concept_of(synset))

    def _node(self, synset: Synset, concept: int) -> int:
        return self._untied.get(_identity(synset), self.no_node) if concept == self.concepts.none else concept

    def concepts_of(self, nodes: Ints) -> Ints:
        return np.minimum(nodes, self.concepts.none)

    def pos_of(self, synset: Synset, node: int) -> int:
        """The place in `PARTS_OF_SPEECH` of the synset's own part of speech, or else of its concept's."""
        pos = synset.part_of_speech
        return PARTS_OF_SPEECH.index(pos) if pos else int(self.concepts.pos[min(node, self.concepts.none)])

    def targets_of(self, synset: Synset) -> list[int]:
        """The nodes that the synset's own relations lead to."""
        nodes = (self._by_id.get(canonical_id(target)) for _, target in synset.relations)
        return [node for node in nodes if node is not None]

    @cached_property
    def _by_id(self) -> dict[str, int]:
        return {canonical_id(synset.id): node for synset, node in zip(self.synsets, self.nodes, strict=True)}

    @cached_property
    def neighbours(self) -> Table:
        """The nodes near each node: by the source's relations and the wordnet's own; failing both, by the numbering."""
        size = self.no_node + 1
        table = self.concepts.neighbours.enlarged(size, size)
        if any(synset.relations for synset in self.synsets):
            targets = [self.targets_of(self.synset_at[n]) if n in self.synset_at else () for n in range(size)]
            table = Table.of(table.matrix.maximum(neighbourhood(undirected(incidence(targets, (size, size)))).matrix))
        return table if len(table.columns) else Table.of(neighbours_by_numbering(self.positions))


def _identity(synset: Synset) -> tuple[Hashable, ...]:
    return (canonical_id(synset.id),) if synset.id else ("", *sorted(synset.literals))
