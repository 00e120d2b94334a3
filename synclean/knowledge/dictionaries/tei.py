"""FreeDict's TEI: entries with `form/orth` for headwords and `cit type="trans"` for translations."""

from collections.abc import Iterator
from pathlib import Path

from synclean.errors import bad_file
from synclean.io.xmlfiles import Element, discard, iterate_xml, local_name
from synclean.knowledge.dictionaries.model import (
    BilingualDictionary,
    Entry,
    from_entries,
    languages_in_name,
    part_of_speech,
)
from synclean.text.languages import declared_language

_XML_LANG = "{http://www.w3.org/XML/1998/namespace}lang"
_TRANSLATION = ("trans", "translation", "translationEquivalent")
_ABOUT_OTHER_WORDS = ("cit", "re", "eg", "xr", "etym", "note")  # examples, compounds and cross-references


def read(path: Path) -> BilingualDictionary:
    title = ""
    langs = languages_in_name(path)
    entries: list[Entry] = []
    for _, element in iterate_xml(path, ("titleStmt", "entry")):
        if local_name(element) == "titleStmt":
            title = title or " ".join(element.findtext("{*}title", "").split())
            continue
        headwords = [each for each in _own(element, "orth") if each.getparent().get("type") != "infl"]
        translations = list(_translations(element))
        if headwords and translations and not entries:
            langs = langs[0] or _language(headwords[0]), langs[1] or _language(translations[0], within="entry")
        pos = part_of_speech(" ".join(map(_text, _own(element, "pos"))))
        if headwords and translations:
            entries.append(Entry(list(map(_text, headwords)), list(map(_text, translations)), pos))
        discard(element)
    if not entries:
        raise bad_file(path, 'this XML is no TEI dictionary: it has no <entry> with <orth> and <cit type="trans">')
    return from_entries(title or path.name, langs, entries)


def _own(element: Element, name: str) -> Iterator[Element]:
    """The elements of this name that describe the headword itself."""
    for child in element.iterchildren("{*}*"):
        if local_name(child) == name:
            yield child
        elif local_name(child) not in _ABOUT_OTHER_WORDS:
            yield from _own(child, name)


def _translations(entry: Element) -> Iterator[Element]:
    for citation in _own(entry, "cit"):
        if citation.get("type") in _TRANSLATION:
            yield from citation.iterchildren("{*}quote")
            yield from _own(citation, "orth")
    yield from _own(entry, "tr")  # as TEI P4 has it


def _text(element: Element) -> str:
    return " ".join("".join(element.itertext()).split())


def _language(element: Element, within: str = "text") -> str:
    """The language stated on the element or around it. That of the whole file is only its header's."""
    for each in (element, *element.iterancestors()):
        if local_name(each) == within:
            break
        if each.get(_XML_LANG):
            return declared_language(each.get(_XML_LANG))
    return ""
