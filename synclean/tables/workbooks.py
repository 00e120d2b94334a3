"""Excel workbooks."""

import warnings
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from synclean import limits
from synclean.errors import bad_file
from synclean.files import StrPath

_DAMAGE = (OSError, EOFError, KeyError, TypeError, ValueError, SyntaxError, zipfile.BadZipFile, zlib.error)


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
    with _opened(path, read_only=True, data_only=True) as book:
        for sheet in book.worksheets:
            sheet.reset_dimensions()  # some programs state a wrong size, and rows past it would be lost
        return [
            [["" if cell is None else str(cell) for cell in row] for row in sheet.values] for sheet in book.worksheets
        ]


def open_for_editing(path: StrPath) -> Any:
    with _opened(path, rich_text=True, keep_vba=Path(path).suffix.lower() == ".xlsm") as book:
        return book
