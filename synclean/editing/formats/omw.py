"""Changes to an OMW tab file."""

from bisect import bisect
from collections.abc import Iterator

from synclean.editing.formats import Place, WordnetFile
from synclean.editing.lines import LineEditor
from synclean.editing.plan import PendingChanges, Plan
from synclean.wordnet.formats.omw import cells_of, is_in, is_literal_row, language_of
from synclean.wordnet.model import canonical_id


def locate(file: WordnetFile) -> Iterator[Place]:
    rows, own = _rows(LineEditor(file), file.lang)
    for number, synset_id, kind, text in rows:
        if is_literal_row(kind) and is_in(kind, own):
            yield Place(synset_id, text, number)


def edit(file: WordnetFile, plan: Plan) -> bytes:
    editor, pending = LineEditor(file), PendingChanges(plan)
    rows, own = _rows(editor, file.lang)
    places = _Places(rows)
    change, owner = None, ""
    for number, synset_id, kind, text in rows:
        if is_literal_row(kind):
            change, owner = pending.take(synset_id, text) if is_in(kind, own) else None, synset_id
        elif not _describes_literal(kind) or synset_id != owner:
            continue
        if change and change.target:
            spelling = change.spelling if change.corrects and is_literal_row(kind) else ""
            line = _rewritten(editor.lines[number - 1], change.target.id if change.moves else "", spelling)
            if not change.moves:
                editor.replace(number, line)
                continue
            editor.insert_after(places.end_of(change.target.id), line)
        if change:
            editor.delete(number)
    model = next(number for number, _, kind, _ in rows if is_literal_row(kind) and is_in(kind, own))
    for synset, literal in plan.additions:
        # A new row is written as the file's first literal is, but without that one's notes.
        line = "\t".join(editor.lines[model - 1].split("\t")[:3])
        editor.insert_after(places.end_of(synset.id), _rewritten(line, synset.id, literal))
    return editor.result()


def _rows(editor: LineEditor, lang: str) -> tuple[list[tuple[int, str, str, str]], str]:
    """Each row's line, synset id, type and text; and the language to keep to, if the file has several."""
    rows = [
        (number, cells[0].strip(), cells[1].strip().lower(), cells[2])
        for number, cells in enumerate(map(cells_of, editor.lines), 1)
        if len(cells) > 2 and not cells[0].lstrip().startswith("#")
    ]
    languages = {language_of(kind) for _, _, kind, _ in rows if is_literal_row(kind)} - {""}
    return rows, lang if len(languages) > 1 else ""


def _describes_literal(kind: str) -> bool:
    """A row such as `arb:lemma:root` belongs to the literal above it."""
    return "lemma" in kind.split(":")[:2]


def _rewritten(line: str, synset_id: str, literal: str) -> str:
    """The line with another id or literal, where one is given."""
    cells = line.split("\t")
    if synset_id:
        cells[0] = cells[0].replace(cells[0].strip(' "'), synset_id)
    if literal:
        cells[2] = '"' + literal.replace('"', '""') + '"' if cells[1].startswith('"') else literal
    return "\t".join(cells)


class _Places:
    """After which line a synset's new literals go: after its others, or where its id sorts."""

    def __init__(self, rows: list[tuple[int, str, str, str]]) -> None:
        self._literal_ends = {
            canonical_id(synset_id): number for number, synset_id, kind, _ in rows if _describes_literal(kind)
        }
        self._ids = [canonical_id(synset_id) for _, synset_id, _, _ in rows]
        self._numbers = [number for number, _, _, _ in rows]
        self._is_sorted = self._ids == sorted(self._ids)

    def end_of(self, synset_id: str) -> int:
        if known := self._literal_ends.get(key := canonical_id(synset_id)):
            return known
        before = bisect(self._ids, key) if self._is_sorted else len(self._ids)
        return self._numbers[before - 1] if before else self._numbers[0] - 1
