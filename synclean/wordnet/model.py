"""The one wordnet type that every format is read into."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from synclean.errors import InputError
from synclean.wordnet.id_syntax import canonical_id as canonical_id
from synclean.wordnet.id_syntax import pos_in_id as pos_in_id

# WN-LMF's letters for phrases, conjunctions and the like, and the names that other wordnets give to minor classes.
_OTHER_POS = (
    "t c p x u z i intj interj interjection pron pronoun prep preposition postposition adp adposition conj cconj sconj "
    "conjunction num numeral det determiner part particle classifier phrase other unknown"
)
_POS = {
    **dict.fromkeys(("n", "noun"), "n"),
    **dict.fromkeys(("v", "verb"), "v"),
    **dict.fromkeys(("a", "s", "adj", "adjective"), "a"),
    **dict.fromkeys(("r", "b", "adv", "adverb"), "r"),
    **dict.fromkeys(("", *_OTHER_POS.split()), ""),
}


def canonical_pos(pos: str) -> str:
    """`n`, `v`, `a`, `r`, or empty for any other part of speech. Raises for what is none, since a person typed it."""
    try:
        return _POS[pos.strip().lower()]
    except KeyError:
        raise InputError(f"{pos[:40]!r} is no part of speech; use n, v, a or r", "pos") from None


def published_pos(pos: str) -> str:
    """Like `canonical_pos`, for a published wordnet, whose makers may have classes of their own: it never raises."""
    return _POS.get(pos.strip().lower(), "")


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
    translations: Mapping[str, Sequence[str]] | None = None  # into the source's language: {"banque": ["bank"]}
    settled: Mapping[str, str] | None = None  # literals that need no verdict: `right`, `wrong`, or `released`

    def id_of(self, literal: str) -> str:
        return self.other_ids.get(literal, self.id) if self.other_ids else self.id

    @property
    def part_of_speech(self) -> str:
        """`n`, `v`, `a` or `r` as stated or as the id or the ILI implies; else empty."""
        return canonical_pos(self.pos) if self.pos else pos_in_id(self.id) or pos_in_id(self.ili)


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
    literals: dict[str, list[str]] = {}
    for synset_id, literal in rows:
        literals.setdefault(synset_id, []).append(literal)
    return _by_canonical_id(Synset(members, synset_id) for synset_id, members in literals.items())


def merge_repeated_ids(synsets: Iterable[Synset]) -> list[Synset]:
    """One synset for each id, however often and in whatever spelling a file gives it."""
    return list(_by_canonical_id(synsets).values())


def _by_canonical_id(synsets: Iterable[Synset]) -> dict[str, Synset]:
    merged: dict[str, Synset] = {}
    later_parts: dict[str, list[Synset]] = {}
    for synset in synsets:
        if merged.setdefault(key := canonical_id(synset.id), synset) is not synset:
            later_parts.setdefault(key, []).append(synset)
    for key, parts in later_parts.items():
        merged[key] = _joined([merged[key], *parts])
    return merged


def _joined(parts: list[Synset]) -> Synset:
    parts.sort(key=lambda part: part.id)  # so that the order of the file does not choose the id
    ids = {literal: part.id_of(literal) for part in reversed(parts) for literal in part.literals}
    described = {
        name: next(filter(None, (getattr(part, name) for part in parts)), getattr(parts[0], name))
        for name in ("pos", "ili", "gloss", "source_words", "examples", "lexfile")
    }
    return Synset(
        [literal for part in parts for literal in part.literals],
        parts[0].id,
        relations=[relation for part in parts for relation in part.relations],
        senses=[sense for part in parts for sense in part.senses],
        other_ids={literal: listed for literal, listed in ids.items() if listed != parts[0].id} or None,
        **described,
    )
