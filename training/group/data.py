"""Where the data sets lie in a data folder, and reading those that the product has no reader for."""

import re
from pathlib import Path

from xopen import xopen

from synclean.io.tables.reading import read_table

SOURCE = "wordnets/omw-en.xml.xz"
DICTIONARIES = "wordnets/wiktionary"
RUNNING_TEXT = "senses/semcor-for-fitting.tsv.xz"


def gold_senses(data: Path, name: str) -> dict[str, tuple[str, str]]:
    """The word and the sense of each line of a sense-tagged set, by the line's id."""
    rows = read_table(data / f"senses/{name}.gold.tsv", {"id": (), "word": (), "sense": ()}, ("id", "word", "sense"))
    return {row.cells["id"]: (row.cells["word"], row.cells["sense"]) for row in rows}


def scored_words(data: Path, name: str) -> list[str]:
    """A set's words in sorted order, such as `line.n`."""
    return sorted({word for word, _ in gold_senses(data, name).values()})


def synset_of_sense_key(data: Path) -> dict[str, str]:
    """SemCor names senses by WordNet's sense keys, such as `bank%1:17:01::`."""
    with xopen(data / SOURCE, encoding="utf-8") as file:
        found = re.findall(r'<Sense [^>]*synset="([^"]+)"[^>]*identifier="([^"]+)"', file.read())
    return {key: synset for synset, key in found}
