"""TEI, with or without `<w lemma pos>`."""

import re
from collections.abc import Iterator

from synclean.corpus.formats.base import Block, Passage
from synclean.corpus.tokenising import annotated_type
from synclean.io.xmlfiles import Element, iterate_xml, local_name
from synclean.text.tags import is_tag
from synclean.text.tokens import is_word

_UNITS = {"s", "p", "l", "head", "ab", "u", "item", "cell", "div", "body", "text"}
_NOT_TEXT = {"teiHeader", "standOff", "fw", "del", "note", "figDesc", "linkGrp", "spanGrp"}
_TOKENS = {"w", "pc", "c"}
_PASSED_OVER_IN_CHOICE = {"sic", "orig", "expan"}
_WORD_GOES_ON = re.compile(r"-?\s*\0\s*")


def read(block: Block) -> Iterator[Passage]:
    for _, element in iterate_xml(block.path, [*_UNITS, "teiHeader"], lang=block.lang, encoding=block.encoding):
        if not any(local_name(outer) in _NOT_TEXT for outer in (element, *element.iterancestors())):
            if _is_tokenised(element):
                yield list(_annotated_tokens(element))
            else:
                yield " ".join(_WORD_GOES_ON.sub("", "".join(_text_of(element))).split()).encode()
        # What is left of the parent is read at its own end, so only siblings without text around them can go.
        element.clear(keep_tail=True)
        previous = element.getprevious()
        if previous is not None and not (len(previous) or previous.text or (previous.tail or "").strip()):
            element.getparent().remove(previous)


def _is_text(element: Element) -> bool:
    name = local_name(element)
    return name not in _NOT_TEXT and not (
        name in _PASSED_OVER_IN_CHOICE and local_name(element.getparent()) == "choice"
    )


def _is_tokenised(element: Element) -> bool:
    """Whether its words are marked, and not just a few of them."""
    return next(element.iter("{*}w"), None) is not None and not any(map(is_word, _text_between_tokens(element)))


def _text_between_tokens(element: Element) -> Iterator[str]:
    yield element.text or ""
    for child in element:
        if local_name(child) not in _TOKENS and _is_text(child):
            yield from _text_between_tokens(child)
        yield child.tail or ""


def _text_of(element: Element) -> Iterator[str]:
    yield element.text or ""
    for child in element:
        if _is_text(child):
            yield from _text_of(child)
        if child.get("break") == "no":
            yield "\0"
        elif local_name(child) in _UNITS or local_name(child) == "lb":
            yield " "
        yield child.tail or ""


def _token_elements(element: Element) -> Iterator[Element]:
    for child in element:
        if local_name(child) in _TOKENS:
            yield child
        elif _is_text(child):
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
    tags = [tag for tag in (token.get("pos", ""), msd, ana) if tag]
    # A tag that no set has is passed on too, as a sign that the others only look like one that we know.
    return next(filter(is_tag, tags), "".join(tags[0].split()) if tags else "")
