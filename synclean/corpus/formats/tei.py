"""TEI, with or without `<w lemma pos>`."""

import re
from collections.abc import Iterator

from synclean.corpus.formats.base import Block, Passage
from synclean.corpus.tokenising import annotated_type
from synclean.text.tags import universal_tag
from synclean.xmlfiles import Element, iterate_xml, local_name

_UNITS = {"s", "p", "l", "head", "ab", "u", "item", "cell", "div", "body", "text"}
_NOT_TEXT = {"teiHeader", "standOff", "fw", "del", "sic", "orig", "note", "figDesc", "linkGrp", "spanGrp"}
_TOKENS = {"w", "pc", "c"}


def read(block: Block) -> Iterator[Passage]:
    for _, element in iterate_xml(block.path, [*_UNITS, "teiHeader"]):
        if not any(local_name(outer) in _NOT_TEXT for outer in (element, *element.iterancestors())):
            if next(element.iter("{*}w"), None) is not None:
                yield list(_annotated_tokens(element))
            else:
                yield " ".join("".join(_text_of(element)).split()).encode()
        # What is left of the parent is read at its own end, so only siblings without text around them can go.
        element.clear(keep_tail=True)
        previous = element.getprevious()
        if previous is not None and not (len(previous) or previous.text or (previous.tail or "").strip()):
            element.getparent().remove(previous)


def _text_of(element: Element) -> Iterator[str]:
    yield element.text or ""
    for child in element:
        name = local_name(child)
        if name not in _NOT_TEXT:
            yield from _text_of(child)
        if name in _UNITS or (name == "lb" and child.get("break") != "no"):
            yield " "
        yield child.tail or ""


def _token_elements(element: Element) -> Iterator[Element]:
    for child in element:
        name = local_name(child)
        if name in _TOKENS:
            yield child
        elif name not in _NOT_TEXT:
            yield from _token_elements(child)


def _annotated_tokens(element: Element) -> Iterator[str]:
    space = " "
    for token in _token_elements(element):
        form = " ".join("".join(token.itertext()).split())
        join = token.get("join", "")
        if form:
            lemma = " ".join(token.get("lemma", "").split())
            yield annotated_type(("" if join in ("left", "both") else space) + form, lemma, _tag_of(token))
        space = "" if join in ("right", "both") else " "


def _tag_of(token: Element) -> str:
    # `msd="UposTag=NOUN|Case=Nom"` and `ana="mte:Ncmsn"` are as common as `pos`.
    msd = re.sub(r"(?i)^upostag=(\w+).*", r"\1", token.get("msd", ""))
    ana = token.get("ana", "").rpartition(":")[2].lstrip("#")
    return universal_tag(token.get("pos", "")) or universal_tag(msd) or universal_tag(ana)
