"""One module for each format that can be changed.

In each, `edit(file, plan)` returns the new file's bytes, and `locate(file)` yields every literal with its line.
"""

from pathlib import Path
from typing import NamedTuple

from synclean.io.files import StrPath
from synclean.wordnet.formats import detect_format

EDITABLE = ("omw", "lmf", "debvisdic", "batch", "jsonl")


class WordnetFile(NamedTuple):
    """A wordnet's file, and what it takes to read it as it was read before."""

    path: Path
    lang: str
    encoding: str = ""


class Place(NamedTuple):
    """Where a file lists a literal."""

    synset: str
    literal: str
    line: int


def format_of(wordnet: StrPath) -> str:
    """The name of a wordnet's format; empty for a lexicon in the wn database."""
    return detect_format(Path(wordnet)) if Path(wordnet).exists() else ""
