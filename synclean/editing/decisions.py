"""The decisions table, which is also the form of gold judgements."""

import os
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

from synclean.editing.lookup import Lookup, spelling_key, with_pos
from synclean.errors import InputError, bad_file
from synclean.io.files import StrPath
from synclean.io.tables.reading import Record, from_text, read_table
from synclean.wordnet.formats.batch import LITERAL_NAMES, SYNSET_COLUMNS
from synclean.wordnet.model import Synset, Wordnet, canonical_id, published_pos

Label = Literal["right", "wrong", "add"]

LITERAL_COLUMNS = {"synset": SYNSET_COLUMNS["synset"], "literal": LITERAL_NAMES}
DECISION_COLUMNS = {**LITERAL_COLUMNS, "label": ("decision",), "move_to": (), "replace_with": (), "by": (), "note": ()}
_LABELS: dict[str, Label] = {"right": "right", "wrong": "wrong", "add": "add"}


@dataclass(frozen=True, slots=True)
class Decision:
    """What an editor decided about one literal of one synset.

    Args:
        synset: The synset's id, or any other name of its concept: an offset, an ILI, `bank.n.01` or a sense key.
        literal: The literal as the wordnet spells it, or as it is to be added.
        label: `right`, `wrong`, or `add` for a literal that the synset lacks.
        move_to: The synset that a wrong literal belongs in, named in any of those ways.
        replace_with: The literal's corrected spelling.
        line: Its line in the table that it was read from.
        by: Who decided.
        note: Why, in their words.
        path: The table that it was read from.
    """

    synset: str
    literal: str
    label: Label
    move_to: str = ""
    replace_with: str = ""
    line: int = field(default=0, compare=False)
    by: str = ""
    note: str = ""
    path: str = field(default="", compare=False)

    @property
    def wrong(self) -> bool:
        return self.label == "wrong"


class Match(NamedTuple):
    """A decision and the literal that it is about, in the wordnet's own spelling."""

    decision: Decision
    synset: Synset
    literal: str


class ConflictError(InputError):
    """Decisions that disagree. `conflicts` has, for each disputed pair, every decision on it."""

    def __init__(self, conflicts: Sequence[Sequence[Decision]]) -> None:
        pairs = "1 pair is" if len(conflicts) == 1 else f"{len(conflicts):,} pairs are"
        lines = [f"{pairs} decided in more than one way; for each, keep the row that holds and delete the others:"]
        for sides in conflicts:
            lines.append(f"  {sides[0].literal!r} in {sides[0].synset}")
            lines += [f"    {_described(side, sides[0])}" for side in sides]
        super().__init__("\n".join(lines))
        self.conflicts = conflicts


def _described(side: Decision, first: Decision) -> str:
    """One side of a conflict, as in `ana.csv, line 4: wrong, move to 08420278-n, by Ana (a bank lends)`."""
    parts: list[str] = [side.label]
    if side.move_to:
        parts.append(f"move to {side.move_to}")
    if side.replace_with:
        parts.append(f"replace with {side.replace_with!r}")
    if (side.synset, side.literal) != (first.synset, first.literal):
        parts.append(f"written as {side.literal!r} in {side.synset}")
    if side.by:
        parts.append(f"by {side.by}")
    text = ", ".join(parts)
    if side.note:
        text += f" ({' '.join(side.note.split())})"
    return f"{side.path}, line {side.line}: {text}" if side.path else text


def pair_key(synset_id: str, literal: str) -> tuple[str, str]:
    """Equal for two spellings of one pair. Case and accents count, since they tell literals apart."""
    return canonical_id(synset_id).lower(), spelling_key(literal)


def read_decisions(
    paths: StrPath | Iterable[StrPath],
    lang: str = "",
    remarks: list[str] | None = None,
    encoding: str = "",
    *,
    wordnet: Wordnet | None = None,
    applied: bool = False,
) -> list[Decision]:
    """Read the decided rows of one table or several. Rows that agree become one decision.

    Args:
        paths: A decisions table, or several.
        lang: The language, which tells the older encodings that a file may be in.
        remarks: A list that takes what the reader noticed.
        encoding: The encoding of any table that is not in Unicode. By default it is detected.
        wordnet: The wordnet that was reviewed. It tells whether `a_b` and `a b` are two literals or one pair in two
            spellings. Without it, only rows that write a pair the same way are compared.
        applied: Whether the wordnet may already have had these decisions applied.

    Raises:
        ConflictError: Some pairs are decided in more than one way. It lists all of them.
    """
    if isinstance(paths, str | os.PathLike):
        paths = [paths]
    remarks = [] if remarks is None else remarks
    rows = [decision for path in paths for decision in _read_rows(path, lang, remarks, encoding)]
    return merge_decisions(rows, wordnet, applied)


