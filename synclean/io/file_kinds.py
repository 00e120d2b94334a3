"""Files that lie beside the inputs, or are mistaken for them: synclean's own outputs, and formats that it doesn't read.

Nearly any text would pass for a word list or a corpus, so the readers ask here first.
"""

import re
from itertools import islice
from typing import NamedTuple

from synclean.io.decoding import is_text
from synclean.io.files import StrPath, format_suffix, open_bytes, read_start
from synclean.io.tables.reading import SEPARATORS, find_header, readings
from synclean.io.tables.workbooks import is_workbook

DECISIONS_TABLE = "a table of decisions"
RESULT_TABLE = "one of synclean's result tables"
REVIEW_PAGE = "one of synclean's review pages"

_BYTES_SEEN = 2**14
_ROWS_SEEN = 100

# The columns by which each of our tables is known.
_OWN_TABLES = (
    (RESULT_TABLE, {"literal": (), "verdict": (), "score": ()}),
    (RESULT_TABLE, {"id": (), "keyword": (), "group": ()}),
    (
        DECISIONS_TABLE,
        {"synset": ("synset_id", "synsetid", "id"), "literal": ("lemma", "word"), "label": ("decision",)},
    ),
)


class _Foreign(NamedTuple):
    name: str
    suffixes: tuple[str, ...]
    pattern: str  # found near the start of such a file


_FOREIGN = (
    _Foreign("a PDF document", (".pdf",), r"\A%PDF-"),
    _Foreign("a word processor's document", (".doc", ".docx", ".odt", ".rtf"), r"\A\{\\rtf"),
    _Foreign("an archive", (".zip", ".tar", ".tgz", ".7z"), r"\APK\x03\x04"),
    _Foreign("an SQLite database", (".sqlite",), r"\ASQLite format 3"),
    _Foreign("SQL", (".sql",), r"\A(--.*\n\s*)*(CREATE TABLE|INSERT INTO|DROP TABLE|PRAGMA) "),
    _Foreign("a web page", (".html", ".htm", ".xhtml"), r"(?i)\A(<\?xml[^>]*>\s*)?<(!DOCTYPE html|html)\b"),
    _Foreign("a picture", (".svg",), r"\A(<[?!][^<]*)*<svg\b"),
    _Foreign("RDF", (".rdf", ".owl"), r"\A(<[?!][^<]*)*<rdf:RDF\b"),
    _Foreign(
        "RDF (Turtle or N-Triples)",
        (".ttl", ".nt", ".nq", ".n3"),
        r"\A(#.*\n\s*)*(@prefix |@base |PREFIX [\w-]*:|<\w+://\S+>\s+<\w+://)",
    ),
    _Foreign(
        "YAML",
        (".yaml", ".yml"),
        r"\A(#.*\n\s*)*(%YAML|(---\s*\n)?(- )?\S+:[ ]*\n( +|\s*- )\w+:\s|(---\s*\n)?- \w+: .*\n +\w+:\s)",
    ),
)


def first_rows(path: StrPath) -> list[list[tuple[int, list[str]]]]:
    """The first rows of a file that may be a table, for each sheet or separator; of a text file, only their ASCII."""
    if is_workbook(path):
        return [list(islice(reading.rows, _ROWS_SEEN)) for reading in readings(path, "")]
    lines = _start(path).replace('"', "").splitlines()[:_ROWS_SEEN]
    used = [separator for separator in SEPARATORS if any(separator in line for line in lines)]
    return [[(number, line.split(separator)) for number, line in enumerate(lines, 1)] for separator in used]


def own_output(path: StrPath) -> str:
    """What the file is, if it is a page or a table such as synclean and its pages write; else nothing."""
    start = "" if is_workbook(path) else _start(path)
    if start.startswith("<") and re.search(r"<html [^>]*data-report=", start):
        return REVIEW_PAGE
    if start and not re.search("literal|lemma|word", start.lower()):  # This spares most files of a corpus the search.
        return ""
    if start.startswith("{"):
        tables = [[(1, re.findall(r'"(\w+)"\s*:', start.partition("\n")[0]))]]
    else:
        tables = first_rows(path)
    for name, columns in _OWN_TABLES:
        if any(find_header(iter(rows), columns, columns) for rows in tables):
            return name
    return ""


def foreign_format(path: StrPath) -> str:
    """What the file is, if it has a well-known format that no reader of ours takes, or is no text; else nothing."""
    start, suffix = _start(path), format_suffix(path)
    by_content = (kind.name for kind in _FOREIGN if re.search(kind.pattern, start))
    by_name = (kind.name for kind in _FOREIGN if suffix in kind.suffixes)
    if name := next(by_name, "") or next(by_content, ""):
        return name
    with open_bytes(path) as stream:
        return "" if is_text(stream.read(_BYTES_SEEN // 16)) else "not a text file"


def _start(path: StrPath) -> str:
    return read_start(path, _BYTES_SEEN).replace("\r\n", "\n").replace("\r", "\n")
