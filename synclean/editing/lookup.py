"""Finding the synset and the literal that a decision names, however an editor wrote them."""

from collections.abc import Collection, Mapping
from functools import cached_property

from synclean.text.keys import tidy_spelling
from synclean.wordnet.id_syntax import Offset, parse_ili, parse_name, parse_offset, parse_sense_key
from synclean.wordnet.id_tables import VERSIONS, ili_numbers, offsets_in_3_0
from synclean.wordnet.ids import concept_key, concept_names, is_known_concept, numbering_of
from synclean.wordnet.model import Synset, Wordnet, canonical_id, pos_in_id

_QUOTATION_MARKS = frozenset('"“”')
_RETYPED_MARKS = str.maketrans("’‘ʼ", "'''", "".join(_QUOTATION_MARKS))


def spelling_key(literal: str) -> str:
    """What is left of a literal after any retyping: `l’eau_douce ` and `l'eau douce` have one key."""
    return tidy_spelling(literal).translate(_RETYPED_MARKS)


def with_pos(synset_id: str, pos: str) -> str:
    """`09213565-n` for an offset whose part of speech has a column of its own. Any other id stays as it is."""
    offset = parse_offset(synset_id) if pos else None
    return f"{synset_id}-{pos}" if offset and not offset.pos else synset_id


