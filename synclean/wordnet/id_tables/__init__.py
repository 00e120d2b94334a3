"""The shipped tables of ids. Line N of each lists, with spaces between, its names for the concept with the ILI `iN`.

`training/id_tables.py` builds them, and README.md here credits their sources. Each is read on its first use.
"""

import lzma
from functools import cache
from pathlib import Path

from synclean.wordnet.id_syntax import CONCEPTS_IN_3_0

NEW_CONCEPT = CONCEPTS_IN_3_0 + 1  # the last line, for names that now mean a concept which WordNet 3.0 lacks
VERSIONS = ("3.0", "3.1", "2.1", "2.0", "1.6")  # each has a table of offsets, named after it
NAMES = "names"  # `bank.n.01`
SENSE_KEYS = "sense-keys"
OEWN_SENSE_KEYS = "oewn-sense-keys"  # only those that WordNet 3.0 lacks or uses for another concept
# NLTK used to number a satellite such as `good.s.06` among all of the word's adjectives; now among its satellites.
OLD_SATELLITES = "old-satellite-names"
NEW_SATELLITES = "new-satellite-names"


def table_path(table: str) -> Path:
    """Where a table lies, in the package."""
    return Path(__file__).with_name(f"{table}.txt.xz")


def _lines(table: str) -> list[str]:
    return lzma.decompress(table_path(table).read_bytes()).decode().split("\n")


@cache
def ili_numbers(table: str) -> dict[str, int]:
    """The number of the ILI of each name in a table."""
    return {name: number for number, line in enumerate(_lines(table), 1) for name in line.split()}


@cache
def offsets_in_3_0() -> list[str]:
    """WordNet 3.0's offsets, by the number of their ILI. The numbers 0 and `NEW_CONCEPT` have an empty one."""
    return ["", *ili_numbers("3.0"), ""]
