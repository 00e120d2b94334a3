"""Reflexive clitics, which belong to a verb's literal but stand elsewhere in the sentence."""

import re
from typing import NamedTuple

from synclean.text.languages import shared_code


class Reflexive(NamedTuple):
    cited: tuple[str, ...]  # as a dictionary writes it
    other_persons: tuple[str, ...]
    before: int  # how many tokens before the verb it may stand
    after: int


def _slavic(*clitics: str) -> list[Reflexive]:
    return [Reflexive((clitic,), (), 6, 4) for clitic in clitics]


_REFLEXIVES = {
    "sl": _slavic("se", "si"),
    "cs": _slavic("se", "si"),
    "sk": _slavic("sa", "si"),
    "hbs": _slavic("se", "се"),
    "pl": _slavic("się", "sobie"),
    "bg": _slavic("се", "си"),
    "mk": _slavic("се", "си"),
    "fr": [Reflexive(("se", "s'"), ("me", "m'", "te", "t'"), 3, 0)],
    "it": [Reflexive(("si", "s'"), ("mi", "m'", "ti", "t'", "ci", "vi"), 3, 0)],
    "es": [Reflexive(("se",), ("me", "te", "nos", "os"), 3, 0)],
    "pt": [Reflexive(("se",), ("me", "te", "nos", "vos"), 2, 2)],
    "ro": [Reflexive(("se",), ("mă", "te", "ne", "vă"), 3, 0)],
    "de": [Reflexive(("sich",), ("mich", "dich", "uns", "euch"), 6, 3)],
    "nl": [Reflexive(("zich",), (), 6, 3)],
    "sv": [Reflexive(("sig",), ("mig", "dig"), 0, 3)],
    "da": [Reflexive(("sig",), ("mig", "dig"), 0, 3)],
    "nb": [Reflexive(("seg",), ("meg", "deg"), 0, 3)],
}
_BY_CITED_FORM = {(lang, form): one for lang, some in _REFLEXIVES.items() for one in some for form in one.cited}
# Infinitives written together with their clitic: lavarsi, lavarse, lavar-se.
_FUSED = {"it": (r"^(\w+[aei]r)si\b", r"\1e si"), "es": (r"^(\w+[aeií]r)se\b", r"\1 se"), "pt": (r"-se\b", " se")}


def reflexive_for(word: str, lang: str) -> Reflexive | None:
    return _BY_CITED_FORM.get((shared_code(lang), word))


def detach_reflexive(key: str, lang: str) -> str:
    """`lavarsi` as `lavare si`; any other key unchanged."""
    return re.sub(*_FUSED[lang], key) if lang in _FUSED else key
