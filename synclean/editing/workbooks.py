"""Changing some rows of a workbook, so that all that refers to its rows stays true."""

import io
import zipfile
from bisect import bisect_left, bisect_right
from pathlib import Path
from typing import Any

from synclean.editing.rows import Cell, RowEdits
from synclean.io.tables.workbooks import open_for_editing

# Folders inside a workbook whose content openpyxl drops or only approximates.
_FRAGILE_PARTS = {"xl/media/": "images", "xl/charts/": "charts", "xl/threadedComments/": "threads of comments"}


def edit_workbook(path: Path, sheet_number: int, edits: RowEdits) -> bytes:
    """New rows go below the last one, so that no row moves down."""
    book = open_for_editing(path)
    sheet = book.worksheets[sheet_number]
    last_line = max(cell.row for row in sheet for cell in row if cell.value is not None)
    new_rows = [cells for rows in edits.inserted.values() for cells in rows]
    removed = sorted(edits.deleted)
    closes_gaps = bool(removed) and not _refers_to_rows(book, sheet, removed[0])

    writer = _RowWriter(sheet)
    for line in removed:
        writer.write(line, [])
    for line, cells in [*edits.replaced.items(), *enumerate(new_rows, last_line + 1)]:
        writer.write(line, cells)
    if closes_gaps:
        _close_gaps(sheet, removed)
    for holder in _table_ranges(sheet):
        holder.ref = _fitted(holder.ref, removed if closes_gaps else [], last_line, len(new_rows))
    saved = io.BytesIO()
    book.save(saved)
    return saved.getvalue()


def fragile_parts(path: Path) -> list[str]:
    """What the workbook holds that an edited copy may lack."""
    with zipfile.ZipFile(path) as archive:
        names = archive.namelist()
    return [part for folder, part in _FRAGILE_PARTS.items() if any(name.startswith(folder) for name in names)]


class _RowWriter:
    """Writes only the cells that change, and splits merged cells only where one of theirs does."""

    def __init__(self, sheet: Any) -> None:
        self._sheet, self._width = sheet, sheet.max_column
        self._merged = {place: merged.coord for merged in sheet.merged_cells.ranges for place in merged.cells}
        self._split: set[str] = set()

    def write(self, line: int, cells: list[Cell]) -> None:
        sheet = self._sheet
        cells = [*cells, *[""] * (self._width - len(cells))]
        old = [sheet.cell(line, place + 1).value for place in range(len(cells))]
        for place, cell in enumerate(cells):
            value = old[cell] if isinstance(cell, int) else cell or None
            if value == old[place]:
                continue
            if (merged := self._merged.get((line, place + 1))) and merged not in self._split:
                sheet.unmerge_cells(merged)
                self._split.add(merged)
            target = sheet.cell(line, place + 1)
            target.value = value
            if value is None:
                target.hyperlink = target.comment = None
            elif isinstance(value, str):
                target.data_type = "s"  # text that starts with `=` is no formula


def _refers_to_rows(book: Any, sheet: Any, first_line: int) -> bool:
    """Whether something would point at other cells if rows moved up. Removed rows are then left blank."""
    if any(merged.max_row >= first_line for merged in sheet.merged_cells.ranges):
        return True
    if book.defined_names or sheet.print_area or sheet.row_breaks.brk or book.chartsheets:
        return True
    for each in book.worksheets:
        # A rule, a chart or a pivot table on any sheet may read this one.
        if each.defined_names or each.conditional_formatting or each.data_validations.dataValidation:
            return True
        if each._charts or each._pivots or any(cell.data_type == "f" or cell.hyperlink for row in each for cell in row):
            return True
    return False


def _close_gaps(sheet: Any, removed: list[int]) -> None:
    """In one pass; `delete_rows` would move the whole sheet for each row."""
    from openpyxl.worksheet.cell_range import CellRange

    width, height = sheet.max_column, sheet.max_row
    for gaps, (line, following) in enumerate(zip(removed, [*removed[1:], height + 1], strict=True), 1):
        if following > line + 1:
            sheet.move_range(CellRange(min_col=1, min_row=line + 1, max_col=width, max_row=following - 1), rows=-gaps)
    sheet.delete_rows(height - len(removed) + 1, len(removed))

    # A row's height, its outline level and whether it is hidden are kept apart from its cells.
    dimensions, gone = dict(sheet.row_dimensions), set(removed)
    sheet.row_dimensions.clear()
    for line, dimension in dimensions.items():
        if line not in gone:
            dimension.index = line - bisect_left(removed, line)
            sheet.row_dimensions[dimension.index] = dimension


def _table_ranges(sheet: Any) -> list[Any]:
    """Everything whose `ref` spans a table's rows: the tables, their filters and their sort orders."""
    tables = list(sheet.tables.values())
    filters = [each for each in (sheet.auto_filter, *(table.autoFilter for table in tables)) if each is not None]
    sorts = [each.sortState for each in (*tables, *filters) if each.sortState is not None]
    conditions = [condition for sort in sorts for condition in sort.sortCondition]
    return [each for each in (*tables, *filters, *sorts, *conditions) if each.ref]


def _fitted(ref: str, removed: list[int], last_line: int, added: int) -> str:
    """A range such as `A1:C9` without the removed rows, and with the new ones if it ended on the last line."""
    from openpyxl.utils import get_column_letter, range_boundaries

    left, top, right, bottom = range_boundaries(ref)
    if not (left and top and right and bottom):  # whole columns or rows
        return ref
    new_top = top - bisect_left(removed, top)
    new_bottom = (max(bottom, last_line + added) if bottom >= last_line else bottom) - bisect_right(removed, bottom)
    if (new_top, new_bottom) == (top, bottom):
        return ref
    return f"{get_column_letter(left)}{new_top}:{get_column_letter(right)}{max(new_bottom, new_top + 1)}"
