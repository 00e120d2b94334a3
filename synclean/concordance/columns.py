"""Layouts with columns: tables with a header, and the headerless exports of KonText and AntConc."""

import re
from collections import Counter
from collections.abc import Sequence
from statistics import fmean

import regex

from synclean.concordance.model import Line, Source, are_words, word_and_pos
from synclean.errors import InputError, bad_file
from synclean.io.tables.reading import find_header, from_text, is_spaced
from synclean.io.tables.workbooks import is_workbook
from synclean.text.languages import written_without_spaces

# Our own names, with those of Sketch Engine, quanteda and AntConc.
_COLUMNS = {
    "left": ("left_context", "pre", "context_before", "before"),
    "keyword": ("kwic", "hit", "node", "match", "query_item", "key_word", "key", "pivot"),
    "right": ("right_context", "post", "context_after", "after"),
    "id": (),
    "word": (),
    "group": (),
}
_CONTEXT = ("left", "keyword", "right")
# AntConc 4 can save a word in each column: L1 is the nearest on the left, and R0 the first of the hit.
_WORDS_LEFT = [f"l{place}" for place in range(50, 0, -1)]
_WORDS_FROM_HIT = [f"r{place}" for place in range(51)]
_FILE_NAME = re.compile(r"[^\t]*\w\.\w{2,5}")
_KONTEXT_OR_ANTCONC4 = re.compile(rf'"[^"\n]*"(?:;"(?:[^"]|"")*"){{3}}|{_FILE_NAME.pattern}(?:\t[^\t]*){{3}}')
_UNSPACED_TEXT = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}\p{Tibetan}]{3}")
_ROWS_TO_JUDGE_BY = 200
_MOST_WORDS_IN_HIT = 4

Rows = list[tuple[int, list[str]]]


def read_with_header(source: Source) -> list[Line] | None:
    records = source.table(_COLUMNS, _CONTEXT)
    if records is None:
        return None
    lines = []
    for number, cells in records:
        parts = [cells[name] for name in (*_CONTEXT, "id", "word")]
        if cells["group"]:  # a table that synclean wrote
            parts = list(map(from_text, parts))
        left, keyword, right, line_id, word = parts
        lines.append(source.line(number, [left, keyword, right])._replace(id=line_id.strip(), word=word.strip()))
    return lines


def read_word_columns(source: Source) -> list[Line] | None:
    """AntConc 4 with a word in each column. A cell also holds the punctuation and the space after its word."""
    records = source.table(dict.fromkeys((*_WORDS_LEFT, *_WORDS_FROM_HIT, "hit_size"), ()), ("l1", "r0", "r1"))
    if records is None:
        return None
    keeps_spaces = any(cells["r0"].endswith(" ") or cells["l1"].endswith(" ") for _, cells in records)
    join = ("" if keeps_spaces or written_without_spaces(source.lang) else " ").join
    lines = []
    for number, cells in records:
        size = int(cells["hit_size"]) if cells["hit_size"].strip().isdecimal() else 1
        left, words = [cells[name] for name in _WORDS_LEFT], [cells[name] for name in _WORDS_FROM_HIT]
        hit = join(words[:size])
        keyword = regex.sub(r"(?r)\W+$", "", hit)
        lines.append(source.line(number, [join(left), keyword, join([hit[len(keyword) :], *words[size:]])]))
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
    _refuse_unknown_header(source, rows, hit)
    source.report_titles(titles)
    if hit != len(rows[0][1]) - 2:
        source.remarks.append(f"{source.path}: column {hit + 1} was taken as the hit; if it is not, add a header.")
    return [source.line(number, cells[hit - 1 : hit + 2]) for number, cells in rows]


def _refuse_unknown_header(source: Source, rows: Rows, hit: int) -> None:
    """A first row of short names, whose hit no other row has, is a header in words that we don't know."""
    (number, first), others = rows[0], [cells for _, cells in rows[1:]]
    stem = first[hit].strip().lower()[:4]
    if not others or any(cells[hit].strip().lower()[:4] == stem for cells in others):
        return
    are_names = all(regex.fullmatch(r"(\w+([ -]\w+){0,2})?", cell.strip()) for cell in first)
    usual_length = fmean(len(cells[hit - 1] + cells[hit + 1]) for cells in others)
    is_alone = len({cells[hit].strip().lower()[:4] for cells in others}) == 1
    if are_names and (is_alone or len(first[hit - 1] + first[hit + 1]) < usual_length):
        problem = f"the header ({', '.join(first)[:200]}) is unknown; name its columns left, keyword and right"
        raise bad_file(source.path, problem, number)


def _hit_column(columns: Sequence[Sequence[str]]) -> int | None:
    """The hit is a few words between longer neighbours. References come before it, and may look the same."""
    lengths = [fmean(map(len, column)) for column in columns]
    first = 2 if len(columns) > 3 and all(map(_FILE_NAME.fullmatch, columns[0])) else 1
    margins = {
        at: min(lengths[at - 1], lengths[at + 1]) - lengths[at]
        for at in range(first, len(columns) - 1)
        if fmean(len(cell.split()) for cell in columns[at]) <= _MOST_WORDS_IN_HIT and _is_hit(columns, at)
    }
    enough = max(margins.values(), default=0) / 4
    return max(margins, key=lambda at: (margins[at] >= enough > 0, at), default=None)


def _is_hit(columns: Sequence[Sequence[str]], at: int) -> bool:
    """Whether the column holds words, between two columns of running text or after a file's name."""
    left, hit, right = (
        [cell for cell in column[:_ROWS_TO_JUDGE_BY] if cell.strip()] for column in columns[at - 1 : at + 2]
    )
    if not all(map(are_words, (left, hit, right))):
        return False
    is_export = at > 1 and bool(_FILE_NAME.fullmatch(columns[0][0]))
    has_text = [any(len(cell.split()) > 1 or _UNSPACED_TEXT.search(cell) for cell in side) for side in (left, right)]
    return is_export or all(has_text) or (any(has_text) and len(hit) == 1)


def read_antconc3(source: Source) -> list[Line] | None:
    """Number, left context, the hit together with the right context, and file."""
    rows, titles = _even_rows(source)
    if not rows or fmean(_is_antconc3(cells) for _, cells in rows[:_ROWS_TO_JUDGE_BY]) <= 0.5:
        return None
    if not source.word:
        raise bad_file(source.path, "AntConc 3 does not mark where the hit ends; name it with --word")
    source.report_titles(titles)
    word = word_and_pos(source.word)[0]
    # AntConc 3 drops line ends, so `bank.Then` is two words, while `e-mail` and a named `U.S.` are one.
    words = r"\s+".join(rf"(?:{regex.escape(part)}\w*|\w+)(?:[-'’]\w+)*" for part in word.split())
    # Without spaces the word itself is the hit; with them, whatever form starts the cell.
    hit = regex.compile(words if _is_spaced(rows) else regex.escape(word), regex.IGNORECASE)
    lines = []
    for number, cells in rows:
        if not (found := hit.search(cells[2])):
            raise bad_file(source.path, f"{word!r} is not in this line", number)
        left = cells[1] + cells[2][: found.start()]
        lines.append(source.line(number, [left, found[0], cells[2][found.end() :]]))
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
