"""The one table reader: finds our columns in a table as people save it."""

import csv
import io
import json
import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import islice
from typing import Any, NamedTuple

from synclean import limits
from synclean.errors import InputError, bad_file
from synclean.io.decoding import read_text
from synclean.io.files import StrPath, format_suffix
from synclean.io.tables.workbooks import is_workbook, read_sheets, require_computed
from synclean.io.tables.writing import as_text

SEPARATORS = ("\t", ",", ";", "|")

_ROWS_ABOVE_HEADER = 100
csv.field_size_limit(limits.MESSAGE_BYTES)

NumberedRows = Iterator[tuple[int, list[str]]]  # each row with its line number
Columns = Mapping[str, Sequence[str]]  # the other names, in lower case, that each of our columns may have


class Record(NamedTuple):
    line: int
    cells: dict[str, str]  # by our column's name; a column that the table lacks is empty


class Reading(NamedTuple):
    """One way to read a file as rows: by a separator, or by one of a workbook's sheets."""

    rows: NumberedRows
    separator: str = ""
    sheet: int = 0


class Header(NamedTuple):
    places: dict[str, int]  # where each of our columns is
    names: list[str]
    line: int


def find_table(
    path: StrPath,
    columns: Columns,
    required: Collection[str],
    lang: str = "",
    remarks: list[str] | None = None,
    encoding: str = "",
) -> list[Record] | None:
    """The rows under the first row that names all `required` columns, or None if there is no such row."""
    if format_suffix(path) == ".jsonl":
        return _json_records(path, read_text(path, lang, encoding, remarks), columns, required)
    if not (found := locate_table(path, columns, required, lang, [] if remarks is None else remarks, encoding)):
        return None
    reading, header = found
    return [
        Record(line, {name: cells[header.places[name]] if name in header.places else "" for name in columns})
        for line, cells in rows_under(path, header, reading)
    ]


def locate_table(
    path: StrPath, columns: Columns, required: Collection[str], lang: str, remarks: list[str], encoding: str = ""
) -> tuple[Reading, Header] | None:
    """The first reading that has the header, with its rows consumed up to there."""
    ways = readings(path, lang, encoding, remarks)
    found = ((each, header) for each in ways if (header := find_header(each.rows, columns, required)))
    first = next(found, None)
    if first and not first[0].separator and (others := [str(reading.sheet + 1) for reading, _ in found]):
        remarks.append(
            f"{path}: only sheet {first[0].sheet + 1} is read. Copy the rows of sheet {', '.join(others)} into it "
            "if they should count."
        )
    return first


def read_table(
    path: StrPath,
    columns: Columns,
    required: Collection[str],
    lang: str = "",
    remarks: list[str] | None = None,
    encoding: str = "",
) -> list[Record]:
    records = find_table(path, columns, required, lang, remarks, encoding)
    if records is None:
        raise bad_file(path, f"no header row names the columns {', '.join(required)}")
    return records


def from_text(cell: str) -> str:
    """Undo `writing.as_text`. An apostrophe that it would not have added, as in `'tween`, was typed and stays."""
    return cell[1:] if cell[:1] == "'" and as_text(cell[1:]) == cell else cell


def readings(path: StrPath, lang: str, encoding: str = "", remarks: list[str] | None = None) -> Iterator[Reading]:
    """Each way to read the file as rows. The arguments are those of `decoding.encoding_of`."""
    if is_workbook(path):
        for number, sheet in enumerate(read_sheets(path)):
            yield Reading(enumerate(sheet, 1), sheet=number)
        return
    text = read_text(path, lang, encoding, remarks)
    for separator in SEPARATORS:
        yield Reading(split_rows(path, text, separator), separator)


def find_header(rows: NumberedRows, columns: Columns, required: Collection[str]) -> Header | None:
    """Consume the rows up to the one that names all `required` columns."""
    aliases = [
        (column, column_name(name)) for column, others in columns.items() for name in reversed((column, *others))
    ]
    try:
        for line, cells in islice(rows, _ROWS_ABOVE_HEADER):
            if len(cells) < len(required):
                continue
            names = list(map(column_name, cells))
            places = {column: names.index(name) for column, name in aliases if name in names}
            if all(column in places for column in required):
                return Header(places, names, line)
    except InputError:  # quotes that are broken for this separator may be sound for the next
        pass
    return None


