"""The one line type that every layout is read into."""

import re
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from synclean.errors import bad_file
from synclean.io.decoding import read_text
from synclean.io.files import StrPath
from synclean.io.tables.reading import Columns, Reading, Record, find_table, readings

_STRUCTURE = re.compile(r"</?(?:s|p|g|doc|coll)(?: \w+=[^<>]{0,500})?/?>")
_ATTRIBUTES = re.compile(r"(?<=\S) +/[^\s/]\S*")  # Sketch Engine shows a tag and a lemma as in `banks /NNS/bank`.
_WORD_AND_POS = re.compile(r"(.+)[.-]([nvar])")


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
    encoding: str = ""  # of a file that is not in Unicode

    def text(self) -> str:
        return read_text(self.path, self.lang, self.encoding, self.remarks)

    def table(self, columns: Columns, required: Collection[str]) -> list[Record] | None:
        return find_table(self.path, columns, required, self.lang, self.remarks, self.encoding)

    def readings(self) -> Iterator[Reading]:
        return readings(self.path, self.lang, self.encoding, self.remarks)

    def line(self, number: int, parts: Sequence[str]) -> Line:
        """The line with this left context, keyword and right context, without a corpus manager's marks."""
        if _ATTRIBUTES.search(parts[1]):
            parts = [_ATTRIBUTES.sub("", part) for part in parts]
        left, keyword, right = map(without_structure, parts)
        if not keyword:
            raise bad_file(self.path, "the keyword is empty", number)
        return Line(left, keyword, right)

    def report_titles(self, numbers: Sequence[int]) -> None:
        """What looks like a title may be a line that lacks its hit, so it is never left out in silence."""
        if numbers:
            shown = ", ".join(map(str, numbers[:10])) + f" and {len(numbers) - 10:,} more" * (len(numbers) > 10)
            self.remarks.append(f"{self.path}: left out as a title or comment, having no hit: line {shown}.")


def word_and_pos(word: str) -> tuple[str, str]:
    """`line.n` and `line-n`, as sense-tagged data writes them, are `line` and `n`."""
    found = _WORD_AND_POS.fullmatch(word)
    return (found[1], found[2]) if found else (word, "")


def are_words(keywords: Sequence[str]) -> bool:
    """Whether most are words, and not numbers, dates or ids, as in a table of something else."""
    return 2 * sum(map(_is_word, keywords)) > len(keywords)


def _is_word(text: str) -> bool:
    return sum(map(str.isalpha, text)) > sum(map(str.isdecimal, text))


def without_structure(text: str) -> str:
    """Text without the marks of sentences and paragraphs that corpus managers leave in it."""
    return " ".join(_STRUCTURE.sub(" ", text).split()) if _STRUCTURE.search(text) else text.strip()
