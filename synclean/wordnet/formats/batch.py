"""A batch of synsets, typed or saved from a spreadsheet: a row for each literal, or a row for each synset."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from synclean.errors import InputError, bad_file
from synclean.io.tables.reading import (
    Header,
    Reading,
    column_name,
    find_header,
    from_text,
    locate_table,
    readings,
    rows_under,
)
from synclean.io.tables.workbooks import require_computed
from synclean.wordnet.id_syntax import parse_offset, pos_in_id
from synclean.wordnet.model import Synset, Wordnet, canonical_pos, published_pos

SYNSET_COLUMNS = {
    "synset": ("synset_id", "synsetid", "id"),
    "pos": ("part_of_speech",),
    "ili": (),
    "gloss": ("definition",),
}
LITERAL_NAMES = ("lemma", "word")
# A comma inside a number, as in `1,5 litre`, separates nothing, and neither does a mark inside a bracketed note.
LIST_SEPARATOR = re.compile(r"(?:[;|，、；،]|(?<!\d),|,(?!\d))(?![^()]{0,200}\))")

_COLUMNS = {**SYNSET_COLUMNS, "literal": LITERAL_NAMES, "literals": ("lemmas", "synonyms", "words", "members")}
_COLUMN_NAME = re.compile("(" + "|".join(n for name, more in _COLUMNS.items() for n in (name, *more)) + r")_?\d*")
_LITERALS_NAME = re.compile(r"(literal|lemma|word|synonym|member)s?_?\d*")
_SYNSET_ID = re.compile(r"\S*\d{6}\S*|[A-Za-z]*[-_:#]?\d+(-[a-z])?|\S+\.[nvasr]\.\d\d")
# An offset, an ILI, a name such as `bank.n.01` or a sense key. A bare `7` may as well number the rows of any list.
WORDNET_ID = re.compile(r"\S*(\d{8}|\d-[nvasrb]\b)\S*|i\d+|\S+\.[nvasr]\.\d\d|\S+%\d:\d\d:\S+")
# What data and programs have, and words don't: `key: value`, `a = b`, braces, addresses, the dash of a list.
_CODE = re.compile(r"\w:(\s|$)|\s=\s|[{}]|://|^[-*] |^\[\w+\]$")
_NUMBER = re.compile(r"[\d.:/-]*\d")
_WORDS_IN_PROSE = 10
_MOST_KINDS_OF_NOTE = 20


class Row(NamedTuple):
    line: int
    cells: list[str]
    synset: str  # its own id, the one above it, or its line number


@dataclass
class Batch:
    reading: Reading
    places: dict[str, int]  # of the named columns
    first_literal: int | None = None  # where literals take all the cells from here on
    listed: bool = False  # whether one cell lists several literals
    rows: list[Row] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    written_ids: dict[str, str] = field(default_factory=dict)  # `00001740` for `00001740-v`, where `pos` has the `v`

    @property
    def row_per_literal(self) -> bool:
        return "literal" in self.places

    def literal_places(self, row: Row) -> range:
        if self.first_literal is not None:
            return range(self.first_literal, len(row.cells))
        place = self.places["literal" if self.row_per_literal else "literals"]
        return range(place, place + 1)

    def literals_in(self, cell: str) -> list[str]:
        if self.reading.separator:
            cell = from_text(cell)  # In a text file, `'-ment` keeps a spreadsheet from taking `-ment` for a formula.
        if self.row_per_literal:
            return [cell] if cell.strip() else []
        return list(filter(None, map(str.strip, LIST_SEPARATOR.split(cell) if self.listed else [cell])))

    def cell(self, row: Row, column: str) -> str:
        return row.cells[self.places[column]].strip() if column in self.places else ""


def read(path: Path, lang: str, encoding: str = "") -> Wordnet:
    batch = read_batch(path, lang, encoding)
    synsets = []
    for row in batch.rows:
        if batch.first_literal is not None:
            require_computed(path, row.line, row.cells)
        literals = [literal for place in batch.literal_places(row) for literal in batch.literals_in(row.cells[place])]
        if any("\n" in literal.strip() for literal in literals):
            raise bad_file(path, "a literal runs over several lines; check its quotation marks", row.line)
        try:
            pos = canonical_pos(batch.cell(row, "pos"))
        except InputError as error:
            raise bad_file(path, str(error), row.line) from None
        synsets.append(Synset(literals, row.synset, pos, batch.cell(row, "ili"), batch.cell(row, "gloss")))
    return Wordnet(synsets, remarks=batch.remarks)


def read_batch(path: Path, lang: str, encoding: str = "") -> Batch:
    remarks: list[str] = []
    for required in (("synset", "literal"), ("synset", "literals")):
        if found := locate_table(path, _COLUMNS, required, lang, remarks, encoding):
            reading, header = found
            batch = Batch(reading, header.places, listed="literals" in required, remarks=remarks)
            if batch.listed and header.places["literals"] == len(header.names) - 1:
                # `id,literals` stands over rows such as `1,rive,berge` too.
                batch.first_literal = header.places["literals"]
                rows = ((line, cells + [""] * (len(header.names) - len(cells))) for line, cells in reading.rows)
                batch.rows = list(_with_ids(path, batch, rows))
            else:
                batch.rows = list(_with_ids(path, batch, rows_under(path, header, reading)))
                remarks += _unread_literals(path, header, batch)
            _part_by_pos(batch)
            return batch
    batch = _without_header(path, readings(path, lang, encoding))
    batch.remarks[:0] = remarks
    return batch


def _part_by_pos(batch: Batch) -> None:
    """00001740 is the offset of a noun, a verb and an adjective. Where a table has several, the ids say which."""
    if "pos" not in batch.places:
        return
    stated: list[str] = []
    classes: defaultdict[str, set[str]] = defaultdict(set)
    for above, row in zip([None, *batch.rows], batch.rows, strict=False):
        pos = published_pos(batch.cell(row, "pos"))
        if not pos and above and above.synset == row.synset:
            pos = stated[-1]
        stated.append(pos)
        classes[row.synset].add(pos)
    for place, (row, pos) in enumerate(zip(batch.rows, stated, strict=True)):
        if pos and len(classes[row.synset] - {""}) > 1 and (offset := parse_offset(row.synset)) and not offset.pos:
            whole_id = f"{offset.prefix}{offset.digits}-{pos}"
            batch.rows[place] = row._replace(synset=whole_id)
            batch.written_ids[whole_id] = row.synset


def names_synsets(rows: list[tuple[int, list[str]]]) -> bool:
    """Whether the first rows of a table show that it has literals, and ids that are those of synsets."""
    # A header has a cell that is the bare name of a column, and prose hardly ever has.
    has_name = any(_LITERALS_NAME.fullmatch(cell.strip(" #*:").lower()) for _, cells in rows for cell in cells)
    for required in (("synset", "literal"), ("synset", "literals")) if has_name else ():
        if header := find_header(below := iter(rows), _COLUMNS, required):
            place = header.places["synset"]
            if header.names[place] != "id" or {"ili", "pos"}.intersection(header.places):
                return True
            return any(WORDNET_ID.fullmatch(cells[place].strip()) for _, cells in below if len(cells) > place)
    filled = [[cell.strip() for cell in cells] for _, cells in _filled(iter(rows))]
    with_id = [cells for cells in filled if len(cells) > 1 and WORDNET_ID.fullmatch(cells[0])]
    with_literal = [cells for cells in with_id if not _SYNSET_ID.fullmatch(cells[1])]
    return 2 * len(with_literal) > sum(bool(cells[0]) for cells in filled)


def _unread_literals(path: Path, header: Header, batch: Batch) -> list[str]:
    """A column without a name, or with one such as `literal 2`, may hold literals that the editor expects read."""
    named = {place for place, name in enumerate(header.names) if name and not _LITERALS_NAME.fullmatch(name)}
    for row in batch.rows:
        accounted_for = named.union(batch.literal_places(row))
        for place, cell in enumerate(row.cells):
            if place not in accounted_for and cell.strip():
                own = header.names[batch.literal_places(row)[0]]
                return [f"{path}, line {row.line}: {cell[:40]!r} is ignored; only the column {own} holds literals."]
    return []


def _with_ids(path: Path, batch: Batch, rows: Iterator[tuple[int, list[str]]]) -> Iterator[Row]:
    """People write an id once, or merge its cells, for all the rows of a synset."""
    above = ""
    for line, cells in _filled(rows):
        above = cells[batch.places["synset"]].strip() or above
        if not above:
            raise bad_file(path, "this row has no synset id", line)
        if batch.row_per_literal and not cells[batch.places["literal"]].strip() and re.search("[\t,;|]", above):
            raise bad_file(path, "this row does not have the header's separator between its cells", line)
        yield Row(line, cells, above)


def _filled(rows: Iterator[tuple[int, list[str]]]) -> Iterator[tuple[int, list[str]]]:
    return (row for row in rows if "".join(row[1]).strip() and not re.match(r"\s*#(\s|$)|sep=|```", row[1][0]))


def _without_header(path: Path, ways: Iterator[Reading]) -> Batch:
    reading, rows = _widest_reading(path, ways)
    names = [column_name(cell) for cell in rows[0][1] if cell.strip()]
    if all(map(_COLUMN_NAME.fullmatch, names)) and re.search("synset|literal|lemma", " ".join(names)) and rows[1:]:
        if {"pos", "ili", "gloss", "definition"}.intersection(names):
            raise bad_file(path, "the header must name the columns synset and literal", rows[0][0])
        del rows[0]
    has_id = [bool(_SYNSET_ID.fullmatch(cells[0].strip())) for _, cells in rows]
    if True in has_id and 2 * sum(has_id) >= len(rows) and any(len(cells) > 1 for _, cells in rows):
        batch = _with_first_column_of_ids(path, reading, rows[has_id.index(True) :])
        if not has_id[0]:
            batch.remarks.append(f"{path}: the lines above line {batch.rows[0].line} are taken for a heading.")
    else:
        batch = Batch(reading, {}, 0, rows=[Row(line, cells, str(line)) for line, cells in rows])
        batch.remarks.append(f"{path} is read as one synset a line, with line numbers for ids.")
    if not batch.row_per_literal:
        batch.listed = all(not "".join(row.cells[1 + len(batch.places) :]).strip() for row in batch.rows)
    _refuse_other_files(path, batch)
    return batch


def _widest_reading(path: Path, ways: Iterator[Reading]) -> tuple[Reading, list[tuple[int, list[str]]]]:
    """The first sheet that holds something, or the separator that divides the most lines."""
    candidates, problem = [], bad_file(path, "the file is empty")
    for reading in ways:
        try:
            rows = list(_filled(reading.rows))
        except InputError as error:
            problem = error
            continue
        if rows and not reading.separator:
            return reading, rows
        if rows:
            candidates.append((sum(len(cells) > 1 for _, cells in rows), reading, rows))
    if not candidates:
        raise problem
    return max(candidates, key=lambda candidate: candidate[0])[1:]


def _with_first_column_of_ids(path: Path, reading: Reading, rows: list[tuple[int, list[str]]]) -> Batch:
    for line, cells in rows:
        if cells[0].strip() and not _SYNSET_ID.fullmatch(cells[0].strip()):
            raise bad_file(path, "the other lines start with a synset id, and this one does not", line)
    batch = Batch(reading, {"synset": 0}, 1)
    batch.rows = list(_with_ids(path, batch, ((line, cells + [""] * (len(cells) < 2)) for line, cells in rows)))
    if len({row.synset for row in batch.rows}) == len(batch.rows):
        batch.remarks.append(f"{path} is read as one synset a line: its id, then its literals.")
    elif _has_notes(batch.rows):
        batch.places["literal"], batch.first_literal = 1, None
        batch.remarks.append(f"{path} is read as a synset id and a literal a line; further cells are taken for notes.")
    elif wide := next((row for row in batch.rows if "".join(row.cells[2:]).strip()), None):
        _refuse_other_files(path, batch)
        raise bad_file(path, "add a header row that names the columns synset and literal", wide.line)
    else:
        batch.places["literal"], batch.first_literal = 1, None
    return batch


def _has_notes(rows: list[Row]) -> bool:
    """Whether rows are like the Japanese Wordnet's: an id, a literal, and one of a few notes such as `hand`."""
    if not all(pos_in_id(row.synset) for row in rows):
        return False
    literals = {(row.synset, row.cells[1]) for row in rows}
    notes = {tuple(row.cells[2:]) for row in rows}
    is_varied = len(literals) > 0.9 * len(rows) and len({literal for _, literal in literals}) > len(notes)
    return is_varied and len(notes) <= _MOST_KINDS_OF_NOTE and any(map(any, notes))


