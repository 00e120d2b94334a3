"""The scores that literals have, or would have, in a served wordnet's synsets. Its workers share one copy."""

from collections.abc import Collection, Mapping

import numpy as np
import xxhash

from synclean.checking.settings import CheckSettings

# A node and a literal: as a look-up key where the node's synset has that word, and else as it would be added.
Move = tuple[int, str]

_DEFAULT_CLUSTERING = CheckSettings().of_clustering


def pack_scores(scores: Mapping[Move, float]) -> np.ndarray:
    """The array behind `Prescored`: the moves' hashes in rising order, above the bits of their scores."""
    hashes = _hashes(scores)
    return np.stack([hashes, np.fromiter(scores.values(), np.float64).view(np.uint64)])[:, hashes.argsort()].copy("C")


class Prescored:
    """Scores under the default settings, and with this `shift`."""

    def __init__(self, packed: np.ndarray, shift: float) -> None:
        self._hashes, self._scores, self._shift = packed[0], packed[1].view(np.float64), shift

    def of(self, moves: Collection[Move], settings: CheckSettings, shift: float) -> dict[Move, float]:
        """Those of the moves whose scores are known and also hold for a request with these settings."""
        if not len(self._hashes) or shift != self._shift or settings.of_clustering != _DEFAULT_CLUSTERING:
            return {}
        wanted = _hashes(moves)
        places = self._hashes.searchsorted(wanted).clip(max=len(self._hashes) - 1)
        found = zip(moves, self._scores[places].tolist(), (self._hashes[places] == wanted).tolist(), strict=True)
        return {move: score for move, score, is_known in found if is_known}


def _hashes(moves: Collection[Move]) -> np.ndarray:
    hashes = (xxhash.xxh3_64_intdigest(literal.encode(errors="replace"), node) for node, literal in moves)
    return np.fromiter(hashes, np.uint64, len(moves))
