"""From what a user names as a concordance to lines."""

import math
import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from synclean.concordance import columns, marked
from synclean.concordance.model import Line, Source
from synclean.errors import InputError, bad_file
from synclean.io.files import StrPath
from synclean.text.languages import canonical_language, written_without_spaces

# A file, or lines: ours, NLTK's `ConcordanceLine`, a corpus's, or (left, keyword, right).
ConcordanceSource = StrPath | Iterable[Any]

Reader = Callable[[Source], list[Line] | None]  # None: the file has another layout


def _read_senseval(source: Source) -> list[Line] | None:
    from synclean.concordance.senseval import read_senseval

    return read_senseval(source)


# Tried in this order, from the most distinctive.
FORMATS: dict[str, Reader] = {
    "senseval": _read_senseval,
    "table": columns.read_with_header,
    "nosketch": marked.read_nosketch,
    "cqp": marked.read_cqp,
    "antconc3": columns.read_antconc3,
    "brackets": marked.read_brackets,
    "columns": columns.read_without_header,
    "sentences": marked.read_sentences,
}
FORMAT_OF_TOOL = {"sketch": "table", "quanteda": "table", "kontext": "columns", "antconc4": "columns"}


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
    for name, reader in FORMATS.items():
        if (lines := reader(source)) is not None:
            return lines
        if name == "table":
            columns.refuse_incomplete_header(source)
            if columns.starts_as_export(source) and (lines := columns.read_without_header(source)):
                return lines
    raise bad_file(
        source.path,
        "no concordance was found; give a table with the columns left, keyword and right, "
        "or lines such as: left [word] right",
    )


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
