"""A table of words and their translations, with or without a header."""

from dataclasses import replace
from itertools import islice
from pathlib import Path

from synclean.errors import InputError, bad_file
from synclean.io.tables.reading import Reading, find_table, readings
from synclean.knowledge.dictionaries.model import BilingualDictionary, Entry, from_entries, part_of_speech
from synclean.text.languages import declared_language

_COLUMNS = {
    "headword": ("word", "lemma", "literal", "term", "source"),
    "translation": ("translations", "target", "english", "en", "eng"),
    "pos": ("part_of_speech",),
}
_ENGLISH = {"en", "eng", "english"}
_SMALL_WORDS = {"in", "at", "to", "on", "as", "by", "and", "one", "an"}  # Some of these are language codes too.
_ROWS_TO_JUDGE = 200
_EXPECTED = "expected two columns, a word and its translations, or a header that names `headword` and `translation`"


def read(path: Path, lang: str, encoding: str) -> BilingualDictionary:
    remarks: list[str] = []
    return replace(_read(path, lang, encoding, remarks), remarks=list(dict.fromkeys(remarks)))


def _read(path: Path, lang: str, encoding: str, remarks: list[str]) -> BilingualDictionary:
    records = find_table(path, _COLUMNS, ("headword", "translation"), lang, remarks, encoding)
    if records is not None:
        cells = (record.cells for record in records)
        entries = [Entry([row["headword"]], [row["translation"]], part_of_speech(row["pos"])) for row in cells]
        return from_entries(path.name, ("", ""), entries)
    rows = _two_columns(path, lang, encoding)
    if 2 * sum(len(second) < 5 and part_of_speech(second) != "" for _, second in rows) > len(rows):
        raise bad_file(path, f"the second column holds parts of speech; {_EXPECTED}")
    langs = ("", "")
    if _ENGLISH.intersection(cell.lower() for cell in rows[0]):
        langs = _languages(rows.pop(0))
    return from_entries(path.name, langs, (Entry([word], [translations]) for word, translations in rows))


def _two_columns(path: Path, lang: str, encoding: str) -> list[list[str]]:
    """The rows by the separator, or of the sheet, that gives two columns most often."""
    shares = [(_share_of_pairs(reading), reading.separator != ",") for reading in readings(path, lang, encoding)]
    best = max(shares, default=(0.0, False))  # On a tie, a comma is more likely to stand between translations.
    if best[0] <= 0.5:
        raise bad_file(path, f"this is no dictionary: {_EXPECTED}")
    rows = []
    for line, cells in next(islice(readings(path, lang, encoding), shares.index(best), None)).rows:
        cells = _filled(cells)
        if len(cells) > 2:
            raise bad_file(path, "this row has more than two cells; put all of a word's translations in one", line)
        if len(cells) == 2:
            rows.append(cells)
    return rows


def _share_of_pairs(reading: Reading) -> float:
    try:
        widths = [len(_filled(cells)) for _, cells in islice(reading.rows, _ROWS_TO_JUDGE)]
    except InputError:  # Quotes that are broken for this separator may be sound for another.
        return 0.0
    return widths.count(2) / max(1, len(widths) - widths.count(0))


def _filled(cells: list[str]) -> list[str]:
    """The cells that hold something. A comment has none."""
    filled = [cell.strip() for cell in cells if cell.strip()]
    return [] if filled and filled[0].startswith("#") else filled


def _languages(header: list[str]) -> tuple[str, str]:
    """From a header such as `fra, eng` or `English, French`, where the other language is known only by its code."""
    first, second = ("en" if cell.lower() in _ENGLISH else declared_language(cell) for cell in header)
    if _SMALL_WORDS.intersection(cell.lower() for cell in header):  # The French `en` translates as `in`.
        return "", ""
    return first, second
