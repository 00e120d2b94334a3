"""From what a user names as a concordance to lines."""

import math
import os
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from synclean.concordance import columns, marked, offsets, xml_layouts
from synclean.concordance.model import Line, Source
from synclean.errors import InputError, bad_file
from synclean.io.file_kinds import foreign_format, own_output
from synclean.io.files import StrPath, read_start
from synclean.io.tables.workbooks import is_workbook
from synclean.text.languages import canonical_language, written_without_spaces

# A file, or lines: ours, NLTK's `ConcordanceLine`, a corpus's, or (left, keyword, right).
ConcordanceSource = StrPath | Iterable[Any]

Reader = Callable[[Source], list[Line] | None]  # None: the file has another layout

# Tried in this order, from the most distinctive. These say what they hold, by the names of elements or columns.
_NAMED_LAYOUTS: dict[str, Reader] = {
    "senseval": xml_layouts.read_senseval,
    "sketch-xml": xml_layouts.read_sketch_xml,
    "table": columns.read_with_header,
    "offsets": offsets.read_offsets,
    "word-columns": columns.read_word_columns,
}
# These are told by their shape, which a file of another kind may have by chance.
_UNNAMED_LAYOUTS: dict[str, Reader] = {
    "nosketch": marked.read_nosketch,
    "cqp": marked.read_cqp,
    "antconc3": columns.read_antconc3,
    "brackets": marked.read_brackets,
    "columns": columns.read_without_header,
    "sentences": marked.read_sentences,
}
FORMATS = _NAMED_LAYOUTS | _UNNAMED_LAYOUTS
FORMAT_OF_TOOL = {"sketch": "table", "quanteda": "table", "kontext": "columns", "antconc4": "columns"}
_REMEDY = (
    "give a table with the columns left, keyword and right, or context and positions, "
    "or lines such as: left [word] right"
)


def load_concordance(
    source: ConcordanceSource,
    lang: str = "",
    *,
    word: str = "",
    format: str = "",
    encoding: str = "",
    remarks: list[str] | None = None,
) -> list[Line]:
    """The lines of a file or of Python objects.

    Args:
        source: A file in one of the layouts of docs/concordances.md, or lines such as `(left, keyword, right)`.
        lang: The language of the lines.
        word: Finds the hit in layouts that do not mark it.
        format: The file's layout. By default it is told from the content.
        encoding: The encoding of a file that is not in Unicode, such as `cp850`. By default it is detected.
        remarks: Gets a sentence for each thing that the reader noticed.
    """
    lang = canonical_language(lang)
    if not isinstance(source, str | os.PathLike):
        return [to_line(item, lang) for item in source]
    lines = _read(Source(source, lang, word.strip(), [] if remarks is None else remarks, encoding), format)
    if not lines:
        raise bad_file(source, "the concordance has no lines")
    return lines


def _read(source: Source, format: str) -> list[Line]:
    if format:
        if (reader := FORMATS.get(FORMAT_OF_TOOL.get(format, format))) is None:
            raise InputError(f"format must be one of {', '.join([*FORMATS, *FORMAT_OF_TOOL])}", "format")
        if (lines := reader(source)) is None:
            raise bad_file(source.path, f"this is not a concordance in the layout '{format}'")
        return lines
    for reader in _NAMED_LAYOUTS.values():
        if (lines := reader(source)) is not None:
            return lines
    columns.refuse_incomplete_header(source)
    if kind := _other_kind(source.path):
        raise bad_file(source.path, f"this is {kind}; {_REMEDY}")
    if columns.starts_as_export(source) and (lines := columns.read_without_header(source)):
        return lines
    for reader in _UNNAMED_LAYOUTS.values():
        if (lines := reader(source)) is not None:
            return lines
    raise bad_file(source.path, f"no concordance was found; {_REMEDY}")


def _other_kind(path: StrPath) -> str:
    if is_workbook(path):
        return ""
    if kind := foreign_format(path) or own_output(path):
        return kind
    start = read_start(path)
    if start.startswith("<?xml"):
        return "XML, but neither Senseval-2 nor Sketch Engine's"
    return "JSON without the fields of a concordance" if re.match(r'(\[\s*)?\{\s*"', start) else ""


def to_line(item: Any, lang: str) -> Line:
    if isinstance(item, Line):
        return item
    parts: Sequence[Any] = ()
    if hasattr(item, "query"):  # NLTK's
        parts = item.left, item.query, item.right
    elif hasattr(item, "keyword"):
        parts = [getattr(item, name, None) for name in Line._fields]
    elif isinstance(item, Mapping) and item.keys() >= set(Line._fields[:3]):
        parts = list(map(item.get, Line._fields))
    elif isinstance(item, Sequence) and not isinstance(item, str | bytes):
        parts = item
    if not 3 <= len(parts) <= len(Line._fields):
        raise InputError(f"a line must be (left, keyword, right), not {str(item)[:60]!r}", "lines")
    return Line(*(_text(part, lang) for part in parts))


def _text(part: Any, lang: str) -> str:
    if isinstance(part, list | tuple):  # tokens
        return ("" if written_without_spaces(lang) else " ").join(map(str, part))
    is_missing = part is None or (isinstance(part, float) and math.isnan(part))  # pandas reads an empty cell as NaN
    return "" if is_missing else str(part)
