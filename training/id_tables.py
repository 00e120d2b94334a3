"""Build the tables in `synclean/wordnet/id_tables/`.

    python -m training.id_tables FOLDER

FOLDER holds `omw-en.xml.xz`, `oewn.xml.xz` and the Collaborative Interlingual Index's `ili/ili-map-pwn*.tab.xz`.
"""

import argparse
import lzma
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

from lxml import etree

from synclean.wordnet import id_tables
from synclean.wordnet.id_syntax import CONCEPTS_IN_3_0, canonical_id, parse_ili, parse_sense_key

_IDENTIFIER = "{https://globalwordnet.github.io/schemas/dc/}identifier"

Table = dict[str, int]  # the number of each name's ILI


class English(NamedTuple):
    """The ids in an English wordnet. Only the sense keys include concepts that WordNet 3.0 lacks."""

    offsets: Table
    names: Table  # each synset's own, after its first word
    sense_keys: Table
    ranks: dict[str, int]  # of each sense key among its word's senses


def read_english(path: Path) -> English:
    english = English({}, {}, {}, {})
    synset_of_key = {}
    with lzma.open(path) as file:
        for _, element in etree.iterparse(file, tag=("Sense", "Synset")):
            if element.tag == "Sense":
                key = parse_sense_key(element.get(_IDENTIFIER) or element.get("id"))
                synset_of_key[key] = canonical_id(element.get("synset")[-10:])
                english.ranks[key] = int(element.get("n", 0))
            elif 0 < (ili := parse_ili(element.get("ili"))) <= CONCEPTS_IN_3_0:
                english.offsets[canonical_id(element.get("id")[-10:])] = ili
                english.names[element.get(_IDENTIFIER, "")] = ili
            element.clear()
    for key, offset in synset_of_key.items():
        english.sense_keys[key] = english.offsets.get(offset, id_tables.NEW_CONCEPT)
    return english


def read_offsets(folder: Path, version: str) -> Table:
    """A synset that WordNet 3.0 divides in two stands for the first of them."""
    with lzma.open(folder / f"ili/ili-map-pwn{version.replace('.', '')}.tab.xz", "rt") as file:
        rows = sorted((parse_ili(ili), canonical_id(offset)) for ili, offset in map(str.split, file))
    return {offset: ili for ili, offset in reversed(rows)}


def name_tables(wordnet: English) -> dict[str, Table]:
    """Names such as `bank.n.01`, which count a word's senses in one part of speech."""
    names = {}
    satellites = defaultdict(list)
    for key in sorted(wordnet.sense_keys, key=wordnet.ranks.__getitem__):
        word, _, rest = key.partition("%")
        names[f"{word}.{'nvara'[int(rest[0]) - 1]}.{wordnet.ranks[key]:02d}"] = wordnet.sense_keys[key]
        if rest[0] == "5":
            satellites[word].append(wordnet.sense_keys[key])
    old = {name: ili for name, ili in wordnet.names.items() if name[-4] == "s"}
    new = {f"{name[:-2]}{satellites[name[:-5]].index(ili) + 1:02d}": ili for name, ili in old.items()}
    return {id_tables.NAMES: names, id_tables.OLD_SATELLITES: old, id_tables.NEW_SATELLITES: new}


def build(folder: Path) -> dict[str, Table]:
    wordnet, oewn = read_english(folder / "omw-en.xml.xz"), read_english(folder / "oewn.xml.xz")
    tables = {version: read_offsets(folder, version) for version in id_tables.VERSIONS}
    tables["3.1"] |= oewn.offsets
    tables[id_tables.SENSE_KEYS] = wordnet.sense_keys
    tables[id_tables.OEWN_SENSE_KEYS] = dict(oewn.sense_keys.items() - wordnet.sense_keys.items())
    return tables | name_tables(wordnet)


def write(name: str, table: Table) -> None:
    lines: list[list[str]] = [[] for _ in range(id_tables.NEW_CONCEPT)]
    for synset_id, ili in sorted(table.items()):
        lines[ili - 1].append(synset_id)
    id_tables.table_path(name).write_bytes(lzma.compress("\n".join(map(" ".join, lines)).encode()))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Build the shipped tables of ids.")
    parser.add_argument("folder", type=Path)
    for name, table in build(parser.parse_args().folder).items():
        write(name, table)
        print(f"{name}: {len(table):,} ids")
