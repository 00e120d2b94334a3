"""The one line type that every layout is read into."""

import re
from typing import NamedTuple

from synclean.files import StrPath

_STRUCTURE = re.compile(r"</?(?:s|p|g|doc|coll)(?: \w+=[^<>]{0,500})?/?>")


class Line(NamedTuple):
    """A use of a word. Spaces at the edges of the three parts do not matter."""

    left: str
    keyword: str
    right: str
    id: str = ""  # by default the line's number from 1
    word: str = ""  # lines of one word are grouped together; by default the keyword's lemma


class Source(NamedTuple):
    """A concordance file, and what the user said about it."""

    path: StrPath
    lang: str
    word: str
    remarks: list[str]  # what the reader noticed


def without_structure(text: str) -> str:
    """Text without the marks of sentences and paragraphs that corpus managers leave in it."""
    return " ".join(_STRUCTURE.sub(" ", text).split()) if _STRUCTURE.search(text) else text.strip()
