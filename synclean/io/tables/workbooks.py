"""Excel workbooks."""

import warnings
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from synclean import limits
from synclean.errors import bad_file
from synclean.io.files import StrPath

_DAMAGE = (OSError, EOFError, KeyError, TypeError, ValueError, SyntaxError, zipfile.BadZipFile, zlib.error)


class Uncomputed(str):
    """A formula whose result the file lacks, because a program and not a spreadsheet saved it last."""


def require_computed(path: StrPath, line: int, cells: Iterable[str]) -> None:
    if any(isinstance(cell, Uncomputed) for cell in cells):
        raise bad_file(path, "a formula has no stored result; open the workbook in a spreadsheet and save it", line)


def is_workbook(path: StrPath) -> bool:
    suffix = Path(path).suffix.lower()
    if suffix in (".xls", ".xlsb", ".ods", ".numbers"):
        raise bad_file(path, "this kind of spreadsheet cannot be read; save it as .xlsx or CSV")
    return suffix in (".xlsx", ".xlsm")


@contextmanager
def _opened(path: StrPath, **options: bool) -> Iterator[Any]:
    import openpyxl

    try:
        with zipfile.ZipFile(path) as archive:
            unpacked = sum(part.file_size for part in archive.filelist)
        limits.enforce(unpacked, limits.WHOLE_FILE_BYTES, f"bytes in {path}")
        with warnings.catch_warnings(action="ignore", category=UserWarning):  # about styles and extensions
            book = openpyxl.load_workbook(path, **options)
            yield book
        book.close()
    except FileNotFoundError:
        raise bad_file(path, "no such file") from None
    except _DAMAGE as error:
        raise bad_file(path, f"the workbook cannot be read ({error})") from None


def read_sheets(path: StrPath) -> list[list[list[str]]]:
    """Each sheet's rows, as text."""
    sheets = _cells(path, data_only=True)
    texts = [[["" if cell.value is None else str(cell.value) for cell in row] for row in sheet] for sheet in sheets]
    if _has_formulas(path):
        for rows, results, formulas in zip(texts, sheets, _cells(path, data_only=False), strict=True):
            for cell in (cell for row in formulas for cell in row if cell.data_type == "f"):
                result = results[cell.row - 1][cell.column - 1]
                if result.value is None and result.data_type == "n":  # an empty text has another type
                    rows[cell.row - 1][cell.column - 1] = Uncomputed(cell.value)
    return texts


def _cells(path: StrPath, data_only: bool) -> list[list[Any]]:
    with _opened(path, read_only=True, data_only=data_only) as book:
        for sheet in book.worksheets:
            sheet.reset_dimensions()  # some programs state a wrong size, and rows past it would be lost
        return [list(sheet.rows) for sheet in book.worksheets]


def _has_formulas(path: StrPath) -> bool:
    with zipfile.ZipFile(path) as archive:
        return any(b"</f>" in archive.read(name) for name in archive.namelist() if "worksheets/" in name)


def open_for_editing(path: StrPath) -> Any:
    with _opened(path, rich_text=True, keep_vba=Path(path).suffix.lower() == ".xlsm") as book:
        return book
