"""What a corpus format's reader is given and what it yields."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from synclean.io.decoding import undecodable

# Running text in UTF-8, which is still to be split, or one sentence as a list of annotated types.
Passage = bytes | list[str]


@dataclass(frozen=True, slots=True)
class Block:
    """A part of a file that can be read without the rest."""

    path: Path
    format: str
    lang: str
    columns: tuple[str, ...] = ()  # of vertical text
    encoding: str = ""  # as the user names it, for a file that is not in Unicode
    older_encoding: str = ""  # in which the file turned out to be, unless that is Unicode
    first_line: int = 1
    stored: tuple[Path, int, int] | None = None  # file, offset and size of the block's UTF-8

    def data(self) -> bytes:
        assert self.stored
        path, offset, size = self.stored
        with path.open("rb") as file:
            file.seek(offset)
            return file.read(size)

    def text(self) -> str:
        try:
            return self.data().decode()
        except UnicodeDecodeError as error:
            raise undecodable(self.path, error, self.first_line) from None

    def numbered_lines(self) -> Iterator[tuple[int, str]]:
        return enumerate(self.text().split("\n"), self.first_line)


class Format(NamedTuple):
    read: Callable[[Block], Iterator[Passage]]
    suffixes: tuple[str, ...]
    starts_like: str  # a pattern that the start of such a file matches
    cut_after: tuple[bytes, ...]  # where a block may end, best place first; none if the reader opens the file itself
