"""What the group job returns, in plain Python so that clients need no numerical library."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from synclean.concordance.model import Line
from synclean.numeric.dendrogram import Dendrogram, leaf_order

Kind = Literal["", "idiom", "name"]

TYPICAL_LINES = 5  # that a group names


class GroupedLine(NamedTuple):
    """A line, and where the grouping put it."""

    line: Line  # with its id and word filled in
    group: int  # among its word's groups, from 1
    leaf: int  # in its word's dendrogram; identical lines share a leaf, and one outside the sample takes the nearest
    confidence: float  # from 0 to 1
    file: str = ""  # for a line drawn from a corpus, the file that it came from


@dataclass(frozen=True, slots=True)
class Group:
    """Lines that use a word in one sense."""

    number: int  # the largest is 1
    label: str
    size: int
    collocates: Sequence[str]  # most telling first
    typical_lines: Sequence[int]  # places in `GroupResult.lines`, most typical first
    synset: str = ""
    gloss: str = ""
    missing_sense: bool = False  # a wordnet was given, and none of the word's synsets matches
    kind: Kind = ""  # `idiom` if most lines hold one fixed phrase, `name` if the keyword is mostly a name
    phrase: str = ""  # that phrase or name


class UnusedSynset(NamedTuple):
    """A synset of the word that no line matches."""

    id: str
    gloss: str


class CandidateSynset(NamedTuple):
    """A synset of the word, which a group may be linked to."""

    id: str
    gloss: str
    literals: Sequence[str] = ()  # its other literals, or else the source's words for it


class Branch(NamedTuple):
    """A node near the top of the dendrogram, described as it would be if a cut made it a group."""

    node: int
    label: str
    collocates: Sequence[str]
    kind: Kind = ""
    phrase: str = ""


@dataclass(frozen=True, slots=True)
class WordGroups:
    """One word's groups, and the tree that they were cut from."""

    word: str
    groups: Sequence[Group]
    dendrogram: Dendrogram
    unused_synsets: Sequence[UnusedSynset] = ()
    synsets: Sequence[CandidateSynset] = ()  # all of the word's, in the order of their ids
    branches: Sequence[Branch] = ()  # of the cuts into up to 30 groups


class GroupRow(NamedTuple):
    """A row of the group table."""

    id: str
    word: str
    group: int
    label: str
    synset: str
    left: str
    keyword: str
    right: str
    confidence: float
    leaf: int  # the place of its leaf in the dendrogram, from 1: sorted by this, similar lines are neighbours
    split: int  # the fewest groups at which a cut falls before this leaf
    file: str  # for a line drawn from a corpus


@dataclass
class GroupResult:
    """The groups of every word, and each line's place in them."""

    lines: list[GroupedLine]  # in input order
    words: list[WordGroups]  # in order of first appearance
    lang: str = ""
    evidence: list[str] = field(default_factory=list)  # what was used
    remarks: list[str] = field(default_factory=list)

    def rows(self) -> list[GroupRow]:
        groups = {(word.word, group.number): group for word in self.words for group in word.groups}
        leaves = {
            (word.word, leaf): (place, split)
            for word in self.words
            for place, (leaf, split) in enumerate(leaf_order(word.dendrogram.merges), 1)
        }
        rows = []
        for (*text, line_id, word), number, leaf, confidence, file in self.lines:
            group = groups[word, number]
            cells = line_id, word, number, group.label, group.synset, *text, confidence, *leaves[word, leaf], file
            rows.append(GroupRow._make(cells))
        return rows
