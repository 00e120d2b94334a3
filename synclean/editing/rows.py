"""Changing some rows of a CSV or TSV file."""

import re
from dataclasses import dataclass, field

from synclean.editing.formats import WordnetFile
from synclean.editing.lines import LineEditor
from synclean.io.tables.reading import from_text, has_quoted_cells, is_spaced
from synclean.io.tables.writing import as_text

Cell = int | str  # the place of one of the row's own cells, or new text


@dataclass
class RowEdits:
    """By the line on which each row starts."""

    replaced: dict[int, list[Cell]] = field(default_factory=dict)
    deleted: set[int] = field(default_factory=set)
    inserted: dict[int, list[list[Cell]]] = field(default_factory=dict)  # after that row


def edit_text(file: WordnetFile, separator: str, edits: RowEdits) -> bytes:
    editor = LineEditor(file)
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
                continue
            # A spreadsheet would run `=1+1`. An apostrophe that guards nothing, as in `'tween`, needs no guard itself.
            if not cell.startswith("'") or from_text(cell) != cell:
                cell = as_text(cell)
            if quote_all or separator in cell or "\n" in cell or ('"' in cell and (is_quoted or separator != "\t")):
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