def column_name(cell: str) -> str:
    """`Move to` and `"move-to"` are `move_to`."""
    return re.sub(r"[\s-]+", "_", cell.strip().strip('"#*:\ufeff').strip().lower())


def rows_under(path: StrPath, header: Header, reading: Reading) -> NumberedRows:
    """The rows that hold something, each as wide as the header. Files joined end to end repeat the header."""
    for name in (header.names[place] for place in header.places.values()):
        if header.names.count(name) > 1:
            raise bad_file(path, f"the header has more than one column {name}; keep one", header.line)
    width = len(header.names)
    first_name = header.names[0].partition("_")[0]
    for line, cells in reading.rows:
        if not "".join(cells).strip():
            continue
        if reading.separator and "".join(cells[width:]).strip():
            raise bad_file(path, "this row has more cells than the header; quote a cell that holds the separator", line)
        cells += [""] * (width - len(cells))
        if not reading.separator:
            require_computed(path, line, (cells[place] for place in header.places.values()))
        if first_name not in cells[0].lower() or list(map(column_name, cells[:width])) != header.names:
            yield line, cells


def split_rows(path: StrPath, text: str, separator: str) -> NumberedRows:
    spaced = is_spaced(text, separator)
    if not has_quoted_cells(text, separator):
        for number, source in enumerate(text.split("\n"), 1):
            cells = source.split(separator)
            yield number, [cell.lstrip(" ") for cell in cells] if spaced else cells
        return
    reader = csv.reader(io.StringIO(text), delimiter=separator, strict=True, skipinitialspace=spaced)
    line = 1
    try:
        for cells in reader:
            yield line, cells
            line = reader.line_num + 1
    except csv.Error:
        problem = 'a quotation mark is unbalanced; enclose the whole cell in "…" and double those inside it'
        raise bad_file(path, problem, line) from None


def is_spaced(text: str, separator: str) -> bool:
    """Whether the table was typed as `a, "b"`, with a space after each separator."""
    return separator != "\t" and text.count(f"{separator} ") > 0.9 * text.count(separator)


def has_quoted_cells(text: str, separator: str) -> bool:
    """Tab-separated files come both quoted and raw, and in a raw one a cell may start with a quotation mark."""
    if separator != "\t" or '"' not in text:
        return '"' in text
    try:
        rows = list(csv.reader(io.StringIO(text), delimiter="\t", strict=True))
    except csv.Error:
        return False
    swallows_rows = any("\n" in cell and re.search(r"\n[^\t\n]+\t", cell) for cells in rows for cell in cells)
    return not swallows_rows or len({line.count("\t") for line in text.split("\n") if line}) > 1


def json_objects(path: StrPath, text: str) -> Iterator[tuple[int, dict[str, Any]]]:
    """The objects of a JSON Lines file, each with its line number."""
    for line, source in enumerate(text.split("\n"), 1):
        if not source.strip():
            continue
        try:
            value = json.loads(source)
            json.dumps(value, ensure_ascii=False).encode()  # JSON can escape half a surrogate pair, which is no text
        except (ValueError, RecursionError) as error:
            problem = f"this is not valid JSON ({getattr(error, 'msg', error)}); write one object a line"
            raise bad_file(path, problem, line) from None
        if not isinstance(value, dict):
            raise bad_file(path, "expected one JSON object a line", line)
        yield line, value


def _json_cell(value: object) -> str:
    """A list is taken for a text's tokens."""
    return " ".join(map(str, value)) if isinstance(value, list) else "" if value is None else str(value)


def _json_records(path: StrPath, text: str, columns: Columns, required: Collection[str]) -> list[Record] | None:
    records, named = [], set[str]()
    for line, value in json_objects(path, text):
        fields = {column_name(name): _json_cell(cell) for name, cell in value.items()}
        found = {
            column: fields[name]
            for column, others in columns.items()
            for name in reversed((column, *others))
            if name in fields
        }
        named.update(found)
        records.append(Record(line, dict.fromkeys(columns, "") | found))
    return records if named.issuperset(required) else None
