"""Changes to a batch table. Other columns and the rows around the table stay as they are."""

from collections import Counter
from collections.abc import Iterator, Sequence

from synclean.editing.formats import Place, WordnetFile
from synclean.editing.plan import PendingChanges, Plan
from synclean.editing.rows import Cell, RowEdits, edit_text
from synclean.editing.workbooks import edit_workbook
from synclean.errors import InputError
from synclean.wordnet.formats.batch import SYNSET_COLUMNS, Batch, Row, read_batch
from synclean.wordnet.id_syntax import parse_offset
from synclean.wordnet.model import Synset, canonical_id


def locate(file: WordnetFile) -> Iterator[Place]:
    batch = read_batch(*file)
    for row in batch.rows:
        for place in batch.literal_places(row):
            yield from (Place(row.synset, literal, row.line) for literal in batch.literals_in(row.cells[place]))


def edit(file: WordnetFile, plan: Plan) -> bytes:
    batch = read_batch(*file)
    edits = _literal_rows(batch, plan) if batch.row_per_literal else _synset_rows(batch, plan)
    if batch.reading.separator:
        return edit_text(file, batch.reading.separator, edits)
    return edit_workbook(file.path, batch.reading.sheet, edits)


def _literal_rows(batch: Batch, plan: Plan) -> RowEdits:
    edits, pending = RowEdits(), PendingChanges(plan)
    place = batch.places["literal"]
    left: Synset | None = None  # the synset of the row above, if that row no longer names it
    orphans, descriptions = _orphaned_cells(batch, plan), _Descriptions(batch)
    for row in batch.rows:
        cells: list[Cell] = list(range(len(row.cells)))
        change = pending.take(row.synset, _literal_of(batch, row))
        if change and change.corrects:
            cells[place] = change.spelling
        if change and change.target and change.moves:
            descriptions.write(cells, change.target)
        elif not change or change.target:
            if left and _leans_on_row_above(batch, row, left):
                descriptions.write(cells, left)
            for column, text in orphans.pop(canonical_id(row.synset), {}).items():
                cells[batch.places[column]] = text
        if change and not change.target:
            edits.deleted.add(row.line)
        elif cells != list(range(len(cells))):
            edits.replaced[row.line] = cells
        left = change.synset if change and (change.moves or not change.target) else None
    _add_rows(batch, plan, descriptions, edits)
    return edits


def _literal_of(batch: Batch, row: Row) -> str:
    return "".join(batch.literals_in(row.cells[batch.places["literal"]]))


def _leans_on_row_above(batch: Batch, row: Row, above: Synset) -> bool:
    """Whether it takes the row above to tell a row's synset: for its id, or for its offset's part of speech."""
    lacks_pos = row.synset == above.id and row.synset in batch.written_ids and not batch.cell(row, "pos")
    return lacks_pos or not batch.cell(row, "synset")


def _add_rows(batch: Batch, plan: Plan, descriptions: "_Descriptions", edits: RowEdits) -> None:
    """A new literal's row follows its synset's last one."""
    last_rows = {canonical_id(row.synset): row for row in batch.rows}
    for synset, literal in plan.additions:
        above = last_rows.get(canonical_id(synset.id), batch.rows[-1])
        cells: list[Cell] = [""] * len(above.cells)
        descriptions.write(cells, synset)
        cells[batch.places["literal"]] = literal
        edits.inserted.setdefault(above.line, []).append(cells)


def _orphaned_cells(batch: Batch, plan: Plan) -> dict[str, dict[str, str]]:
    """What only a synset's leaving rows say about it, such as a gloss that is written once."""
    leaving = {(canonical_id(c.synset.id), c.literal.strip()) for c in plan.changes if c.target is not c.synset}
    orphans: dict[str, dict[str, str]] = {key: {} for key, _ in leaving}
    kept = set()
    for row in (row for row in batch.rows if canonical_id(row.synset) in orphans):
        key = canonical_id(row.synset)
        for column in (column for column in SYNSET_COLUMNS if column != "synset" and batch.cell(row, column)):
            if (key, _literal_of(batch, row).strip()) in leaving:
                orphans[key].setdefault(column, row.cells[batch.places[column]])
            else:
                kept.add((key, column))
    for key, column in kept:
        orphans[key].pop(column, None)
    return orphans


