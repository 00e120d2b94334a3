"""Where the data sets lie in a data folder, and reading those that the product has no reader for."""

import re
from pathlib import Path

from xopen import xopen

from synclean.io.tables.reading import read_table
from synclean.knowledge.knowledge import Knowledge

SOURCE = "wordnets/omw-en.xml.xz"
DICTIONARIES = "wordnets/wiktionary"
REFERENCES = "wordnets/references"
SLOVENE = "wordnets/wn-data-slv.tab.xz"
FRENCH = "literals/wolf.tab.xz"
CORPORA = {"en": "corpora/en-wikipedia.txt.xz", "fr": "corpora/fr-novels.txt.xz", "sl": "corpora/sl-novels.txt.xz"}
RUNNING_TEXT = "senses/semcor-for-fitting.tsv.xz"


def knowledge_in(data: Path) -> Knowledge:
    """Much what `synclean download` installs."""
    return Knowledge(data / SOURCE, [data / each for each in (DICTIONARIES, REFERENCES, SLOVENE, FRENCH)])


def offset_of(synset_id: str) -> str:
    """`omw-en-00001740-s` is `00001740-a`."""
    return synset_id[-10:].replace("-s", "-a")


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