def _read_rows(path: StrPath, lang: str, remarks: list[str], encoding: str) -> Iterator[Decision]:
    unlabelled = []
    columns = {**DECISION_COLUMNS, "pos": SYNSET_COLUMNS["pos"]}
    for record in read_table(path, columns, ("synset", "literal", "label"), lang, remarks, encoding):
        if record.cells["label"].strip():
            try:
                yield _decision(path, record)
            except InputError as error:
                raise bad_file(path, str(error), record.line) from None
        elif (record.cells["move_to"] + record.cells["replace_with"]).strip():
            unlabelled.append(record.line)
    if unlabelled:
        remarks.append(
            f"{path}: rows with a move or a correction but no label count as undecided "
            f"({len(unlabelled):,}, from line {unlabelled[0]})."
        )


def _decision(path: StrPath, record: Record) -> Decision:
    cells = {column: from_text(cell).strip() for column, cell in record.cells.items()}
    label = _LABELS.get(unicodedata.normalize("NFKC", cells["label"]).lower())
    if label is None:
        raise InputError(f"{cells['label'][:40]!r} is no label; write right, wrong or add, or leave the cell empty")
    if not cells["synset"] or not cells["literal"]:
        raise InputError("a decision needs both a synset and a literal")
    if label == "right" and cells["move_to"]:
        raise InputError("a literal that is right stays where it is; label it wrong, or empty move_to")
    if label == "add" and (cells["move_to"] or cells["replace_with"]):
        raise InputError("a literal to add goes into its row's synset as it is spelt; empty move_to and replace_with")
    new_spelling = "literal" if label == "add" else "replace_with"
    if any(character < " " or character in "\ufffe\uffff" for character in cells[new_spelling]):
        raise InputError(f"{new_spelling} holds a tab, a line break or another control character")
    # The wordnet's own spelling may have a stray space, so only a new literal loses one.
    literal = cells["literal"] if label == "add" else from_text(record.cells["literal"])
    outcome = label, cells["move_to"], cells["replace_with"]
    synset = with_pos(cells["synset"], published_pos(cells["pos"]))
    return Decision(synset, literal, *outcome, record.line, cells["by"], cells["note"], os.fspath(path))


def lookup_for(wordnet: Wordnet, decisions: Iterable[Decision]) -> Lookup:
    """A look-up that knows all the synset names of each table."""
    tables: dict[str, set[str]] = {}
    for decision in decisions:
        tables.setdefault(decision.path, set()).update((decision.synset, decision.move_to))
    return Lookup(wordnet, tables)


def merge_decisions(
    decisions: Sequence[Decision], wordnet: Wordnet | None = None, applied: bool = False
) -> list[Decision]:
    """Make one decision of those that agree on a pair, and raise a `ConflictError` for all that don't."""
    lookup = lookup_for(wordnet or Wordnet([]), decisions)
    by_pair: dict[tuple[str, str], list[Decision]] = {}
    for decision in decisions:
        synset = lookup.synset(decision.synset, decision.path) if wordnet else None
        literal = decision.literal
        # What is gone once it is applied, such as the duplicate `a_b`, must not be taken for the `a b` that stayed.
        may_be_gone = applied and (decision.wrong or decision.replace_with)
        if synset and decision.label != "add" and not may_be_gone:
            literal = next(iter(lookup.literals(synset, literal)), literal)
        by_pair.setdefault((lookup.key(decision.synset, decision.path), literal), []).append(decision)
    conflicts = [sides for sides in by_pair.values() if len({_outcome(side, lookup) for side in sides}) > 1]
    if conflicts:
        raise ConflictError(conflicts)
    return [_merged(sides) for sides in by_pair.values()]


def _outcome(decision: Decision, lookup: Lookup) -> tuple[bool, str, str]:
    """`add` and `right` agree: one editor adds a word, and in the next round another confirms it."""
    return decision.wrong, decision.move_to and lookup.key(decision.move_to, decision.path), decision.replace_with


def _merged(agreeing: list[Decision]) -> Decision:
    if len(agreeing) == 1:
        return agreeing[0]
    kept = next((decision for decision in agreeing if decision.label == "add"), agreeing[0])
    return replace(kept, by=_joined(each.by for each in agreeing), note=_joined(each.note for each in agreeing))


def _joined(texts: Iterable[str]) -> str:
    return "; ".join(dict.fromkeys(part for text in texts for part in text.split("; ") if part))


def match_decisions(wordnet: Wordnet, decisions: Sequence[Decision]) -> tuple[list[Match], list[Decision]]:
    """Find the literals that the decisions are about. Returns those matches, and the decisions that match none.

    An exact spelling goes first, so a decision on `a_b` leaves `a b` alone where a synset has both. A decision to
    `add` matches once the synset has the literal.
    """
    lookup = lookup_for(wordnet, decisions)
    found, unmatched = [], []
    for decision in decisions:
        synset = lookup.synset(decision.synset, decision.path)
        if synset and (literals := lookup.literals(synset, decision.literal)):
            found += [Match(decision, synset, literal) for literal in literals]
        else:
            unmatched.append(decision)
    chosen: dict[tuple[str, str], Match] = {}
    for match in sorted(
        found, key=lambda match: (match.literal != match.decision.literal, match.decision.label == "add")
    ):
        chosen.setdefault((match.synset.id, match.literal), match)
    return [match for match in found if chosen[match.synset.id, match.literal] is match], unmatched
