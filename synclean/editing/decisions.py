"""The decisions table, which is also the form of gold judgements."""

import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

from synclean.errors import InputError, bad_file
from synclean.io.files import StrPath
from synclean.io.tables.reading import Record, from_text, read_table
from synclean.text.keys import tidy_spelling
from synclean.wordnet.formats.batch import LITERAL_NAMES, SYNSET_COLUMNS
from synclean.wordnet.model import Synset, Wordnet, canonical_id

Label = Literal["right", "wrong"]

LITERAL_COLUMNS = {"synset": SYNSET_COLUMNS["synset"], "literal": LITERAL_NAMES}
DECISION_COLUMNS = {**LITERAL_COLUMNS, "label": ("decision",), "move_to": (), "replace_with": ()}
_LABELS: dict[str, Label] = {"right": "right", "wrong": "wrong"}
_QUOTATION_MARKS = frozenset('"“”')
_RETYPED_MARKS = str.maketrans("’‘ʼ", "'''", "".join(_QUOTATION_MARKS))


@dataclass(frozen=True, slots=True)
class Decision:
    synset: str
    literal: str
    label: Label
    move_to: str = ""
    replace_with: str = ""
    line: int = field(default=0, compare=False)

    @property
    def wrong(self) -> bool:
        return self.label == "wrong"


class Match(NamedTuple):
    """A decision and the literal that it is about, in the wordnet's own spelling."""

    decision: Decision
    synset: Synset
    literal: str


def pair_key(synset_id: str, literal: str) -> tuple[str, str]:
    """Equal for two spellings of one pair. Case and accents count, since they tell literals apart."""
    return canonical_id(synset_id).lower(), tidy_spelling(literal).translate(_RETYPED_MARKS)


def read_decisions(path: StrPath, lang: str = "", remarks: list[str] | None = None) -> list[Decision]:
    """The decided rows, each once. `lang` tells which older encodings the file may be in."""
    decisions: dict[tuple[str, str], Decision] = {}
    unlabelled = []
    for record in read_table(path, DECISION_COLUMNS, ("synset", "literal", "label"), lang, remarks):
        if not record.cells["label"].strip():
            if (record.cells["move_to"] + record.cells["replace_with"]).strip():
                unlabelled.append(record.line)
            continue
        try:
            decision = _decision(record)
        except InputError as error:
            raise bad_file(path, str(error), record.line) from None
        first = decisions.setdefault((canonical_id(decision.synset), decision.literal), decision)
        if replace(first, synset=decision.synset) != decision:
            problem = f"line {first.line} decides otherwise on {decision.literal!r} in {decision.synset}; keep one"
            raise bad_file(path, problem, record.line)
    if unlabelled and remarks is not None:
        remarks.append(
            f"{path}: rows with a move or a correction but no label count as undecided "
            f"({len(unlabelled):,}, from line {unlabelled[0]})."
        )
    return list(decisions.values())


def _decision(record: Record) -> Decision:
    cells = {column: from_text(cell) for column, cell in record.cells.items()}
    label = _LABELS.get(unicodedata.normalize("NFKC", cells["label"]).strip().lower())
    if label is None:
        raise InputError(f"{cells['label'][:40]!r} is no label; write right or wrong, or leave the cell empty")
    if not cells["synset"].strip() or not cells["literal"].strip():
        raise InputError("a decision needs both a synset and a literal")
    if label == "right" and cells["move_to"].strip():
        raise InputError("a literal that is right stays where it is; label it wrong, or empty move_to")
    replace_with = cells["replace_with"].strip()
    if any(character < " " or character in "\ufffe\uffff" for character in replace_with):
        raise InputError("replace_with holds a tab, a line break or another control character")
    return Decision(
        cells["synset"].strip(), cells["literal"], label, cells["move_to"].strip(), replace_with, record.line
    )


def match_decisions(wordnet: Wordnet, decisions: Sequence[Decision]) -> tuple[list[Match], list[Decision]]:
    """The literals that the decisions are about, and the decisions that match none.

    An exact spelling goes first, so a decision on `a_b` leaves `a b` alone where a synset has both.
    """
    synsets = {canonical_id(synset.id).lower(): synset for synset in wordnet.synsets}
    exact, loose, unmatched = [], [], []
    for decision in decisions:
        synset = wordnet.get(decision.synset) or synsets.get(canonical_id(decision.synset).lower())
        if synset and decision.literal in synset.literals:
            exact.append(Match(decision, synset, decision.literal))
        elif synset and (alike := [each for each in synset.literals if _may_be_retyped(each, decision.literal)]):
            loose += [Match(decision, synset, literal) for literal in alike]
        else:
            unmatched.append(decision)
    return sorted(_first_for_each_literal([*exact, *loose]), key=lambda match: match.decision.line), unmatched


def _may_be_retyped(literal: str, written: str) -> bool:
    """Quotation marks get lost on the way, not added: once `"rive"` is removed, its decision must spare `rive`."""
    gained_marks = _QUOTATION_MARKS.isdisjoint(literal) and not _QUOTATION_MARKS.isdisjoint(written)
    return not gained_marks and pair_key("", literal) == pair_key("", written)


def _first_for_each_literal(matches: Iterable[Match]) -> Iterator[Match]:
    seen = set()
    for match in matches:
        if (pair := (match.synset.id, match.literal)) not in seen:
            seen.add(pair)
            yield match
