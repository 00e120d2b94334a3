"""Finding each literal's fault of form."""

from collections.abc import Sequence

from synclean.checking.forms.faults import Proofread
from synclean.checking.forms.leftovers import leftover_fault
from synclean.knowledge.selection import Selection
from synclean.wordnet.ids import numbering_of
from synclean.wordnet.model import Synset


class Proofreader:
    """Knows how a wordnet and its language spell, and corrects any synset by that. Safe to share between threads."""

    def __init__(self, synsets: Sequence[Synset], knowledge: Selection) -> None:
        self._synsets, self._knowledge = synsets, knowledge

    def whole(self) -> list[Proofread]:
        """The wordnet's own synsets."""
        return list(map(self._proofread, self._synsets, self._knowledge.tied))

    def proofread(self, synset: Synset) -> Proofread:
        """Any synset, such as an edited one. One of the wordnet's gets the result that it has in `whole`."""
        numbering = self._knowledge.numbering if self._synsets else numbering_of([synset])
        return self._proofread(synset, self._knowledge.concepts.find(synset, numbering))

    def _proofread(self, synset: Synset, concept: int) -> Proofread:
        source_words = synset.source_words or self._knowledge.concepts.source_words(concept)
        faults = {each: fault for each in synset.literals if (fault := leftover_fault(each, source_words))}
        return Proofread.of(synset, faults)
