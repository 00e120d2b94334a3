"""From decisions to the changes that they make to a wordnet, whatever its format."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from synclean.editing.decisions import Decision, Match, match_decisions, pair_key
from synclean.wordnet.model import Synset, Wordnet, canonical_id, pos_in_id

_OFFSET_ID = re.compile(r"(?P<prefix>.*?)(?P<offset>\d{8}-[nvasrb])", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Change:
    """`literal` leaves `synset` and `spelling` enters `target`: itself for a correction, none for a removal."""

    synset: Synset
    literal: str
    target: Synset | None = None
    spelling: str = ""

    @property
    def moves(self) -> bool:
        return self.target is not None and self.target is not self.synset

    @property
    def corrects(self) -> bool:
        return self.target is not None and self.spelling != self.literal


@dataclass
class Plan:
    changes: list[Change] = field(default_factory=list)
    unmatched: list[Decision] = field(default_factory=list)  # the wordnet has no such literal in that synset
    without_target: list[Decision] = field(default_factory=list)  # `move_to` names no synset; the literal stays
    already_there: list[Decision] = field(default_factory=list)  # so the move or correction is only a removal
    inexact: list[Match] = field(default_factory=list)  # changed, though the decision spells the literal otherwise
    created: list[Synset] = field(default_factory=list)  # targets that the wordnet lacked
    emptied: list[Synset] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)

    def arrivals(self) -> dict[str, list[str]]:
        """The literals that move into each synset, by its canonical id."""
        arrivals: dict[str, list[str]] = {}
        for change in self.changes:
            if change.target and change.moves:
                arrivals.setdefault(canonical_id(change.target.id), []).append(change.spelling)
        return arrivals


class PendingChanges:
    """Hands a writer the change for each literal that it meets."""

    def __init__(self, plan: Plan) -> None:
        self._changes = {(canonical_id(change.synset.id), change.literal): change for change in plan.changes}

    def take(self, synset_id: str, literal: str) -> Change | None:
        """Where a file lists a literal twice, the first is moved or corrected and the others are removed."""
        key = canonical_id(synset_id), literal
        if change := self._changes.get(key):
            self._changes[key] = replace(change, target=None, spelling="")
        return change

    def remaining(self, synset_id: str, literals: Sequence[str]) -> list[str]:
        """The literals that stay in their synset, in their new spelling."""
        changes = ((literal, self.take(synset_id, literal)) for literal in literals)
        return [
            change.spelling if change else literal
            for literal, change in changes
            if not change or change.target is change.synset
        ]


def plan_changes(wordnet: Wordnet, decisions: Sequence[Decision]) -> Plan:
    matches, unmatched = match_decisions(wordnet, decisions)
    plan = Plan(unmatched=unmatched)
    targets = Targets(wordnet)
    wanted = []
    for match in matches:
        if match.decision.move_to and not targets.find(match.decision):
            plan.without_target.append(match.decision)
        elif change := _change(match, targets):
            wanted.append((match.decision, change))
            if match.literal != match.decision.literal:
                plan.inexact.append(match)
    leaving = {(change.synset.id, change.literal) for _, change in wanted}
    arrived: dict[str, list[str]] = {}
    for decision, change in wanted:
        if target := change.target:
            staying = [each for each in target.literals if (target.id, each) not in leaving] + arrived.get(
                target.id, []
            )
            keys = {pair_key(target.id, literal) for literal in staying}
            if change.spelling in target.literals or pair_key(target.id, change.spelling) in keys:
                plan.already_there.append(decision)
                change = Change(change.synset, change.literal)
            else:
                arrived.setdefault(target.id, []).append(change.spelling)
        plan.changes.append(change)
    plan.created = list(targets.created.values())
    plan.emptied = [
        synset
        for synset in wordnet.synsets
        if synset.literals
        and synset.id not in arrived
        and all((synset.id, each) in leaving for each in synset.literals)
    ]
    return plan


def _change(match: Match, targets: "Targets") -> Change | None:
    decision, synset, literal = match
    if not decision.move_to and not decision.replace_with:
        return Change(synset, literal) if decision.wrong else None
    change = Change(
        synset, literal, targets.find(decision) if decision.move_to else synset, decision.replace_with or literal
    )
    return change if change.moves or change.corrects else None


class Targets:
    """The synsets that `move_to` names."""

    def __init__(self, wordnet: Wordnet) -> None:
        self._known = {synset.ili: synset for synset in wordnet.synsets if synset.ili}
        self._known |= {canonical_id(synset.id).lower(): synset for synset in wordnet.synsets}
        self.created: dict[str, Synset] = {}

    def find(self, decision: Decision) -> Synset | None:
        named = decision.move_to
        if known := self._known.get(canonical_id(named).lower()):
            return known
        # A wordnet that is tied to WordNet's offsets lists only the synsets that it has words for.
        home = self._known.get(canonical_id(decision.synset).lower())
        own, other = _OFFSET_ID.fullmatch(home.id if home else decision.synset), _OFFSET_ID.fullmatch(named)
        if not own or not other or other["prefix"].lower() not in ("", own["prefix"].lower()):
            return None
        synset_id = own["prefix"] + other["offset"].lower()
        key = canonical_id(synset_id).lower()
        return self._known.get(key) or self.created.setdefault(key, Synset((), synset_id, pos_in_id(synset_id)))
