"""All the references as one table of words by concept. Any of them can be left out without rebuilding it."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from synclean.numeric.arrays import Floats, Ints, places_in, ranges
from synclean.numeric.sparse import Table
from synclean.numeric.strings import SearchableStrings, Strings
from synclean.text.sounds import Sounds, stem_codes

Sets = NDArray[np.uint64]  # Each number is a set of references, with one bit for each.

WIKTIONARY = "Wiktionary"


class Reference(NamedTuple):
    """What is known of one reference apart from its words."""

    name: str
    lang: str
    origin: str  # The file or lexicon that it was read from.
    collection: str  # What it was installed with; empty if the user named it.
    synsets: int
    pairs: int
    in_source: int  # How many of its synsets the source has.
    bit: int  # It stands for the reference in `Sets`. Only the 64 largest have one, and the others have 0.
    numbering: str  # Why its ids tie to nothing, if that is so.

    @property
    def is_dictionary(self) -> bool:
        """Whether people wrote it word by word, so that it has fewer errors than a translated wordnet."""
        return self.name.lower().startswith(WIKTIONARY.lower())


class References:
    """A *word* is a look-up key in one reference. Words are numbered one reference after the other."""

    def __init__(self, listed: Sequence[Reference], arrays: Mapping[str, Any]) -> None:
        self.listed = listed
        self.first_words: Ints = arrays["first_words"]  # Of each reference, and then the number of all words.
        self.reference_of: Ints = arrays["reference_of"]
        self.senses = Table.unpack("translation_senses", arrays)  # By word and concept.
        self.translations = Table.unpack("translations", arrays)  # By concept and word.
        self.keys, self.spellings = Strings("translation_key", arrays), Strings("translation_spelling", arrays)
        self.sounds: Sounds = arrays["translation_sounds"]
        self.polysemy: Floats = arrays["translation_polysemy"]
        self.covering: Sets = arrays["covering"]  # The references that have a word for each concept.
        self._stems: Ints = arrays["stems"]  # As `stem_codes`, in rising order. The first is the empty one.
        self.stem_concepts = Table.unpack("stem_concepts", arrays)
        self.stem_references: Sets = arrays["stem_references"]  # For each cell of `stem_concepts`.
        self._pairs: Ints = arrays["colexified_pairs"]
        self._colexifying: Sets = arrays["colexifying"]
        self._distinct_keys = SearchableStrings("distinct_key", arrays)
        self._key_starts, self._key_words = arrays["key_words_starts"], arrays["key_words_members"]

    def set_of(self, places: Sequence[int]) -> np.uint64:
        """The set of the references in these places of `listed`."""
        return np.uint64(sum(self.listed[place].bit for place in places))

    def words_of(self, place: int) -> Ints:
        return np.arange(self.first_words[place], self.first_words[place + 1])

    def words_spelt(self, keys: Sequence[str]) -> tuple[Ints, Ints]:
        """The words of all references that have one of these look-up keys, and for each the place of its key."""
        numbers = np.array([self._distinct_keys.number_of(key) or 0 for key in keys], np.int64)
        counts = (self._key_starts[numbers + 1] - self._key_starts[numbers]) * (numbers > 0)
        return self._key_words[ranges(self._key_starts[numbers], counts)], np.arange(len(keys)).repeat(counts)

    def stem_numbers(self, sounds: Sounds) -> Ints:
        """The row of `stem_concepts` for each sound's stem; 0, an empty row, where no reference has it."""
        wanted = stem_codes(sounds)
        places = places_in(self._stems, wanted)
        return places * (self._stems.take(places, mode="clip") == wanted)

    def colexifying(self, one: Ints, other: Ints) -> Sets:
        """For each two concepts, the references that have one word for both, as Spanish has `orilla` for two shores."""
        wanted = pair_numbers(one, other)
        places = places_in(self._pairs, wanted)
        return self._colexifying.take(places) * (self._pairs.take(places) == wanted)


def pair_numbers(one: Ints, other: Ints) -> Ints:
    """One number for two concepts, in either order."""
    return np.minimum(one, other).astype(np.int64) << 32 | np.maximum(one, other)
