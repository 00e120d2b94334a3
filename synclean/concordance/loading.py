"""From what a user names as a concordance to lines."""

import os
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from synclean.concordance import columns, marked
from synclean.concordance.model import Line, Source
from synclean.errors import InputError, bad_file
from synclean.files import StrPath
from synclean.languages import canonical_language, written_without_spaces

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
    source: ConcordanceSource, lang: str = "", *, word: str = "", format: str = "", remarks: list[str] | None = None
) -> list[Line]:
    """The lines of a file or of Python objects. `word` finds the hit in layouts that do not mark it."""
    lang = canonical_language(lang)
    if not isinstance(source, str | os.PathLike):
        return [to_line(item, lang) for item in source]
    lines = _read(Source(source, lang, word.strip(), [] if remarks is None else remarks), format)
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
    raise bad_file(
        source.path,
        "no concordance was found; give a table with the columns left, keyword and right, "
        "or lines such as: left [word] right",
    )


def to_line(item: Any, lang: str) -> Line:
    if isinstance(item, Line):
        return item
    if hasattr(item, "query"):  # NLTK's, whose contexts are lists of tokens
        space = "" if written_without_spaces(lang) else " "
        return Line(space.join(item.left), item.query, space.join(item.right))
    if hasattr(item, "keyword"):
        return Line(item.left, item.keyword, item.right)
    if isinstance(item, Sequence) and not isinstance(item, str) and 3 <= len(item) <= len(Line._fields):
        return Line(*map(str, item))
    raise InputError(f"a line must be (left, keyword, right), not {str(item)[:60]!r}", "lines")
