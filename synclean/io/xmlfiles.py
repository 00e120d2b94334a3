"""Streaming XML without a DTD, the network or outside entities. libxml2 caps entity expansion and depth."""

from collections.abc import Iterator, Sequence
from typing import Any

from lxml import etree

from synclean.errors import bad_file
from synclean.io.decoding import open_as_utf8
from synclean.io.files import StrPath

Element = Any  # lxml has no type information


def iterate_xml(
    path: StrPath,
    tags: Sequence[str] | None = None,
    events: Sequence[str] = ("end",),
    *,
    lang: str = "",
    encoding: str = "",
    remarks: list[str] | None = None,
) -> Iterator[tuple[str, Element]]:
    """Events for the elements with these names, in any namespace; for all elements without `tags`.

    The other arguments are those of `decoding.encoding_of`.
    """
    names = tags and [f"{{*}}{tag}" for tag in tags]
    with open_as_utf8(path, lang, encoding, remarks) as stream:
        try:
            yield from etree.iterparse(
                stream,
                events,
                tag=names,
                encoding="utf-8",
                resolve_entities="internal",
                remove_comments=True,
                remove_pis=True,
            )
        except etree.XMLSyntaxError as error:
            raise bad_file(path, f"the XML is malformed or truncated ({error.msg})", error.lineno) from None


def local_name(element: Element) -> str:
    return element.tag.rpartition("}")[2]


def discard(element: Element) -> None:
    """Free an element that has been read, and its earlier siblings."""
    element.clear(keep_tail=True)
    while element.getprevious() is not None:
        del element.getparent()[0]