class Lookup:
    """A wordnet's synsets by any name of their concept, and their literals by any spelling.

    Args:
        wordnet: The wordnet that was reviewed.
        tables: The synset names in each decisions table, by its path. Together they show which version of WordNet
            that table's bare offsets are in.
    """

    def __init__(self, wordnet: Wordnet, tables: Mapping[str, Collection[str]] | None = None) -> None:
        self._wordnet, self._tables = wordnet, tables or {}
        # A wordnet's column of ILIs may hold ids of another index, which no table knows.
        self._by_name = {_folded(each.ili): each for each in wordnet.synsets if each.ili and not parse_ili(each.ili)}
        self._by_name |= {_folded(with_pos(synset.id, synset.pos)): synset for synset in wordnet.synsets}
        self._versions: dict[str, str] = {}
        self._spellings: dict[int, dict[str, list[str]]] = {}

    def synset(self, name: str, table: str = "") -> Synset | None:
        """The synset that has this id, or else the one for the same concept."""
        name = self._spelt_out(name, table)
        return self._own(name) or self._by_concept.get(self._concept(name))

    def key(self, name: str, table: str = "") -> str:
        """Equal for two names of one synset, also of one that the wordnet lacks."""
        if not self._wordnet.synsets:
            return canonical_id(name)
        synset = self.synset(name, table) or self.new_synset(name, table)
        return canonical_id(synset.id if synset else name)

    def new_synset(self, name: str, table: str = "") -> Synset | None:
        """An empty synset for a concept that the wordnet lacks. None if its ids are of a kind that we can't make."""
        ili = ili_numbers("3.0").get(self._concept(self._spelt_out(name, table)), 0)
        synset_id = self._new_id(name, table, ili)
        if not synset_id or self._own(synset_id) or self._concept(synset_id) in self._by_concept:
            return None
        return Synset((), synset_id, pos_in_id(synset_id), f"i{ili}" if ili and self._has_ilis else "")

    def literals(self, synset: Synset, written: str) -> list[str]:
        """The literal that is spelt just so, or else those that may have been retyped into this."""
        if id(synset) not in self._spellings:
            spellings = self._spellings[id(synset)] = {}
            for literal in synset.literals:
                spellings.setdefault(spelling_key(literal), []).append(literal)
        alike = self._spellings[id(synset)].get(spelling_key(written), [])
        if written in alike:
            return [written]
        if _QUOTATION_MARKS.isdisjoint(written):
            return alike
        # Quotation marks get lost on the way, not added: once `"rive"` is removed, its decision must spare `rive`.
        return [literal for literal in alike if not _QUOTATION_MARKS.isdisjoint(literal)]

    def _own(self, name: str) -> Synset | None:
        return self._wordnet.get(name) or self._by_name.get(_folded(name))

    def _concept(self, name: str) -> str:
        return concept_key(Synset((), name), self._numbering)

    def _spelt_out(self, name: str, table: str) -> str:
        """A bare offset with the prefix that says whose it is: the wordnet's own, or that of a version of WordNet."""
        if not (offset := _bare_offset(name)):
            return name
        if table not in self._tables:
            version = self._other_version([name])
        elif table in self._versions:
            version = self._versions[table]
        else:
            version = self._versions[table] = self._other_version(self._tables[table])
        if version and offset.plain in ili_numbers(version):
            return f"eng-{version.replace('.', '')}-{offset.plain}"
        return self._as_own(name, offset)

    def _as_own(self, name: str, offset: Offset) -> str:
        return self._own_offset.prefix + offset.plain if self._own_offset and not self._own(name) else name

    def _other_version(self, names: Collection[str]) -> str:
        """The version that has more of these bare offsets than the wordnet's own numbering has, if there is one."""
        offsets = {self._as_own(name, offset): offset.plain for name in names if (offset := _bare_offset(name))}
        lacking = [name for name in offsets if not self._own(name)]
        if not lacking:
            return ""
        fit_own = len(offsets) - len(lacking)
        if self._own_offset:
            fit_own += sum(is_known_concept(self._concept(name)) for name in lacking)
        version = numbering_of([Synset((), plain) for plain in offsets.values()])
        return version if version and len(ili_numbers(version).keys() & offsets.values()) > fit_own else ""

    def _new_id(self, name: str, table: str, ili: int) -> str:
        if own := self._own_offset:
            offset = parse_offset(self._spelt_out(name, table))
            if offset and offset.pos and offset.prefix.lower() == own.prefix.lower():
                return own.prefix + offset.plain
            if ili in self._offsets_by_ili:
                return own.prefix + self._offsets_by_ili[ili]
            # Where the wordnet's numbering is unknown, an editor's bare offset is taken at its word.
            bare = _bare_offset(name)
            return own.prefix + bare.plain if bare and not self._own_version else ""
        first = self._wordnet.synsets[0].id if self._wordnet.synsets else ""
        if ili and parse_ili(first):
            return f"i{ili}"
        if ili and (parse_name(first) or parse_sense_key(first)):
            return name if parse_name(name) or parse_sense_key(name) else offsets_in_3_0()[ili]
        return ""

    @cached_property
    def _numbering(self) -> str:
        return numbering_of(self._wordnet.synsets)

    @cached_property
    def _own_offset(self) -> Offset | None:
        """The first of the wordnet's ids that is an offset. It shows the prefix that they have."""
        offsets = (parse_offset(with_pos(synset.id, synset.pos)) for synset in self._wordnet.synsets)
        return next((offset for offset in offsets if offset and offset.pos), None)

    @cached_property
    def _own_version(self) -> str:
        return (self._own_offset and self._own_offset.version) or self._numbering.partition(" ")[0]

    @cached_property
    def _offsets_by_ili(self) -> dict[int, str]:
        offsets = ili_numbers(self._own_version) if self._own_version in VERSIONS else {}
        return {number: offset for offset, number in offsets.items()}

    @cached_property
    def _has_ilis(self) -> bool:
        return any(synset.ili for synset in self._wordnet.synsets)

    @cached_property
    def _by_concept(self) -> dict[str, Synset | None]:
        """None for a concept that several synsets claim, since a decision can't be told to mean one of them."""
        by_ili_or_id: dict[str, Synset | None] = {}
        by_id_alone: dict[str, Synset | None] = {}
        for synset in self._wordnet.synsets:
            for names, name in zip((by_ili_or_id, by_id_alone), concept_names(synset, self._numbering), strict=False):
                names[name] = None if name in names else synset
        return by_id_alone | by_ili_or_id


def _folded(name: str) -> str:
    return canonical_id(name).lower()


def _bare_offset(name: str) -> Offset | None:
    """An offset with a part of speech, whose prefix tells neither a version nor a project."""
    offset = parse_offset(name.strip())
    return offset if offset and offset.pos and offset.version == "" else None
