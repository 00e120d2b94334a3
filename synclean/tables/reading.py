"""The one table reader: finds our columns in a table as people save it."""

import csv
import io
import zipfile
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import islice
from typing import NamedTuple

from synclean import limits
from synclean.decoding import read_text
from synclean.errors import bad_file
from synclean.files import StrPath, format_suffix

SEPARATORS = ("\t", ",", ";", "|")

_ROWS_ABOVE_HEADER = 100
csv.field_size_limit(limits.MESSAGE_BYTES)

Cells = Iterator[tuple[int, list[str]]]  # each row with its line number


class Record(NamedTuple):
    line: int
    cells: dict[str, str]  # by our column's name; a column that the table lacks is empty


def find_table(
    path: StrPath, columns: Mapping[str, Sequence[str]], required: Collection[str], lang: str = ""
) -> list[Record] | None:
    """The rows under the first row that names all `required` columns, or None if there is no such row.

    `columns` gives the other names, in lower case, that each of our columns may have.
    """
    for rows in _readings(path, lang):
        for _, cells in islice(rows, _ROWS_ABOVE_HEADER):
            names = [cell.strip().strip('"').lower() for cell in cells]
            places = {
                column: names.index(name)
                for column, others in columns.items()
                for name in reversed((column, *others))
                if name in names
            }
            if all(column in places for column in required):
                return [_record(path, row, columns, places, len(names)) for row in rows if "".join(row[1]).strip()]
    return None


def read_table(
    path: StrPath, columns: Mapping[str, Sequence[str]], required: Collection[str], lang: str = ""
) -> list[Record]:
    records = find_table(path, columns, required, lang)
    if records is None:
        raise bad_file(path, f"no header row names the columns {', '.join(required)}")
    return records


def from_text(cell: str) -> str:
    """Undo `writing.as_text`, for the tables that synclean itself writes."""
    return cell.removeprefix("'")


def _record(
    path: StrPath, row: tuple[int, list[str]], columns: Collection[str], places: Mapping[str, int], width: int
) -> Record:
    line, cells = row
    if "".join(cells[width:]).strip():
        raise bad_file(path, "this row has more cells than the header; quote a cell that holds the separator", line)
    cells += [""] * (width - len(cells))
    return Record(line, {column: cells[places[column]] if column in places else "" for column in columns})


def _readings(path: StrPath, lang: str) -> Iterator[Cells]:
    """Each way to read the file as rows: by each sheet, or by each separator."""
    if format_suffix(path) in (".xlsx", ".xlsm"):
        yield from _sheets(path)
        return
    text = read_text(path, lang)
    for separator in SEPARATORS:
        yield split_rows(path, text, separator)


def split_rows(path: StrPath, text: str, separator: str) -> Cells:
    # Tab-separated files come both quoted and raw, and in a raw one a cell may start with a quotation mark.
    if separator == "\t" and not _is_quoted(text):
        yield from ((number, line.split("\t")) for number, line in enumerate(text.split("\n"), 1))
        return
    reader = csv.reader(io.StringIO(text), delimiter=separator)
    line = 1
    try:
        for cells in reader:
            yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        raise bad_file(path, f"this row cannot be read ({error})", line) from None


def _is_quoted(text: str) -> bool:
    try:
        return '"' in text and all(True for _ in csv.reader(io.StringIO(text), delimiter="\t", strict=True))
    except csv.Error:
        return False


def _sheets(path: StrPath) -> Iterator[Cells]:
    import openpyxl

    try:
        with zipfile.ZipFile(path) as archive:
            limits.enforce(
                sum(part.file_size for part in archive.filelist), limits.WHOLE_FILE_BYTES, f"bytes in {path}"
            )
        book = openpyxl.load_workbook(path, read_only=True, data_only=True)
        sheets = [list(sheet.iter_rows(values_only=True)) for sheet in book.worksheets]
        book.close()
    except (OSError, KeyError, ValueError, SyntaxError, zipfile.BadZipFile) as error:
        raise bad_file(path, f"the workbook cannot be read ({error})") from None
    for sheet in sheets:
        yield ((number, ["" if cell is None else str(cell) for cell in row]) for number, row in enumerate(sheet, 1))
