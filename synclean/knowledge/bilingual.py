"""The user's bilingual dictionaries as one table from a literal to its translations into the source's language."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from synclean.errors import InputError
from synclean.io.cache import cached, files_fingerprint
from synclean.io.files import StrPath
from synclean.knowledge.concepts import Concepts
from synclean.knowledge.dictionaries import BilingualDictionary, dictionary_files, read_dictionary
from synclean.running.progress import Progress
from synclean.text.keys import literal_key
from synclean.text.languages import same_language

_VERSION = "2"
_SAMPLED_PAIRS = 2_000
_FEWEST_KNOWN = 0.2  # The source must know this share of the words on one side.


class Bilingual(NamedTuple):
    """What the bilingual dictionaries give for one language."""

    translations: dict[str, list[str]]  # By the literal's look-up key.
    names: list[str]
    remarks: list[str]


def read_bilingual(
    files: Sequence[StrPath], lang: str, encoding: str, concepts: Concepts, progress: Progress
) -> Bilingual:
    joined = Bilingual({}, [], [])
    if files and not concepts.source_name:
        joined.remarks.append("A bilingual dictionary needs a source, so --dictionary is not used.")
        return joined
    for file in files:
        progress("Reading the dictionaries", 0, 0)
        dictionary = _cached(file, lang, encoding)
        joined.remarks.extend(dictionary.remarks)
        side = _side_in_source_language(dictionary, concepts)
        other_lang = dictionary.langs[1 - side] if side is not None else ""
        if side is None:
            joined.remarks.append(f"The dictionary {file} is not used: neither side is in the source's language.")
        elif lang and other_lang and not same_language(lang, other_lang):
            joined.remarks.append(f"The dictionary {file} is not used: it is for '{other_lang}', not for '{lang}'.")
        else:
            joined.names.append(dictionary.name)
            for pair in dictionary.pairs:
                joined.translations.setdefault(literal_key(pair[1 - side], lang), []).append(pair[side])
    return joined


def _side_in_source_language(dictionary: BilingualDictionary, concepts: Concepts) -> int | None:
    """0 if the source knows the headwords, and 1 if it knows the translations."""
    pairs = dictionary.pairs[:: len(dictionary.pairs) // _SAMPLED_PAIRS + 1]
    known = [sum(concepts.spelling_number(pair[side]) > 0 for pair in pairs) for side in (0, 1)]
    if max(known) < _FEWEST_KNOWN * len(pairs):
        return None
    stated = [side for side in (0, 1) if dictionary.langs[side] == concepts.source_lang != ""]
    if len(stated) == 1:
        return stated[0]
    if known[0] == known[1]:
        raise InputError(
            f"{dictionary.name}: the source knows the words of both columns; head them with language codes"
        )
    return int(known[1] > known[0])


def _cached(file: StrPath, lang: str, encoding: str) -> BilingualDictionary:
    """A file from Wiktextract takes minutes to read, and little of it is needed."""

    def build(folder: Path) -> None:
        (folder / "dictionary.json").write_text(json.dumps(vars(read_dictionary(file, lang, encoding))))

    def load(folder: Path) -> BilingualDictionary:
        return BilingualDictionary(**json.loads((folder / "dictionary.json").read_bytes()))

    version = f"{_VERSION} {encoding} {files_fingerprint(dictionary_files(file))}"
    return cached("dictionaries", f"{Path(file).resolve()} {lang}", version, build, load)
