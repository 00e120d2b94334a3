"""What ties a synset to the same concept in another wordnet, whatever kind of id each has.

A bare offset means nothing without its version, which only the whole file shows. So there are two steps:

>>> synsets = [Synset(["rive"], "9213565-n"), Synset(["berge"], "bank.n.01")]
>>> concept_keys(synsets, numbering_of(synsets))
['09213565-n', '09213565-n']
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from synclean.wordnet import id_tables
from synclean.wordnet.id_syntax import (
    CONCEPTS_IN_3_0,
    Offset,
    canonical_id,
    is_plain_offset,
    parse_ili,
    parse_name,
    parse_offset,
    parse_sense_key,
)
from synclean.wordnet.id_tables import NEW_SATELLITES, OLD_SATELLITES, VERSIONS, ili_numbers, offsets_in_3_0
from synclean.wordnet.model import Synset, published_pos

# About one offset in 160 is also an offset of another version, by chance. One match therefore proves little.
_CLEAR_LEAD = 2
_MANY_MATCHES = 5
_LEAST_SHARE = 0.2  # of many matches; the other ids may be the project's additions
_WIDEST_SERIAL_GAP = 10  # WordNet's offsets count bytes, and lie further apart
_FIRST_OFFSET = 1740  # a data file starts with its licence


def numbering_of(synsets: Sequence[Synset]) -> str:
    """How to read those ids of a file that do not say it themselves. Pass the result to `concept_keys`.

    Returns the version of WordNet that the bare offsets are in, such as "3.0" or "2.1", or "" if they fit none or
    several. A file without bare offsets gives "3.0". Rarely a space and a hint follow the version: the project's own
    prefix where all offsets have one ("3.0 petit-"), or the way in which names such as `good.s.06` count.
    """
    offsets = _offsets_by_prefix(synsets)
    if not offsets:
        return f"3.0 {_satellite_table(synsets)}".strip()
    if "" in offsets:
        return _version_of(offsets[""])
    prefix = max(sorted(offsets), key=lambda prefix: len(offsets[prefix]))
    version = _version_of(offsets[prefix]) if len(offsets[prefix]) >= _CLEAR_LEAD else ""
    return f"{version} {prefix}" if version else ""


def concept_key(synset: Synset, numbering: str = "3.0") -> str:
    """The same text for every name of one concept.

    Args:
        synset: Its `id`, `ili` and `pos` count. Where the ILI and the id disagree, the ILI is believed.
        numbering: What `numbering_of` says of the file that the synset is from.

    Returns:
        The offset in WordNet 3.0, such as `09213565-n`; else the ILI; else the synset's own id in one spelling, which
        is never the offset of a concept in 3.0; and "" for no id or a mere row number.
    """
    names = concept_names(synset, numbering)
    return names[0] if names else ""


def concept_keys(synsets: Iterable[Synset], numbering: str = "3.0") -> list[str]:
    """`concept_key` of each synset."""
    return [concept_key(synset, numbering) for synset in synsets]


def concept_names(synset: Synset, numbering: str = "3.0") -> list[str]:
    """`concept_key` first, and then the key that the id alone gives, if the synset's ILI gives another.

    A source with its own ids and ILIs serves wordnets that have only the one or the other. So register the source's
    synsets under their first names, and then under any second name that is still free. Look up another wordnet's
    synset by each of its names in turn. The list is empty for a synset with no id.
    """
    is_usual = numbering == "3.0" and is_plain_offset(synset.id)
    by_id = synset.id if is_usual else _key_of_id(synset, numbering)
    by_ili = _key_of_ili(synset.ili) if synset.ili else ""
    if not by_ili or by_ili == by_id:
        return [by_id] if by_id else []
    if not by_id:
        return [by_ili]
    if is_known_concept(by_id) and not is_known_concept(by_ili):
        return [by_id, by_ili]
    return [by_ili, by_id]


def is_known_concept(key: str) -> bool:
    """Whether a key from `concept_key` names a concept of WordNet 3.0."""
    return key in ili_numbers("3.0")


def describe_numbering(synsets: Sequence[Synset]) -> str:
    """Why most of a file's synsets tie to no concept of WordNet 3.0, or "" if at least half of them do.

    The text is a clause for a remark, such as "its offsets have no part of speech; …".
    """
    keys = concept_keys(synsets, numbering_of(synsets))
    loose = [synset for synset, key in zip(synsets, keys, strict=True) if not is_known_concept(key)]
    if 2 * len(loose) <= len(synsets):
        return ""
    named = [synset for synset in loose if synset.id.strip() or synset.ili.strip()]
    if 2 * len(named) < len(loose):
        return "its synsets have no ids; give each a WordNet offset such as 09213565-n, or an ILI"
    causes = [_cause(synset) for synset in named]
    cause = Counter(causes).most_common(1)[0][0]
    affected = [synset for synset, its_cause in zip(named, causes, strict=True) if its_cause == cause]
    if _are_serial(affected):
        cause = "are serial numbers, not WordNet offsets; add a column ili, or offsets such as 09213565-n"
    return f"its ids, such as {(affected[0].id or affected[0].ili).strip()[:40]}, {cause}"


def _offset_of(synset: Synset) -> Offset | None:
    """The id as an offset, with the part of speech from its own column if need be."""
    offset = parse_offset(synset.id.strip())
    if offset and not offset.pos:
        return offset._replace(pos=published_pos(synset.pos))
    return offset


def _offsets_by_prefix(synsets: Sequence[Synset]) -> dict[str, set[str]]:
    """The offsets that state no version: the bare ones under "", and the others under their project's prefix."""
    offsets = defaultdict(set)
    for synset in synsets:
        if is_plain_offset(synset.id):
            offsets[""].add(synset.id)
        elif (offset := _offset_of(synset)) and offset.pos and not offset.version:
            offsets[offset.prefix if offset.version is None else ""].add(offset.plain)
    return offsets


