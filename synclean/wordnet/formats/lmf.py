"""WN-LMF 1.0 to 1.4. Read with lxml, since `wn.lmf` refuses compressed files and many that editors save."""

from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path

from synclean.errors import InputError, bad_file
from synclean.languages import declared_language, same_language
from synclean.wordnet.model import Relation, Sense, Synset, Wordnet, canonical_pos
from synclean.xmlfiles import Element, discard, iterate_xml


@dataclass
class _Lexicon:
    name: str = ""
    lang: str = ""
    synsets: dict[str, Synset] = field(default_factory=dict)
    members: defaultdict[str, list[tuple[str, Sense]]] = field(default_factory=lambda: defaultdict(list))
    synset_of_sense: dict[str, str] = field(default_factory=dict)
    sense_relations: defaultdict[str, list[Relation]] = field(default_factory=lambda: defaultdict(list))


def read(path: Path, lang: str) -> Wordnet:
    lexicons = [_Lexicon()]
    for _, element in iterate_xml(path, ("LexicalEntry", "Synset", "Lexicon", "LexiconExtension")):
        try:
            if element.tag == "LexicalEntry":
                _read_entry(element, lexicons[-1])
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
    synsets = [synset for lexicon in chosen for synset in _assembled(lexicon)]
    return Wordnet(synsets, chosen[0].lang, chosen[0].name)


def _required(element: Element, attribute: str) -> str:
    if not (value := element.get(attribute)):
        raise InputError(f"<{element.tag}> has no {attribute}")
    return value


def _read_entry(entry: Element, lexicon: _Lexicon) -> None:
    lemma = entry.find("Lemma")
    if lemma is None:
        raise InputError("<LexicalEntry> has no <Lemma>")
    literal = _required(lemma, "writtenForm")
    for place, sense in enumerate(entry.iterchildren("Sense"), 1):
        synset_id = _required(sense, "synset")
        uses = 0
        for child in sense:
            if child.tag == "SenseRelation":
                lexicon.sense_relations[synset_id].append(_relation(child))
            elif child.tag == "Count" and (child.text or "").strip().isdecimal():
                uses += int(child.text)
        rank = sense.get("n", "")
        lexicon.members[synset_id].append((literal, Sense(int(rank) if rank.isdecimal() else place, uses)))
        lexicon.synset_of_sense[sense.get("id", "")] = synset_id


def _relation(element: Element) -> Relation:
    return Relation(element.get("relType", "other"), _required(element, "target"))


def _read_synset(element: Element, lexicon: _Lexicon) -> None:
    ili = element.get("ili", "")
    synset = Synset(
        (),
        _required(element, "id"),
        canonical_pos(element.get("partOfSpeech", "")),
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


def _assembled(lexicon: _Lexicon) -> list[Synset]:
    """The synsets with their literals, and with the relations between senses as relations between synsets."""
    for synset_id, members in lexicon.members.items():
        synset = lexicon.synsets.setdefault(synset_id, Synset((), synset_id))  # an extension's synsets lie elsewhere
        synset.literals, synset.senses = zip(*members, strict=True)
    for synset_id, relations in lexicon.sense_relations.items():
        lifted = (Relation(kind, lexicon.synset_of_sense.get(target, target)) for kind, target in relations)
        synset = lexicon.synsets[synset_id]
        synset.relations = [*synset.relations, *dict.fromkeys(lifted)]
    return list(lexicon.synsets.values())


def _in_one_language(path: Path, lexicons: list[_Lexicon], lang: str) -> list[_Lexicon]:
    if not lexicons:
        raise bad_file(path, "the file has no <Lexicon>")
    languages = sorted({lexicon.lang for lexicon in lexicons})
    chosen = [lexicon for lexicon in lexicons if len(languages) == 1 or same_language(lexicon.lang, lang)]
    if not chosen:
        raise bad_file(path, f"the file has lexicons in {', '.join(languages)}; choose one with --lang")
    return chosen
