"""What a WN-LMF file says about single senses, which a `Wordnet` doesn't keep."""

from collections.abc import Collection
from dataclasses import dataclass, field
from typing import NamedTuple

from synclean.editing.formats import WordnetFile
from synclean.editing.formats.lmf_resource import Resource
from synclean.wordnet.id_tables import NEW_SATELLITES, ili_numbers, offsets_in_3_0
from synclean.wordnet.ids import concept_keys, numbering_of
from synclean.wordnet.model import Wordnet, canonical_id

Pair = tuple[str, str]  # a canonical synset id and a literal


class SenseRelation(NamedTuple):
    source: Pair
    kind: str
    target: Pair


@dataclass
class SenseDetails:
    """A wordnet with the details of some of its senses. Other formats have none."""

    wordnet: Wordnet
    is_known: bool = False
    relations: list[SenseRelation] = field(default_factory=list)
    frames: dict[Pair, list[str]] = field(default_factory=dict)  # the ids of a verb's subcategorisation frames
    satellites: set[str] = field(default_factory=set)  # the ids of the synsets whose part of speech is `s`


def details_by_id(wordnet: Wordnet) -> SenseDetails:
    """For other formats: the satellites are WordNet 3.0's, unless the wordnet's ids mark its own with `-s`."""
    if any(synset.id.endswith("-s") for synset in wordnet.synsets):
        return SenseDetails(wordnet)
    concepts = {offsets_in_3_0()[number] for number in ili_numbers(NEW_SATELLITES).values()}
    keys = concept_keys(wordnet.synsets, numbering_of(wordnet.synsets))
    return SenseDetails(
        wordnet, satellites={synset.id for synset, key in zip(wordnet.synsets, keys, strict=True) if key in concepts}
    )


def read_details(file: WordnetFile, wordnet: Wordnet, pairs: Collection[Pair]) -> SenseDetails:
    """The frames of these senses, and the relations from and to them."""
    resource = Resource(file)
    senses = {
        sense: (canonical_id(sense.get("synset")), lemma.get("writtenForm")) for _, _, lemma, sense in resource.senses()
    }
    by_id = {sense.get("id"): pair for sense, pair in senses.items()}
    details = SenseDetails(wordnet, is_known=True)
    for sense, source in senses.items():
        if source in pairs:
            details.frames[source] = sense.get("subcat").split()
        for link in sense.all("SenseRelation"):
            target = by_id.get(link.get("target"))
            if target and (source in pairs or target in pairs):
                # WN-LMF has no name for a relation such as `agent`, and writes `other` with a `dc:type`.
                kind = link.get("dc:type") if link.get("relType") == "other" else ""
                details.relations.append(SenseRelation(source, kind or link.get("relType"), target))
    synsets = (synset for lexicon in resource.own for synset in lexicon.all("Synset"))
    details.satellites = {synset.get("id") for synset in synsets if synset.get("partOfSpeech") == "s"}
    return details
