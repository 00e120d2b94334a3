"""What is known of a wordnet before any one of its pairs is judged."""

from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from synclean.checking.combined.findings import Findings
from synclean.checking.combined.model.weights import Weights
from synclean.checking.combined.prescored import Prescored
from synclean.checking.combined.tables.counts import PairCounts
from synclean.checking.combined.tables.usage import Usage
from synclean.checking.combined.tables.wordnet import WordnetTable
from synclean.text.text_vectors import TextVectors


class Counted(NamedTuple):
    """The pairs of the wordnet and of its language's dictionary, as the first round needs them."""

    wordnet: PairCounts
    dictionary: PairCounts | None

    @classmethod
    def of(cls, wordnet: WordnetTable) -> Self:
        own = PairCounts(wordnet, wordnet.pair_nodes, wordnet.pair_words, np.ones(len(wordnet.pair_nodes)))
        if not wordnet.knowledge.dictionary:
            return cls(own, None)
        return cls(
            own, PairCounts(wordnet, wordnet.dictionary_nodes, wordnet.dictionary_words, wordnet.dictionary_weights)
        )


@dataclass(frozen=True, eq=False)
class Context:
    """The evidence against which pairs are judged, whether or not they are in the wordnet.

    A server keeps one for each served wordnet, so that an edited synset is judged in milliseconds.
    """

    wordnet: WordnetTable
    weights: Weights
    counted: Counted
    trusted: PairCounts  # Each of the wordnet's pairs counts as far as the first round trusts it.
    usage: Usage | None = None  # It is None without a corpus.
    text_vectors: TextVectors | None = None  # It is None without an encoder.
    findings: Findings | None = None  # What earlier checks found in the corpus. It is None where nothing is kept.
    prescored: Prescored | None = None  # Only a served wordnet has these.
