"""Layouts with columns: tables with a header, and the headerless exports of KonText and AntConc."""

import re
from collections import Counter
from collections.abc import Sequence
from statistics import fmean

from synclean.concordance.model import Line, Source, without_structure, word_and_pos
from synclean.errors import InputError, bad_file
from synclean.io.tables.reading import find_header, find_table, from_text, is_spaced
from synclean.io.tables.workbooks import is_workbook

# Our own names, with those of Sketch Engine, quanteda and AntConc.
_COLUMNS = {
    "left": ("left_context", "pre", "context_before", "before"),
    "keyword": ("kwic", "hit", "node", "match", "query_item", "key_word"),
    "right": ("right_context", "post", "context_after", "after"),
    "id": (),
    "word": (),
    "group": (),
}
_CONTEXT = ("left", "keyword", "right")
_FILE_NAME = re.compile(r"[^\t]*\w\.\w{2,5}")
_KONTEXT_OR_ANTCONC4 = re.compile(rf'"[^"\n]*"(?:;"(?:[^"]|"")*"){{3}}|{_FILE_NAME.pattern}(?:\t[^\t]*){{3}}')
_ROWS_TO_JUDGE_BY = 200
_MOST_WORDS_IN_HIT = 4

Rows = list[tuple[int, list[str]]]


def read_with_header(source: Source) -> list[Line] | None:
    records = find_table(source.path, _COLUMNS, _CONTEXT, source.lang, source.remarks, source.encoding)
    if records is None:
        return None
    lines = []
    for number, cells in records:
        parts = [cells[name] for name in (*_CONTEXT, "id", "word")]
        if cells["group"]:  # a table that synclean wrote
            parts = list(map(from_text, parts))
        left, keyword, right, line_id, word = parts
        lines.append(_line(source, number, [left, keyword, right])._replace(id=line_id.strip(), word=word.strip()))
    return lines


def refuse_incomplete_header(source: Source) -> None:
    """Else a header with one misspelt name would be read as a line."""
    for missing in _CONTEXT:
        named = [name for name in _CONTEXT if name != missing]
        if any(find_header(reading.rows, _COLUMNS, named) for reading in source.readings()):
            raise bad_file(source.path, f"the header names {' and '.join(named)}, but no column {missing}")


def starts_as_export(source: Source) -> bool:
    """Whether the first row is plainly KonText's or AntConc 4's, so that brackets in its text mark no hit."""
    if is_workbook(source.path):
        return False
    return bool(_KONTEXT_OR_ANTCONC4.match(source.text().partition("\n")[0][:10_000]))


def read_without_header(source: Source) -> list[Line] | None:
    """KonText and AntConc 4: any columns of references, and the hit between its two contexts."""
    rows, titles = _even_rows(source)
    if not rows or (hit := _hit_column(list(zip(*(cells for _, cells in rows), strict=True)))) is None:
        return None
    source.report_titles(titles)
    if hit != len(rows[0][1]) - 2:
        source.remarks.append(f"{source.path}: column {hit + 1} was taken as the hit; if it is not, add a header.")
    return [_line(source, number, cells[hit - 1 : hit + 2]) for number, cells in rows]


def _hit_column(columns: Sequence[Sequence[str]]) -> int | None:
    """The hit is a few words between longer neighbours. References come before it, and may look the same."""
    lengths = [fmean(map(len, column)) for column in columns]
    first = 2 if len(columns) > 3 and all(map(_FILE_NAME.fullmatch, columns[0])) else 1
    margins = {
        at: min(lengths[at - 1], lengths[at + 1]) - lengths[at]
        for at in range(first, len(columns) - 1)
        if fmean(len(cell.split()) for cell in columns[at]) <= _MOST_WORDS_IN_HIT
    }
    enough = max(margins.values(), default=0) / 4
    return max(margins, key=lambda at: (margins[at] >= enough > 0, at), default=None)


def read_antconc3(source: Source) -> list[Line] | None:
    """Number, left context, the hit together with the right context, and file."""
    rows, titles = _even_rows(source)
    if not rows or fmean(_is_antconc3(cells) for _, cells in rows[:_ROWS_TO_JUDGE_BY]) <= 0.5:
        return None
    if not source.word:
        raise bad_file(source.path, "AntConc 3 does not mark where the hit ends; name it with --word")
    source.report_titles(titles)
    word = word_and_pos(source.word)[0]
    words = r"\s+".join([r"[^\s—–,;]*\w"] * len(word.split()))
    # Without spaces the word itself is the hit; with them, whatever form starts the cell.
    hit = re.compile(words if _is_spaced(rows) else re.escape(word), re.IGNORECASE)
    lines = []
    for number, cells in rows:
        if not (found := hit.search(cells[2])):
            raise bad_file(source.path, f"{word!r} is not in this line", number)
        left = cells[1] + cells[2][: found.start()]
        lines.append(_line(source, number, [left, found[0], cells[2][found.end() :]]))
    return lines


def _is_antconc3(cells: Sequence[str]) -> bool:
    return len(cells) >= 4 and cells[0].strip()[:1].isdecimal() and bool(_FILE_NAME.fullmatch(cells[3].strip()))


def _is_spaced(rows: Rows) -> bool:
    text = "".join(cells[1] + cells[2] for _, cells in rows[:_ROWS_TO_JUDGE_BY])
    return text.count(" ") > len(text) / 20


def _even_rows(source: Source) -> tuple[Rows, list[int]]:
    """The rows of the first reading in which most have the same three or more cells, and the title rows' numbers."""
    for reading in source.readings():
        if _is_prose(source, reading.separator):
            continue
        try:
            rows = [row for row in reading.rows if "".join(row[1]).strip()]
        except InputError:
            continue
        filled = Counter(_width(cells) for _, cells in rows)
        width = max(filled, key=lambda cells: (filled[cells], cells), default=0)
        # A line may lack its right context; a title has two cells at most.
        is_line = (_width(cells) >= max(2, width - 1) and len(cells) >= 3 for _, cells in rows)
        first = next((at for at, found in enumerate(is_line) if found), len(rows))
        titles, rows = [number for number, _ in rows[:first]], rows[first:]
        if width < 3 or not rows or sum(len(cells) >= width >= _width(cells) for _, cells in rows) < 0.75 * len(rows):
            continue
        for number, cells in rows:
            if not width - 1 <= len(cells) or _width(cells) > width:
                raise bad_file(
                    source.path, f"this row has {_width(cells)} cells, where the others have {width}", number
                )
        return [(number, [*cells, ""][:width]) for number, cells in rows], titles
    return [], []


def _is_prose(source: Source, separator: str) -> bool:
    """Sentences have commas too, but with a space after each."""
    if separator not in (",", ";"):
        return False
    text = source.text()
    return is_spaced(text, separator) and text.count(f'"{separator} "') < text.strip().count("\n") + 1


def _width(cells: Sequence[str]) -> int:
    return max(at for at, cell in enumerate(cells, 1) if cell.strip())


def _line(source: Source, number: int, parts: Sequence[str]) -> Line:
    left, keyword, right = map(without_structure, parts)
    if not keyword:
        raise bad_file(source.path, "the keyword is empty", number)
    return Line(left, keyword, right)
