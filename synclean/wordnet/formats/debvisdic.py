"""DEBVisDic XML, the format of WOLF, sloWNet and BalkaNet."""

from collections.abc import Collection
from pathlib import Path

from synclean.errors import InputError, bad_file
from synclean.io.xmlspans import Node, XmlDocument
from synclean.text.languages import declared_language, same_language
from synclean.wordnet.id_syntax import parse_offset
from synclean.wordnet.id_tables import ili_numbers
from synclean.wordnet.model import Relation, Synset, Wordnet, published_pos

NO_LITERAL = "_EMPTY_"

_LMF_RELATIONS = {
    "also_see": "also",
    "be_in_state": "attribute",
    "category_domain": "domain_topic",
    "derived": "pertainym",
    "eng_derivative": "derivation",
    "near_antonym": "antonym",
    "region_domain": "domain_region",
    "similar_to": "similar",
    "usage_domain": "exemplifies",
    "verb_group": "similar",
}

_ByLanguage = dict[str, list[str]]


def read(path: Path, lang: str, encoding: str = "") -> Wordnet:
    remarks: list[str] = []
    document = XmlDocument(path, lang, encoding, remarks)
    parts: list[tuple[Synset, _ByLanguage, _ByLanguage]] = []
    for node in document.records(("SYNSET",)):
        try:
            parts.append((_synset(node), _literals(node), _definitions(node)))
        except InputError as error:
            raise bad_file(path, str(error), document.line_of(node.start)) from None
    own = own_language(path, {language for _, literals, _ in parts for language in literals}, lang)
    for synset, literals, definitions in parts:
        synset.literals = literals.get(own, ())
        synset.source_words = literals.get("en", ()) if own != "en" else ()
        synset.gloss = "; ".join(definitions.get(own) or next(iter(definitions.values()), ()))
    return Wordnet([synset for synset, _, _ in parts], own, remarks=remarks)


def language_of(node: Node) -> str:
    return declared_language(node.get("xml:lang"))


def literal_of(node: Node) -> str:
    """Empty for the mark of a synset without literals."""
    spelling = node.text.strip() if "\n" in node.text else node.text
    return "" if spelling.strip() in ("", NO_LITERAL) else spelling


def own_language(path: Path, languages: Collection[str], asked: str) -> str:
    """Whose literals to take. sloWNet lists the English ones beside its own."""
    matching = [language for language in languages if asked and same_language(language, asked)]
    candidates = sorted(matching or set(languages) - {"en"} or languages)
    if len(candidates) > 1:
        named = ", ".join(language or "no stated language" for language in candidates)
        raise bad_file(path, f"the file has literals in {named}; choose one with --lang")
    return candidates[0] if candidates else ""


def _synset(node: Node) -> Synset:
    if not (synset_id := node.text_of("ID")):
        raise InputError("<SYNSET> has no <ID>")
    relations = []
    for link in node.all("ILR"):
        kind = link.get("type") or link.get("TYPE") or link.text_of("TYPE") or "other"
        if target := link.text.strip() or link.text_of("VAL"):
            relations.append(Relation(_LMF_RELATIONS.get(kind, kind), target))
    examples = [usage.text.strip() for usage in node.all("USAGE")]
    return Synset((), synset_id, published_pos(node.text_of("POS")), _ili(node), relations=relations, examples=examples)


def _ili(node: Node) -> str:
    """The Hungarian wordnet keeps its ids of WordNet 2.0, and gives each synset's concept in 3.0 as `ID3`."""
    offset = parse_offset(node.text_of("ID3"))
    number = ili_numbers("3.0").get(offset.plain) if offset else None
    return f"i{number}" if number else ""


def _literals(node: Node) -> _ByLanguage:
    literals: _ByLanguage = {}
    for synonym in node.all("SYNONYM"):
        for spelling in filter(None, map(literal_of, synonym.all("LITERAL"))):
            literals.setdefault(language_of(synonym), []).append(spelling)
    return literals


def _definitions(node: Node) -> _ByLanguage:
    definitions: _ByLanguage = {}
    for definition in node.all("DEF"):
        if text := " ".join(definition.text.split()):
            definitions.setdefault(language_of(definition), []).append(text)
    return definitions