def _version_of(offsets: set[str]) -> str:
    """The one version that has enough of these offsets, or ""."""
    matches = {"3.0": len(ili_numbers("3.0").keys() & offsets)}
    if matches["3.0"] < len(offsets) and matches["3.0"] <= max(_MANY_MATCHES, 0.9 * len(offsets)):
        matches |= {version: len(ili_numbers(version).keys() & offsets) for version in VERSIONS[1:]}
    best = max(matches, key=matches.__getitem__)  # 3.0 wins a tie.
    most = matches.pop(best)
    if best != "3.0" and most < max(matches.values()) + _CLEAR_LEAD:
        return ""
    if 2 * most >= len(offsets) or most >= max(_MANY_MATCHES, _LEAST_SHARE * len(offsets)):
        return best
    return ""


def _satellite_table(synsets: Sequence[Synset]) -> str:
    """The table that has more of the file's names for satellite adjectives, or "" if neither has."""
    names = {parse_name(synset.id.strip()) for synset in synsets if ".s." in synset.id}
    if not names:
        return ""
    old, new = (len(ili_numbers(table).keys() & names) for table in (OLD_SATELLITES, NEW_SATELLITES))
    if old == new:
        return ""
    return OLD_SATELLITES if old > new else NEW_SATELLITES


def _key_of_ili(text: str) -> str:
    number = parse_ili(text)
    if number > CONCEPTS_IN_3_0:
        return f"i{number}"
    return offsets_in_3_0()[number]


def _key_of_id(synset: Synset, numbering: str) -> str:
    synset_id = synset.id.strip()
    version, _, hint = numbering.partition(" ")
    if (offset := _offset_of(synset)) and offset.pos:
        if offset.version is None and offset.prefix != hint:
            return offset.prefix + offset.plain
        key = _key_of_offset(offset.plain, offset.version or version)
        is_row_number = synset_id.isdecimal() and len(synset_id) < 8 and not is_known_concept(key)
        return "" if is_row_number else key
    if not synset_id or synset_id.isdecimal():
        return ""
    if key := _key_of_ili(synset_id):
        return key
    if name := parse_name(synset_id):
        return offsets_in_3_0()[_ili_of_name(name, hint)] or name
    if sense_key := parse_sense_key(synset_id):
        return offsets_in_3_0()[_ili_of_sense_key(sense_key, in_oewn="%" not in synset_id)] or sense_key
    return canonical_id(synset_id)


def _key_of_offset(offset: str, version: str) -> str:
    if version == "3.0":
        return offset
    if not version:
        # A private number may equal an offset by chance, and must not pass for that concept.
        return f"own-{offset}" if is_known_concept(offset) else offset
    number = ili_numbers(version).get(offset, 0) if version in VERSIONS else 0
    return offsets_in_3_0()[number] or f"eng-{version.replace('.', '')}-{offset}"


def _ili_of_name(name: str, hint: str) -> int:
    if name[-4] != "s":
        return ili_numbers(id_tables.NAMES).get(name, 0)
    tables = [hint] if hint in (OLD_SATELLITES, NEW_SATELLITES) else [OLD_SATELLITES, NEW_SATELLITES]
    readings = {ili_numbers(table).get(name, 0) for table in tables} - {0}
    return readings.pop() if len(readings) == 1 else 0


def _ili_of_sense_key(sense_key: str, in_oewn: bool) -> int:
    first, second = id_tables.SENSE_KEYS, id_tables.OEWN_SENSE_KEYS
    if in_oewn:
        first, second = second, first
    return ili_numbers(first).get(sense_key) or ili_numbers(second).get(sense_key, 0)


def _cause(synset: Synset) -> str:
    """What is wrong with ids like this one, which names no concept of WordNet 3.0."""
    synset_id = synset.id.strip()
    offset = _offset_of(synset)
    known_versions = f"WordNet {', '.join(sorted(VERSIONS)[:-1])} or {max(VERSIONS)}"
    if parse_ili(synset.ili) or parse_ili(synset_id) or (offset and offset.version in VERSIONS and offset.pos):
        return "name concepts that WordNet 3.0 lacks"
    if parse_name(synset_id) or parse_sense_key(synset_id):
        return "name no one sense of WordNet 3.0"
    if not offset:
        return "are its own, and it has no ILIs; add a column ili, or offsets such as 09213565-n"
    if not offset.pos:
        return "have no part of speech, without which an offset names no synset; add a column pos"
    if offset.version:
        return f"are offsets of WordNet {offset.version}; only those of {known_versions} can be tied"
    return f"do not clearly fit {known_versions}; write the version in front, as in eng-31-09236472-n, or add ILIs"


def _are_serial(synsets: Sequence[Synset]) -> bool:
    """Whether the ids are numbers that lie too close together, or too low, for offsets."""
    numbers = set()
    for synset in synsets:
        if offset := _offset_of(synset):
            numbers.add(int(offset.digits))
        elif synset.id.strip().isdecimal():
            numbers.add(int(synset.id.strip()[-18:]))
    if not numbers or 2 * len(numbers) < len({synset.id for synset in synsets}):
        return False
    is_dense = len(numbers) > 1 and max(numbers) - min(numbers) <= _WIDEST_SERIAL_GAP * len(numbers)
    return is_dense or max(numbers) < _FIRST_OFFSET
