"""Marking the pairs that need no verdict: those that an editor has settled, and those of an earlier release."""

import os
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from synclean.checking.results import Row
from synclean.editing.decisions import DECISION_COLUMNS, LITERAL_COLUMNS, Decision, match_decisions, read_decisions
from synclean.editing.lookup import spelling_key
from synclean.editing.plan import Targets
from synclean.errors import InputError, bad_file
from synclean.io.files import StrPath, read_start
from synclean.io.tables.reading import read_table
from synclean.wordnet.ids import concept_keys, numbering_of
from synclean.wordnet.model import Synset, Wordnet, canonical_id


def decisions_of(
    given: StrPath | Iterable[StrPath | Decision] | None,
    wordnet: Wordnet,
    remarks: list[str],
    encoding: str = "",
    applied: bool = False,
) -> list[Decision]:
    """Decisions as they are, or read from their files."""
    listed = [given] if isinstance(given, str | os.PathLike) else list(given or ())
    files = [each for each in listed if not isinstance(each, Decision)]
    read = read_decisions(files, wordnet.lang, remarks, encoding, wordnet=wordnet, applied=applied) if files else []
    return [*(each for each in listed if isinstance(each, Decision)), *read]


def require_no_decisions(path: Path) -> None:
    """Refuse to write over a result table in which an editor has made decisions."""
    if not path.is_file():
        return
    own_columns = {name: aliases for name, aliases in DECISION_COLUMNS.items() if name not in LITERAL_COLUMNS}
    try:
        # Most often it is the last run's table, whose untouched header shows that it has no such column.
        if read_start(path).partition("\n")[0].removesuffix("\r") in ("\t".join(Row._fields), ",".join(Row._fields)):
            return
        records = read_table(path, DECISION_COLUMNS, LITERAL_COLUMNS)
        decided = [record for record in records if any(record.cells[name].strip() for name in own_columns)]
    except InputError:
        return  # It is no table of literals.
    if decided:
        literals = ", ".join(repr(record.cells["literal"]) for record in decided[:3])
        raise bad_file(
            path,
            f"this holds an editor's labels ({len(decided):,}, as on {literals}), which would be lost; "
            f"choose another name for the output, and pass this file to --decisions",
            decided[0].line,
        )


def mark_settled(wordnet: Wordnet, decisions: Sequence[Decision], released: Wordnet | None = None) -> Sequence[Synset]:
    """The wordnet's synsets with `settled` filled in. A decision counts for more than having been released."""
    if not decisions and not released:
        return wordnet.synsets
    labels = _labels(wordnet, decisions)
    old = _released_literals(wordnet, released) if released else [[] for _ in wordnet.synsets]
    synsets = []
    for synset, literals in zip(wordnet.synsets, old, strict=True):
        settled = {**(synset.settled or {}), **dict.fromkeys(literals, "released")} | labels.get(synset.id, {})
        if released:  # What is right and was released is no news.
            settled |= {literal: "released" for literal in literals if settled[literal] == "right"}
        synsets.append(replace(synset, settled=settled) if settled else synset)
    return synsets


def _labels(wordnet: Wordnet, decisions: Sequence[Decision]) -> dict[str, dict[str, str]]:
    """Pairs are found as `apply` finds them. A literal where it was moved to, or as it was respelled, is right."""
    targets = Targets(wordnet, decisions)
    outcomes = []
    for decision in decisions:
        if decision.move_to and (target := targets.find(decision)):
            outcomes.append(Decision(target.id, decision.replace_with or decision.literal, "right"))
        elif decision.replace_with and not decision.move_to:
            outcomes.append(replace(decision, literal=decision.replace_with, label="right", replace_with=""))
    labels: dict[str, dict[str, str]] = defaultdict(dict)
    for decision, synset, literal in match_decisions(wordnet, outcomes)[0] + match_decisions(wordnet, decisions)[0]:
        is_corrected = literal == decision.replace_with and not decision.move_to
        labels[synset.id][literal] = "wrong" if decision.wrong and not is_corrected else "right"
    return labels


def _released_literals(wordnet: Wordnet, released: Wordnet) -> list[list[str]]:
    """For each synset, the literals that the release has for its concept, whatever kind of id each uses."""
    old = {
        (key, spelling_key(literal))
        for synset, key in zip(released.synsets, _keys(released), strict=True)
        for literal in synset.literals
    }
    return [
        [literal for literal in synset.literals if (key, spelling_key(literal)) in old]
        for synset, key in zip(wordnet.synsets, _keys(wordnet), strict=True)
    ]


def _keys(wordnet: Wordnet) -> list[str]:
    keys = concept_keys(wordnet.synsets, numbering_of(wordnet.synsets))
    return [key or canonical_id(synset.id) for key, synset in zip(keys, wordnet.synsets, strict=True)]