def _refuse_other_files(path: Path, batch: Batch) -> None:
    """Any text would pass for one synset a line."""
    long_lines = 0
    for row in batch.rows:
        if len(row.cells) > 2 and re.fullmatch(r"[\w-]+:lemma", row.cells[1].strip()):
            raise bad_file(path, "this is an OMW file without its tabs; save it as tab-separated text", row.line)
        if len(row.cells) > 2 and any(re.fullmatch(r"[\w-]+:lemma", cell.strip()) for cell in row.cells):
            raise bad_file(path, "this is an OMW file whose columns must be in the order id, type, literal", row.line)
        text = " ".join(row.cells).strip()
        is_sentence = text[-1] in ".!?…。" and max(len(cell.split()) for cell in row.cells) > 3
        long_lines += is_sentence or any(len(part.split()) > _WORDS_IN_PROSE for part in _parts(row))
    if 2 * long_lines > len(batch.rows):
        problem = "this is no wordnet: it looks like running text, and no header names the columns synset and literal"
        raise bad_file(path, problem, batch.rows[0].line)
    odd = [(row, cell) for row in batch.rows if (cell := _no_literal_in(batch, row))]
    if 2 * len(odd) >= len(batch.rows) and len(odd) > 1:
        row, cell = odd[0]
        problem = (
            f"this is no list of synsets: {cell[:40]!r} is no literal; name the columns synset and literal in a header"
        )
        raise bad_file(path, problem, row.line)


def _no_literal_in(batch: Batch, row: Row) -> str:
    """The first cell that would be read as a literal, but is an id, a number or code."""
    cells = (row.cells[place].strip() for place in batch.literal_places(row))
    return next(
        (
            cell
            for cell in cells
            if _CODE.search(cell[:200]) or _NUMBER.fullmatch(cell) or WORDNET_ID.fullmatch(cell[:200])
        ),
        "",
    )


def _parts(row: Row) -> Iterator[str]:
    return (part for cell in row.cells for part in LIST_SEPARATOR.split(cell))
