"""What ties a synset to the same concept in another wordnet."""

import re
from collections.abc import Container, Sequence

import numpy as np

from synclean.numeric.arrays import Floats
from synclean.wordnet.model import Synset, canonical_id

_NUMBERED = re.compile(r"(.*?)(\d{8})-([nvar])")
# `eng-30-` and `omw-fr-`, but not `ENG20-`, `omw-en31-` or `oewn-`.
_PREFIX_OF_3_0 = re.compile(r"|omw-[a-z]+-|(.*\D)?3\.?0-", re.IGNORECASE)
_FEWEST_OFFSETS = 1_000
_SHORTEST_RECORD = 40  # bytes; ids that are closer are serial numbers
_ENOUGH_TO_TELL = 20  # synsets
_CHANCE_MATCHES = 0.2  # far more than the share of offsets that two versions of WordNet have in common


def portable_id(synset_id: str) -> str:
    """`00001740-n` for any id with that WordNet 3.0 offset. Other ids stay, and a mere row number gives none."""
    synset_id = canonical_id(synset_id)
    if len(synset_id) == 10 and synset_id[8] == "-":
        return synset_id
    numbered = _NUMBERED.fullmatch(synset_id)
    if numbered and _PREFIX_OF_3_0.fullmatch(numbered[1]):
        return synset_id[-10:]
    return "" if synset_id.isdecimal() else synset_id


def positions_in_numbering(ids: Sequence[str]) -> Floats:
    """WordNet's offsets put related synsets close, each part of speech apart. NaN where the ids are no such offsets."""
    numbered = (_NUMBERED.fullmatch(canonical_id(synset_id)) for synset_id in ids)
    positions = np.array(["nvar".index(each[3]) * 1e9 + int(each[2]) if each else np.nan for each in numbered])
    gaps = np.diff(np.sort(positions[~np.isnan(positions)]))
    are_offsets = len(gaps) >= _FEWEST_OFFSETS and np.median(gaps) >= _SHORTEST_RECORD
    return positions if are_offsets else positions * np.nan


def ids_agree(synsets: Sequence[Synset], known: Container[str], known_count: int) -> bool:
    """False where so few ids are known that those few must be chance, as between versions of WordNet."""
    possible = min(len(synsets), known_count)
    matches = sum(portable_id(synset.id) in known for synset in synsets)
    return possible < _ENOUGH_TO_TELL or matches >= _CHANCE_MATCHES * possible
