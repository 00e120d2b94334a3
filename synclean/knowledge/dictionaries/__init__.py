"""Bilingual dictionaries: a table of small readers, and the one function that chooses among them."""

import re
from pathlib import Path

from synclean.errors import bad_file
from synclean.io.file_kinds import foreign_format, own_output
from synclean.io.files import StrPath, read_start
from synclean.io.tables.workbooks import is_workbook
from synclean.knowledge.dictionaries import dictd, table, tei, wiktextract
from synclean.knowledge.dictionaries.model import BilingualDictionary
from synclean.text.languages import canonical_language

__all__ = ["BilingualDictionary", "dictionary_files", "read_dictionary"]


def read_dictionary(path: StrPath, lang: str = "", encoding: str = "") -> BilingualDictionary:
    """Read a two-column table, FreeDict's TEI or dictd files, or Wiktextract's JSON Lines.

    Args:
        path: The file, which may be compressed. For dictd, either file of the pair.
        lang: The language that is wanted beside English. It chooses among the many languages of a Wiktextract
            file, and tells the encoding of a table that is not in Unicode.
        encoding: That of a table that is not in Unicode, where the language does not tell it.
    """
    dictionary = _read(Path(path), canonical_language(lang), encoding)
    if not dictionary.pairs:
        raise bad_file(path, f"the dictionary has no translations{f' for the language {lang}' if lang else ''}")
    return dictionary


def dictionary_files(path: StrPath) -> list[Path]:
    """The files that `read_dictionary` reads for this path, by which a cache knows of a change."""
    return list(dictd.files(Path(path))) if dictd.is_dictd(Path(path)) else [Path(path)]


def _read(path: Path, lang: str, encoding: str) -> BilingualDictionary:
    if path.is_dir():
        raise bad_file(path, "this is a folder; name the dictionary's file")
    if dictd.is_dictd(path):
        return dictd.read(path)
    if is_workbook(path):
        return table.read(path, lang, encoding)
    start = read_start(path)
    if re.match(r"<[?!\w]", start):
        return tei.read(path)
    if re.match(r'\{\s*"', start):
        return wiktextract.read(path, lang)
    if re.match(r'\[\s*[\[{"]', start):
        raise bad_file(path, "this is one JSON list; write JSON Lines as Wiktextract does, with one entry a line", 1)
    if kind := own_output(path) or foreign_format(path):
        raise bad_file(path, f"this is {kind}; give the dictionary as a table, TEI, dictd or Wiktextract's JSON Lines")
    return table.read(path, lang, encoding)
