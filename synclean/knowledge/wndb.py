"""Princeton's WNDB files, read directly.

NLTK's reader seeks in the files once for every pointer and sense count, which takes minutes for the whole wordnet.
"""

import re
from pathlib import Path

from synclean.errors import bad_file
from synclean.io.decoding import read_text
from synclean.wordnet.model import Relation, Sense, Synset, Wordnet, canonical_pos

_DATA_FILES = ("data.noun", "data.verb", "data.adj", "data.adv")
WNDB_FILES = (*_DATA_FILES, "index.sense", "lexnames")

_POS_IN_SENSE_KEY = {"1": "n", "2": "v", "3": "a", "4": "r", "5": "a"}
_RELATIONS = {
    "!": "antonym",
    "@": "hypernym",
    "@i": "instance_hypernym",
    "~": "hyponym",
    "~i": "instance_hyponym",
    "#m": "holo_member",
    "#s": "holo_substance",
    "#p": "holo_part",
    "%m": "mero_member",
    "%s": "mero_substance",
    "%p": "mero_part",
    "=": "attribute",
    "+": "derivation",
    ";c": "domain_topic",
    "-c": "has_domain_topic",
    ";r": "domain_region",
    "-r": "has_domain_region",
    ";u": "is_exemplified_by",
    "-u": "exemplifies",
    "*": "entails",
    ">": "causes",
    "^": "also",
    "$": "similar",
    "&": "similar",
    "<": "participle",
    "\\": "pertainym",
}
_ADJECTIVE_POSITION = re.compile(r"\((a|p|ip)\)$")  # as in `galore(ip)`
_FIRST_EXAMPLE = re.compile(r'(?<!e\.g\.)[;:,]\s*(?=")')

_Rows = list[tuple[int, str]]


def read_wndb(folder: Path) -> Wordnet:
    """Read a folder that holds WordNet 3.0's `WNDB_FILES`."""
    lexfiles = {line[:2]: line.split()[1] for _, line in _rows(folder / "lexnames")}
    senses = _senses(folder / "index.sense")
    synsets = []
    for path in (folder / name for name in _DATA_FILES):
        for number, line in _rows(path):
            try:
                synsets.append(_synset(line, lexfiles, senses))
            except (ValueError, LookupError):
                raise bad_file(path, "this is no synset of a WNDB database", number) from None
    if {synset.id for synset in synsets} != {synset_id for _, synset_id in senses}:
        raise bad_file(folder, "the WNDB database is incomplete: index.sense names synsets that it lacks")
    return Wordnet(synsets, "en", "WordNet 3.0")


def _rows(path: Path) -> _Rows:
    """The lines with their numbers, but for the licence at the top, which is indented."""
    return [(number, line) for number, line in enumerate(read_text(path).split("\n"), 1) if line[:1].strip()]


def _senses(path: Path) -> dict[tuple[str, str], Sense]:
    """Each sense by its word in lower case and its synset's id, from lines like `bank%1:17:01:: 09213565 1 25`."""
    senses = {}
    for number, line in _rows(path):
        try:
            key, offset, rank, uses = line.split()
            word, _, rest = key.partition("%")
            senses[word, f"{offset}-{_POS_IN_SENSE_KEY[rest[0]]}"] = Sense(int(rank), int(uses))
        except (ValueError, LookupError):
            raise bad_file(path, "this is no sense of a WNDB database", number) from None
    return senses


def _synset(line: str, lexfiles: dict[str, str], senses: dict[tuple[str, str], Sense]) -> Synset:
    """From a line like `09213565 17 n 01 bank 1 001 @ 09437454 n 0000 | sloping land; "the bank of the river"`."""
    columns, gloss = line.split("|", 1)
    offset, lexfile, pos, word_count, *rest = columns.split()
    synset_id = f"{offset}-{canonical_pos(pos)}"
    end_of_words = 2 * int(word_count, 16)
    words = [_ADJECTIVE_POSITION.sub("", word) for word in rest[:end_of_words:2]]
    pointers = range(end_of_words + 1, end_of_words + 1 + 4 * int(rest[end_of_words]), 4)
    # A pointer between two words counts as one between their synsets.
    relations = [Relation(_RELATIONS[rest[at]], f"{rest[at + 1]}-{canonical_pos(rest[at + 2])}") for at in pointers]
    definition, *examples = _FIRST_EXAMPLE.split(gloss.strip(), maxsplit=1)
    return Synset(
        [word.replace("_", " ") for word in words],
        synset_id,
        canonical_pos(pos),
        gloss=definition.strip("; "),
        relations=list(dict.fromkeys(relations)),
        examples=[example.strip() for example in "".join(examples).split('"')[1::2] if example.strip()],
        lexfile=lexfiles[lexfile],
        senses=[senses[word.lower(), synset_id] for word in words],
    )
