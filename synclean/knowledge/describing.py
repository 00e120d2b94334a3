"""Telling the user which knowledge was used, and why some was not."""

from collections import Counter
from collections.abc import Sequence

from synclean.knowledge.concepts import Concepts
from synclean.knowledge.references import Reference, References
from synclean.knowledge.roles import Roles
from synclean.wordnet.ids import describe_numbering
from synclean.wordnet.model import Synset

SOURCE_IN_SAME_LANGUAGE = "The source is left out: it is in the wordnet's own language."

_MOST_NAMED = 12  # More references are only counted.
_ALMOST_NONE = 0.2  # This share of synsets is far more than two numberings have in common by chance.


def evidence(concepts: Concepts, references: References, roles: Roles, bilingual: Sequence[str]) -> list[str]:
    used = []
    if concepts.source_name:
        used.append(f"source ({concepts.source_name})")
    if roles.foreign:
        used.append(f"references ({_named([references.listed[place] for place in roles.foreign])})")
    if dictionaries := [*(references.listed[place].name for place in roles.own_language), *bilingual]:
        used.append(f"dictionary ({', '.join(dict.fromkeys(dictionaries))})")
    return used


def _named(references: Sequence[Reference]) -> str:
    if len(references) <= _MOST_NAMED:
        return ", ".join(each.lang or each.name for each in references)
    counts = Counter(each.collection or (each.name if each.is_dictionary else "wordnets") for each in references)
    return ", ".join(f"{collection}: {count:,}" for collection, count in sorted(counts.items()))


def remarks(
    synsets: Sequence[Synset], tied: Sequence[int], concepts: Concepts, references: References, roles: Roles
) -> list[str]:
    found = [
        f"The reference {references.listed[place].name} is left out: it looks like a copy or another release of this "
        "wordnet, and would vouch for its errors."
        for place in roles.copies
    ]
    for reference in references.listed:
        if concepts.source_name and not reference.collection and reference.in_source < _ALMOST_NONE * reference.synsets:
            cause = reference.numbering or "its ids name other concepts"
            found.append(
                f"Only {reference.in_source:,} of the {reference.synsets:,} synsets of the reference {reference.name} "
                f"are in the source: {cause}."
            )
    if concepts.source_name or references.listed:
        found += _on_ties(synsets, tied, concepts)
    return found


def _on_ties(synsets: Sequence[Synset], tied: Sequence[int], concepts: Concepts) -> list[str]:
    known = concepts.in_source if concepts.source_name else None
    lacking = sorted(
        synset.id
        for synset, concept in zip(synsets, tied, strict=True)
        if concept == concepts.none or (known is not None and not known[concept])
    )
    if not lacking:
        return []
    if len(lacking) > (1 - _ALMOST_NONE) * len(synsets):
        what = "source" if concepts.source_name else "references"
        cause = describe_numbering(synsets) or f"the ids of the {what} name other concepts"
        return [
            f"Only {len(synsets) - len(lacking):,} of the {len(synsets):,} synsets are tied to the {what}: {cause}."
        ]
    if not concepts.source_name:
        return []
    example = f", such as {lacking[0]}" if lacking[0] else ""
    return [f"Synsets that the source lacks are judged without it ({len(lacking):,} of them{example})."]
