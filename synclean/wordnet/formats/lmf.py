"""WN-LMF 1.0 to 1.4. Read with lxml, since `wn.lmf` refuses compressed files and many that editors save."""

from collections import defaultdict
from dataclasses import dataclass, field, replace
from pathlib import Path

from synclean.errors import InputError, bad_file
from synclean.io.xmlfiles import Element, discard, iterate_xml
from synclean.text.languages import declared_language, same_language
from synclean.wordnet.model import Relation, Sense, Synset, Wordnet, published_pos

ENTRIES = ("LexicalEntry", "ExternalLexicalEntry")
LEXICONS = ("Lexicon", "LexiconExtension")

_Member = tuple[str, Sense, str, str]  # a literal, its sense, and the ids of the sense and its entry


@dataclass
class _Lexicon:
    name: str = ""
    lang: str = ""
    synsets: dict[str, Synset] = field(default_factory=dict)
    member_order: dict[str, str] = field(default_factory=dict)  # each synset's `members` attribute
    members: defaultdict[str, list[_Member]] = field(default_factory=lambda: defaultdict(list))
    synset_of_sense: dict[str, str] = field(default_factory=dict)
    sense_relations: defaultdict[str, list[Relation]] = field(default_factory=lambda: defaultdict(list))


def read(path: Path, lang: str, encoding: str = "") -> Wordnet:
    remarks: list[str] = []
    lexicons = [_Lexicon()]
    lemmas: dict[str, str] = {}  # by entry id, for an extension that adds senses to its base's entries
    unnamed = 0
    for _, element in iterate_xml(path, (*ENTRIES, "Synset", *LEXICONS), lang=lang, encoding=encoding, remarks=remarks):
        try:
            if element.tag[0] == "{":
                raise InputError('WN-LMF elements have no namespace; remove xmlns="…"')
            if element.tag == "LexicalEntry":
                lemmas[element.get("id", "")] = literal = _lemma(element)
                _read_senses(element, literal, lexicons[-1])
            elif element.tag == "ExternalLexicalEntry" and element.get("id") in lemmas:
                _read_senses(element, lemmas[element.get("id")], lexicons[-1])
            elif element.tag == "ExternalLexicalEntry":
                unnamed += len(element.findall("Sense"))
            elif element.tag == "Synset":
                _read_synset(element, lexicons[-1])
            else:
                lexicons[-1].name = element.get("label") or element.get("id", "")
                lexicons[-1].lang = declared_language(element.get("language", ""))
                lexicons.append(_Lexicon())
        except InputError as error:
            raise bad_file(path, str(error), element.sourceline) from None
        discard(element)
    chosen = _in_one_language(path, lexicons[:-1], lang)
    synsets = [synset for lexicon in chosen for synset in _assembled(lexicon, lexicons)]
    if unnamed:
        remarks.append(f"Senses of entries that lie in another file are left out ({unnamed:,} of them).")
    return Wordnet(synsets, chosen[0].lang, chosen[0].name, remarks)


def _required(element: Element, attribute: str) -> str:
    if not (value := element.get(attribute)):
        raise InputError(f"<{element.tag}> has no {attribute}")
    return value


def _lemma(entry: Element) -> str:
    lemma = entry.find("Lemma")
    if lemma is None:
        raise InputError("<LexicalEntry> has no <Lemma>")
    return _required(lemma, "writtenForm")


def _read_senses(entry: Element, literal: str, lexicon: _Lexicon) -> None:
    for place, sense in enumerate(entry.iter("Sense"), 1):  # An older OpenWordnet-PT has them inside <Lemma>.
        synset_id = _required(sense, "synset")
        uses = 0
        for child in sense:
            if child.tag == "SenseRelation":
                lexicon.sense_relations[synset_id].append(_relation(child))
            elif child.tag == "Count" and (child.text or "").strip().isdecimal():
                uses += int(child.text)
        rank, sense_id = sense.get("n", ""), sense.get("id", "")
        lexicon.members[synset_id].append(
            (literal, Sense(int(rank) if rank.isdecimal() else place, uses), sense_id, entry.get("id", ""))
        )
        lexicon.synset_of_sense[sense_id] = synset_id


def _relation(element: Element) -> Relation:
    return Relation(element.get("relType", "other"), _required(element, "target"))


def _read_synset(element: Element, lexicon: _Lexicon) -> None:
    ili = element.get("ili", "")
    synset = Synset(
        (),
        _required(element, "id"),
        published_pos(element.get("partOfSpeech", "")),
        ili if ili != "in" else "",  # "in" proposes a new concept
        lexfile=element.get("lexfile", ""),
    )
    relations = []
    for child in element:
        if child.tag == "SynsetRelation":
            relations.append(_relation(child))
        elif child.tag == "Definition":
            synset.gloss = synset.gloss or (child.text or "").strip()
        elif child.tag == "Example":
            synset.examples = (*synset.examples, (child.text or "").strip())
    synset.relations = relations
    lexicon.synsets[synset.id] = synset
    lexicon.member_order[synset.id] = element.get("members", "")


def _assembled(lexicon: _Lexicon, all_lexicons: list[_Lexicon]) -> list[Synset]:
    """The synsets with their literals, and with the relations between senses as relations between synsets."""
    for synset_id, members in lexicon.members.items():
        if synset_id not in lexicon.synsets:
            lexicon.synsets[synset_id] = _shared(synset_id, all_lexicons)
        synset = lexicon.synsets[synset_id]
        if len(members) > 1:
            _sort_as_listed(members, lexicon.member_order.get(synset_id, "").split())
        synset.literals, synset.senses, *_ = zip(*members, strict=True)
    for synset_id, relations in lexicon.sense_relations.items():
        lifted = (Relation(kind, lexicon.synset_of_sense.get(target, target)) for kind, target in relations)
        synset = lexicon.synsets[synset_id]
        synset.relations = [*synset.relations, *dict.fromkeys(lifted)]
    return list(lexicon.synsets.values())


def _shared(synset_id: str, lexicons: list[_Lexicon]) -> Synset:
    """A synset that another lexicon of the file describes, without that one's words. It may lie in another file too."""
    described = next((lexicon.synsets[synset_id] for lexicon in lexicons if synset_id in lexicon.member_order), None)
    return replace(described, literals=(), senses=(), examples=()) if described else Synset((), synset_id)


def _sort_as_listed(members: list[_Member], listed: list[str]) -> None:
    """The standard lists senses in `members`, and Open English Wordnet lists entries."""
    places = {member_id: place for place, member_id in enumerate(listed)}
    members.sort(key=lambda member: places.get(member[2], places.get(member[3], len(places))))


def _in_one_language(path: Path, lexicons: list[_Lexicon], lang: str) -> list[_Lexicon]:
    if not lexicons:
        raise bad_file(path, "the file has no <Lexicon>")
    languages = sorted({lexicon.lang for lexicon in lexicons})
    chosen = [lexicon for lexicon in lexicons if len(languages) == 1 or same_language(lexicon.lang, lang)]
    if not chosen:
        raise bad_file(path, f"the file has lexicons in {', '.join(languages)}; choose one with --lang")
    return chosen
