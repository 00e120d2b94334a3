"""Changing some rows of a CSV file, a TSV file or a workbook."""

import io
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from synclean.editing.lines import LineEditor
from synclean.io.tables.reading import has_quoted_cells, is_spaced
from synclean.io.tables.workbooks import open_for_editing

Cell = int | str  # the place of one of the row's own cells, or new text


@dataclass
class RowEdits:
    """By the line on which each row starts."""

    replaced: dict[int, list[Cell]] = field(default_factory=dict)
    deleted: set[int] = field(default_factory=set)
    inserted: dict[int, list[list[Cell]]] = field(default_factory=dict)  # after that row


def edit_text(path: Path, lang: str, separator: str, edits: RowEdits) -> bytes:
    editor = LineEditor(path, lang)
    text = "\n".join(editor.lines)
    gap = " " * is_spaced(text, separator)
    plain = f"[^{separator}\n]*"
    is_quoted = has_quoted_cells(text, separator)
    cell_pattern = re.compile(f'{gap and " *"}"(?:[^"]|"")*+"|{plain}' if is_quoted else plain)
    starts = [0, *(found.end() for found in re.finditer("\n", text))]

    def written(cells: list[Cell], old: list[str]) -> str:
        quote_all = is_quoted and all(cell.endswith('"') for cell in old)
        texts = []
        for place, cell in enumerate(cells):
            if isinstance(cell, int):
                source = old[cell] if cell < len(old) else ""
                texts.append(source.lstrip(" ") if cell > place == 0 else source)
            elif quote_all or separator in cell or "\n" in cell or ('"' in cell and (is_quoted or separator != "\t")):
                texts.append(gap * bool(place) + '"' + cell.replace('"', '""') + '"')
            else:
                texts.append(gap * bool(place) + cell)
        return separator.join(texts)

    for line in {*edits.replaced, *edits.deleted, *edits.inserted}:
        old = _source_cells(text, starts[line - 1], cell_pattern, separator)
        last_line = line + "".join(old).count("\n")
        if line in edits.replaced or line in edits.deleted:
            for number in range(line, last_line + 1):
                editor.delete(number)
        if line in edits.replaced:
            editor.replace(line, written(edits.replaced[line], old))
        for cells in edits.inserted.get(line, ()):
            editor.insert_after(last_line, written(cells, old))
    return editor.result()


def _source_cells(text: str, position: int, cell_pattern: re.Pattern[str], separator: str) -> list[str]:
    """A row's cells as they are written, quotation marks and all."""
    cells = []
    while found := cell_pattern.match(text, position):
        cells.append(found[0])
        if not text.startswith(separator, found.end()):
            break
        position = found.end() + 1
    return cells


def edit_workbook(path: Path, sheet_number: int, edits: RowEdits) -> bytes:
    book = open_for_editing(path)
    sheet = book.worksheets[sheet_number]
    width, height = sheet.max_column, sheet.max_row
    changed = {*edits.replaced, *edits.deleted}
    for merged in list(sheet.merged_cells.ranges):
        if changed.intersection(range(merged.min_row, merged.max_row + 1)):
            sheet.unmerge_cells(merged.coord)
    for line in changed:
        _write_row(sheet, line, edits.replaced.get(line, []), width)
    for line, cells in enumerate((cells for rows in edits.inserted.values() for cells in rows), height + 1):
        _write_row(sheet, line, cells, width)
    if edits.deleted and not _refers_to_rows(book, sheet, min(edits.deleted)):
        _close_gaps(sheet, sorted(edits.deleted))
    saved = io.BytesIO()
    book.save(saved)
    return saved.getvalue()


def _write_row(sheet: Any, line: int, cells: list[Cell], width: int) -> None:
    old = [sheet.cell(line, column + 1).value for column in range(width)]
    for place, cell in enumerate([*cells, *[""] * (width - len(cells))]):
        if cell != place:
            target = sheet.cell(line, place + 1)
            target.value = old[cell] if isinstance(cell, int) else cell or None
            if isinstance(target.value, str):
                target.data_type = "s"  # text that starts with `=` is no formula


def _refers_to_rows(book: Any, sheet: Any, first_line: int) -> bool:
    """Whether something would point at other cells if rows moved up. Removed rows are then left blank."""
    if any(merged.max_row >= first_line for merged in sheet.merged_cells.ranges):
        return True
    return any(cell.data_type == "f" or cell.hyperlink for each in book.worksheets for row in each for cell in row)


def _close_gaps(sheet: Any, deleted: list[int]) -> None:
    """In one pass; `delete_rows` would move the whole sheet for each row."""
    from openpyxl.worksheet.cell_range import CellRange

    width, height = sheet.max_column, sheet.max_row
    for gaps, (line, following) in enumerate(zip(deleted, [*deleted[1:], height + 1], strict=True), 1):
        if following > line + 1:
            sheet.move_range(CellRange(min_col=1, min_row=line + 1, max_col=width, max_row=following - 1), rows=-gaps)
    sheet.delete_rows(height - len(deleted) + 1, len(deleted))
