"""What proofreading finds."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Literal, NamedTuple, Self

from synclean.wordnet.model import Synset

Form = Literal["capital", "inflected", "accent", "typo", "duplicate", "garbled", "markup"]


class Fault(NamedTuple):
    """What is wrong with a literal's spelling."""

    form: Form
    correction: str  # It is empty where too little is left to restore the word.
    leftover: str = ""  # The piece that shows markup or garbling. A literal that has one is always a suspect.


class Proofread(NamedTuple):
    """A synset as it was given, and as it should be spelt."""

    given: Synset
    corrected: Synset  # It has each word once, where the given one has `Dicionario` and `dicionário`.
    faults: Mapping[str, Fault]  # By the given literal.

    @classmethod
    def of(cls, given: Synset, faults: Mapping[str, Fault]) -> Self:
        if not faults:
            return cls(given, given, faults)
        spelling_of = cls(given, given, faults).spelling_of
        translations: dict[str, list[str]] = {}
        for literal, words in sorted((given.translations or {}).items()):
            translations.setdefault(spelling_of(literal), []).extend(words)
        literals = list(dict.fromkeys(map(spelling_of, given.literals)))
        return cls(given, replace(given, literals=literals, senses=(), translations=translations or None), faults)

    def spelling_of(self, literal: str) -> str:
        """The literal of the corrected synset that a given one has become."""
        fault = self.faults.get(literal)
        return fault.correction if fault and fault.correction else literal
