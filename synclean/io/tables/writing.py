"""Writing result tables as TSV, CSV or JSON Lines."""

import csv
import io
import json
from collections.abc import Iterable, Sequence
from itertools import islice
from pathlib import Path
from types import SimpleNamespace
from typing import TextIO

from synclean.errors import InputError
from synclean.io.files import StrPath, write_atomically

TABLE_SUFFIXES = (".tsv", ".csv", ".jsonl")

_ROWS_AT_ONCE = 10_000
_NEEDS_APOSTROPHE = frozenset("=+-@'\t\r\n＝＋－＠")


def as_text(cell: str) -> str:
    """Keep a spreadsheet from running the cell as a formula."""
    return f"'{cell}" if cell[:1] in _NEEDS_APOSTROPHE or cell.lstrip()[:1] in _NEEDS_APOSTROPHE else cell


def write_rows(file: TextIO, suffix: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """`None` is an empty cell. `file` must not translate line ends."""
    if suffix == ".jsonl":
        file.writelines(json.dumps(dict(zip(header, row, strict=True)), ensure_ascii=False) + "\n" for row in rows)
        return
    if suffix == ".csv":
        file.write("\ufeff")  # without it Excel misreads accents
    file.write(_joined([header], suffix))
    rows = iter(rows)
    while block := list(islice(rows, _ROWS_AT_ONCE)):
        file.write(_joined(zip(*map(_column_as_text, zip(*block, strict=True)), strict=True), suffix))


def _joined(rows: Iterable[Sequence[object]], suffix: str) -> str:
    lines: list[str] = []
    csv.writer(SimpleNamespace(write=lines.append), delimiter="\t" if suffix == ".tsv" else ",").writerows(rows)
    # Told to end rows in `\n` itself, `csv` would leave a `\r` inside a cell unquoted.
    return "\n".join([line[:-2] for line in lines]) + "\n" if suffix == ".tsv" else "".join(lines)


def _column_as_text(cells: Sequence[object]) -> Iterable[object]:
    """Each distinct cell is looked at once, since most columns repeat a few."""
    risky = [cell for cell in set(cells) if type(cell) is str and not cell[:1].isalnum()]
    changed: dict[object, object] = {cell: as_text(cell) for cell in risky}
    return map(changed.get, cells, cells)


def output_suffix(path: StrPath, allowed: Sequence[str] = TABLE_SUFFIXES) -> str:
    suffix = Path(path).suffix.lower()
    if suffix not in allowed:
        raise InputError(f"{path}: the extension picks the format; use {', '.join(allowed)}")
    return suffix


def write_table(path: StrPath, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Write a table whole or not at all, in the format that the extension names."""
    suffix = output_suffix(path)
    with write_atomically(path) as file:
        text = io.TextIOWrapper(file, "utf-8", newline="")
        write_rows(text, suffix, header, rows)
        text.detach()
