"""The one line type that every layout is read into."""

from dataclasses import dataclass, field
from typing import NamedTuple


class Line(NamedTuple):
    """A use of a word. Spaces at the edges of the three parts do not matter."""

    left: str
    keyword: str
    right: str
    id: str = ""  # by default the line's number from 1
    word: str = ""  # lines of one word are grouped together; by default the keyword's lemma


@dataclass
class Concordance:
    lines: list[Line]
    remarks: list[str] = field(default_factory=list)  # what the reader noticed