class _Descriptions:
    """What the table says about each synset, in its own spelling: `00001740` and `noun`, not `00001740-n` and `n`."""

    def __init__(self, batch: Batch) -> None:
        self._batch = batch
        self._columns = [column for column in SYNSET_COLUMNS if column in batch.places]
        self._written: dict[tuple[str, str], str] = {}
        for row in batch.rows:
            for column in (column for column in self._columns if batch.cell(row, column)):
                self._written.setdefault((canonical_id(row.synset), column), batch.cell(row, column))

    def write(self, cells: list[Cell], synset: Synset) -> None:
        """Make a row's cells name this synset."""
        new = {"synset": synset.id, "pos": synset.pos, "ili": synset.ili, "gloss": synset.gloss}
        first = parse_offset(self._batch.cell(self._batch.rows[0], "synset"))
        if "pos" in self._columns and first and not first.pos and (offset := parse_offset(synset.id)):
            new["synset"] = offset.prefix + offset.digits
        for column in self._columns:
            cells[self._batch.places[column]] = self._written.get((canonical_id(synset.id), column), new[column])


def _synset_rows(batch: Batch, plan: Plan) -> RowEdits:
    edits, pending, arrivals = RowEdits(), PendingChanges(plan), plan.arrivals()
    for row in batch.rows:
        places = batch.literal_places(row)
        cells: list[Cell] = []
        for place in places:
            old = batch.literals_in(row.cells[place])
            new = pending.spellings(row.synset, old)
            if batch.listed and not _is_spread(batch, row) and place == places[0]:
                new += arrivals.pop(canonical_id(row.synset), [])
            if new == old:
                cells.append(place)
            elif any(new) or batch.first_literal is None:
                cells.append(_listed(batch, row.cells[place], new))
        end = len(cells)
        while end and isinstance(last := cells[end - 1], int) and not row.cells[last].strip():
            end -= 1  # a spreadsheet pads short rows
        added = [_listed(batch, "", [literal]) for literal in arrivals.pop(canonical_id(row.synset), [])]
        cells[end : end + len(added)] = added
        if cells != list(places):
            edits.replaced[row.line] = [*range(places.start), *cells, *range(places.stop, len(row.cells))]
    descriptions = _Descriptions(batch)
    for synset in plan.created:
        last_row, literals = batch.rows[-1], arrivals[canonical_id(synset.id)]
        places = batch.literal_places(last_row)
        cells = [""] * len(last_row.cells)
        descriptions.write(cells, synset)
        cells[places.start : places.stop] = [_listed(batch, "", literals)] if batch.listed else literals
        edits.inserted.setdefault(last_row.line, []).append(cells)
    return edits


def _is_spread(batch: Batch, row: Row) -> bool:
    return any(row.cells[place].strip() for place in batch.literal_places(row)[1:])


def _listed(batch: Batch, cell: str, spellings: Sequence[str | None]) -> str:
    """A cell with new spellings for its literals, None for those that go, and then any further literals.

    What stands between the literals is kept, spaces and all.
    """
    gaps, position = [], 0
    for literal in batch.literals_in(cell):
        start = cell.index(literal, position)
        gaps.append(cell[position:start])
        position = start + len(literal)
    usual_gap = Counter(gaps[1:]).most_common(1)[0][0] if gaps[1:] else ", "
    gaps = [usual_gap, *gaps[1:], *[usual_gap] * len(spellings)]
    kept = [(gap, spelling) for gap, spelling in zip(gaps, spellings, strict=False) if spelling is not None]
    if divided := next((each for _, each in kept if len(batch.literals_in(each)) > 1), None):
        raise InputError(f"{divided!r} would be read as two literals in this table; use a row for each literal")
    return "".join(part for pair in kept for part in pair)[len(kept[0][0]) :] if kept else ""
