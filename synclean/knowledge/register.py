"""Numbering the concepts, so that the synsets of all wordnets that mean the same get the same number."""

from collections.abc import Sequence
from itertools import repeat
from typing import Any, NamedTuple

import numpy as np

from synclean.numeric.arrays import Ints
from synclean.numeric.strings import as_lines, pack_searchable_strings, pack_strings
from synclean.wordnet.ids import concept_names, numbering_of
from synclean.wordnet.model import Synset


class Names(NamedTuple):
    """The `concept_names` of one wordnet's synsets."""

    first: list[str]  # It is empty for a synset without an id.
    second: dict[int, str]  # By the place of the few synsets that have one.

    def of(self, place: int) -> list[str]:
        return [name for name in (self.first[place], self.second.get(place)) if name]


def names_of(synsets: Sequence[Synset]) -> Names:
    numbering, names = numbering_of(synsets), Names([], {})
    for place, synset in enumerate(synsets):
        found = concept_names(synset, numbering)
        names.first.append(found[0] if found else "")
        if len(found) > 1:
            names.second[place] = found[1]
    return names


class Register:
    """The source's synsets get the first numbers, in their order. Concepts that only references have come after."""

    def __init__(self, source: Sequence[Synset]) -> None:
        self._numbers: dict[str, int] = {}
        self._ids: list[str] = []
        names = names_of(source)
        for name in names.first:
            self._add([name] if name else [])
        for number, name in names.second.items():
            self._numbers.setdefault(name, number)

    def __len__(self) -> int:
        return len(self._ids)

    def numbers(self, names: Names) -> Ints:
        """The number of each synset's concept. One that is new gets the next free number."""
        numbers = np.fromiter(map(self._numbers.get, names.first, repeat(-1)), np.int32, len(names.first))
        for place in np.flatnonzero(numbers < 0).tolist():
            numbers[place] = self._number(names.of(place))
        return numbers

    def _number(self, names: Sequence[str]) -> int:
        for name in names:
            if name in self._numbers:
                return self._numbers[name]
        return self._add(names)

    def _add(self, names: Sequence[str]) -> int:
        number = len(self._ids)
        self._ids.append(names[0].replace("\n", " ") if names else "")
        for name in names:
            self._numbers.setdefault(name, number)
        return number

    def arrays(self) -> dict[str, Any]:
        """The look-up from names to numbers, whose first name is empty; and each concept's first name."""
        names = ["", *(name.replace("\n", " ") for name in self._numbers)]
        return {
            **pack_searchable_strings("name", as_lines(names)),
            "named": np.array([len(self), *self._numbers.values()], np.int32),
            **pack_strings("id", as_lines([*self._ids, ""])),
        }
