"""Numbering the concepts, so that the synsets of all wordnets that mean the same get the same number."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from synclean.corpus.strings import pack_searchable_strings, pack_strings
from synclean.wordnet.ids import concept_names, numbering_of
from synclean.wordnet.model import Synset


class Register:
    """The source's synsets get the first numbers, in their order. Concepts that only references have come after."""

    def __init__(self, source: Sequence[Synset]) -> None:
        self._numbers: dict[str, int] = {}
        self._ids: list[str] = []
        numbering = numbering_of(source)
        named = [concept_names(synset, numbering) for synset in source]
        for names in named:
            self._add(names[:1])
        for number, names in enumerate(named):
            for name in names[1:]:
                self._numbers.setdefault(name, number)

    def __len__(self) -> int:
        return len(self._ids)

    def numbers(self, synsets: Sequence[Synset]) -> list[int]:
        numbering = numbering_of(synsets)
        return [self._number(concept_names(synset, numbering)) for synset in synsets]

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
            **pack_searchable_strings("name", names, np.arange(len(names))),
            "named": np.array([len(self), *self._numbers.values()], np.int32),
            **pack_strings("id", [*self._ids, ""], np.arange(len(self) + 1)),
        }
