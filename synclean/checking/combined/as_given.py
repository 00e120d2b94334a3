"""From the pairs that are judged, in their right spelling, back to the literals as they were given."""

from collections.abc import Sequence
from itertools import islice

import numpy as np

from synclean.checking.combined.scoring import MALFORMED
from synclean.checking.combined.tables.pairs import Pairs
from synclean.checking.forms.faults import Proofread
from synclean.checking.results import Verdict
from synclean.numeric.arrays import Bools, Floats, Ints


class AsGiven:
    """The given literals of some synsets, in their order. `Dicionario` and `dicionário` have one pair between them."""

    def __init__(self, pairs: Pairs, proofread: Sequence[Proofread]) -> None:
        self.pairs, self.proofread = pairs, proofread
        # For each literal, its synset's place and its spelling.
        self.literals = [(place, literal) for place, each in enumerate(proofread) for literal in each.given.literals]
        self.faults = [proofread[place].faults.get(literal) for place, literal in self.literals]
        numbers = {pair: n for n, pair in enumerate(zip(pairs.synset_of.tolist(), pairs.literals, strict=True))}
        self.pair_of: Ints = np.array(
            [numbers[place, proofread[place].spelling_of(literal)] for place, literal in self.literals], np.int64
        )
        self.is_malformed: Bools = np.array([bool(fault and fault.leftover) for fault in self.faults], bool)

    def scores(self, of_pairs: Floats) -> Floats:
        """Each literal's score. Markup must go, however well the word inside it fits."""
        return np.where(self.is_malformed, MALFORMED, of_pairs[self.pair_of])

    def pair_verdicts(self, verdicts: Sequence[Verdict], of_pairs: Floats) -> list[Verdict]:
        """From each literal's verdict and each pair's score to the verdict on each pair's meaning."""
        by_pair: list[Verdict] = ["unknown" if lacks_score else "fits" for lacks_score in np.isnan(of_pairs).tolist()]
        is_suspect = np.array([verdict == "suspect" for verdict in verdicts], bool)
        for pair in self.pair_of[is_suspect & ~self.is_malformed].tolist():
            by_pair[pair] = "suspect"
        return by_pair


def as_given(parts: Sequence[Pairs], proofread: Sequence[Proofread]) -> list[AsGiven]:
    """`proofread` has an item for each synset of all the parts."""
    remaining = iter(proofread)
    return [AsGiven(pairs, list(islice(remaining, len(pairs.synsets)))) for pairs in parts]
