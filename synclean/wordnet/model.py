"""The one wordnet type that every format is read into."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from synclean.errors import InputError

_POS = {
    **dict.fromkeys(("n", "noun"), "n"),
    **dict.fromkeys(("v", "verb"), "v"),
    **dict.fromkeys(("a", "s", "adj", "adjective"), "a"),
    **dict.fromkeys(("r", "b", "adv", "adverb"), "r"),
    **dict.fromkeys(("", "t", "c", "p", "x", "u", "z"), ""),  # WN-LMF's phrases, conjunctions and the like
}
_OFFSET_AND_POS = re.compile(r"(?<=\d{8})-([nvasrb])$", re.IGNORECASE)


def canonical_pos(pos: str) -> str:
    """`n`, `v`, `a`, `r`, or empty for any other part of speech."""
    try:
        return _POS[pos.strip().lower()]
    except KeyError:
        raise InputError(f"{pos[:40]!r} is no part of speech; use n, v, a or r", "pos") from None


def pos_in_id(synset_id: str) -> str:
    ending = _OFFSET_AND_POS.search(synset_id)
    return _POS[ending[1].lower()] if ending else ""


def canonical_id(synset_id: str) -> str:
    """One id for one synset: satellite adjectives end in `-s` in some files and `-a` in others."""
    synset_id = synset_id.strip()
    if synset_id[-1:] in "nvar":
        return synset_id
    return _OFFSET_AND_POS.sub(lambda ending: f"-{_POS[ending[1].lower()]}", synset_id)


class Relation(NamedTuple):
    type: str  # as WN-LMF names it: hypernym, similar, derivation
    target: str  # a synset's id


class Sense(NamedTuple):
    rank: int  # among the word's senses, from 1
    uses: int  # in a sense-tagged corpus


@dataclass(slots=True)
class Synset:
    """Literals, in their own spelling, that are meant to be synonyms. All else is optional."""

    literals: Sequence[str]
    id: str = ""
    pos: str = ""
    ili: str = ""
    gloss: str = ""
    source_words: Sequence[str] = ()
    relations: Sequence[Relation] = ()
    examples: Sequence[str] = ()
    lexfile: str = ""
    senses: Sequence[Sense] = ()  # one for each literal, where the format has them
    other_ids: Mapping[str, str] | None = None  # literals that the input lists under another spelling of the id

    def id_of(self, literal: str) -> str:
        return self.other_ids.get(literal, self.id) if self.other_ids else self.id

    @property
    def part_of_speech(self) -> str:
        """`n`, `v`, `a` or `r` as stated or as the id implies; else empty."""
        return canonical_pos(self.pos) if self.pos else pos_in_id(self.id)


@dataclass(eq=False)
class Wordnet:
    synsets: Sequence[Synset]
    lang: str = ""
    name: str = ""
    remarks: list[str] = field(default_factory=list)  # what the reader noticed

    def get(self, synset_id: str) -> Synset | None:
        return self._by_id.get(canonical_id(synset_id))

    @cached_property
    def _by_id(self) -> dict[str, Synset]:
        return {canonical_id(synset.id): synset for synset in self.synsets if synset.id}


def group_rows(rows: Iterable[tuple[str, str]]) -> dict[str, Synset]:
    """Synsets by canonical id, from rows of synset id and literal."""
    synsets: dict[str, Synset] = {}
    literals: dict[str, list[str]] = {}
    for synset_id, literal in rows:
        key = canonical_id(synset_id)
        if (synset := synsets.get(key)) is None:
            literals[key] = [literal]
            synsets[key] = Synset(literals[key], synset_id)
            continue
        if synset_id != synset.id and literal not in literals[key]:
            synset.other_ids = {**(synset.other_ids or {}), literal: synset_id}
        literals[key].append(literal)
    return synsets
