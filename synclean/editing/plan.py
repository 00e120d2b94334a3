"""From decisions to the changes that they make to a wordnet, whatever its format."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from synclean.editing.decisions import Decision, Match, lookup_for, match_decisions, merge_decisions
from synclean.editing.lookup import spelling_key
from synclean.wordnet.model import Synset, Wordnet, canonical_id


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


class Addition(NamedTuple):
    """A literal that enters a synset, and leaves none."""

    synset: Synset
    literal: str


@dataclass
class Plan:
    """What `apply` does to a wordnet, and the decisions that need a second look."""

    changes: list[Change] = field(default_factory=list)
    unmatched: list[Decision] = field(default_factory=list)  # the wordnet has no such literal in that synset
    without_target: list[Decision] = field(default_factory=list)  # `move_to` names no synset; the literal stays
    already_there: list[Decision] = field(default_factory=list)  # so the move or correction is only a removal
    inexact: list[Match] = field(default_factory=list)  # changed, though the decision spells the literal otherwise
    created: list[Synset] = field(default_factory=list)  # targets that the wordnet lacked
    emptied: list[Synset] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    additions: list[Addition] = field(default_factory=list)
    without_effect: list[Decision] = field(default_factory=list)  # such as a move to the literal's own synset
    not_carried: list[tuple[Decision, str]] = field(default_factory=list)  # and why the output can't express each

    def arrivals(self) -> dict[str, list[str]]:
        """The literals that move into each synset or are added to it, by its canonical id."""
        arrivals: dict[str, list[str]] = {}
        for change in self.changes:
            if change.target and change.moves:
                arrivals.setdefault(canonical_id(change.target.id), []).append(change.spelling)
        for synset, literal in self.additions:
            arrivals.setdefault(canonical_id(synset.id), []).append(literal)
        return arrivals


class PendingChanges:
    """Hands a writer the change for each literal that it meets."""

    def __init__(self, plan: Plan) -> None:
        self._changes = {(canonical_id(each.synset.id), each.literal.strip()): each for each in plan.changes}

    def take(self, synset_id: str, literal: str) -> Change | None:
        """Where a file lists a literal twice, the first is moved or corrected and the others are removed."""
        key = canonical_id(synset_id), literal.strip()  # A copy with a stray space is the same literal.
        if change := self._changes.get(key):
            self._changes[key] = replace(change, target=None, spelling="")
        return change

    def spellings(self, synset_id: str, literals: Sequence[str]) -> list[str | None]:
        """The new spelling of each literal that stays in its synset, and None for each that leaves."""
        spellings: list[str | None] = []
        for literal in literals:
            change = self.take(synset_id, literal)
            if change and change.target is not change.synset:
                spellings.append(None)
            else:
                spellings.append(change.spelling if change else literal)
        return spellings


def plan_changes(
    wordnet: Wordnet, decisions: Sequence[Decision], obstacle: Callable[[Change], str] = lambda change: ""
) -> Plan:
    """Work out the changes. Every decision refers to the wordnet as it is, never to another decision's result.

    Args:
        wordnet: The wordnet that was reviewed.
        decisions: What the editors decided.
        obstacle: Says why the output can't express a change, if it can't. An addition has no old literal.
    """
    decisions = merge_decisions(decisions, wordnet)
    matches, unmatched = match_decisions(wordnet, [decision for decision in decisions if decision.label != "add"])
    plan = Plan(unmatched=unmatched)
    targets = Targets(wordnet, decisions)
    wanted = []
    for match in matches:
        decision = match.decision
        if decision.move_to and not targets.find(decision):
            plan.without_target.append(decision)
        elif not (change := _change(match, targets)):
            if decision.move_to or decision.replace_with:
                plan.without_effect.append(decision)
        elif reason := obstacle(change):
            plan.not_carried.append((decision, reason))
        else:
            wanted.append((decision, change))
            if match.literal != decision.literal:
                plan.inexact.append(match)

    members = _Members([change for _, change in wanted])
    for decision, change in wanted:
        if change.target and not members.admit(change.target, change.spelling):
            plan.already_there.append(decision)
            change = Change(change.synset, change.literal)
        plan.changes.append(change)
    for decision in (decision for decision in decisions if decision.label == "add"):
        if not (synset := targets.find(decision)):
            plan.unmatched.append(decision)
        elif reason := obstacle(Change(synset, "", synset, decision.literal)):
            plan.not_carried.append((decision, reason))
        elif members.admit(synset, decision.literal):
            plan.additions.append(Addition(synset, decision.literal))
        else:
            plan.without_effect.append(decision)
    plan.created = [synset for synset in targets.created.values() if members.of(synset)]
    touched = {change.synset.id for change in plan.changes}
    plan.emptied = [synset for synset in wordnet.synsets if synset.id in touched and not members.of(synset)]
    return plan


def _change(match: Match, targets: "Targets") -> Change | None:
    decision, synset, literal = match
    if not decision.move_to and not decision.replace_with:
        return Change(synset, literal) if decision.wrong else None
    change = Change(
        synset, literal, targets.find(decision) if decision.move_to else synset, decision.replace_with or literal
    )
    return change if change.moves or change.corrects else None


class _Members:
    """What each synset holds once the changed literals have left it, so that none gets a word twice."""

    def __init__(self, changes: Sequence[Change]) -> None:
        self._leaving = {(change.synset.id, change.literal) for change in changes}
        self._keys: dict[str, set[str]] = {}

    def of(self, synset: Synset) -> set[str]:
        if synset.id not in self._keys:
            staying = (literal for literal in synset.literals if (synset.id, literal) not in self._leaving)
            self._keys[synset.id] = set(map(spelling_key, staying))
        return self._keys[synset.id]

    def admit(self, synset: Synset, literal: str) -> bool:
        """Let a literal in, unless the synset has it."""
        is_new = spelling_key(literal) not in self.of(synset)
        self.of(synset).add(spelling_key(literal))
        return is_new


class Targets:
    """The synsets that literals are moved or added to. A wordnet may list only the synsets that it has words for.

    Args:
        wordnet: The wordnet that was reviewed.
        decisions: All the decisions, which together show what version of WordNet their offsets are in.
    """

    def __init__(self, wordnet: Wordnet, decisions: Sequence[Decision] = ()) -> None:
        self._lookup = lookup_for(wordnet, decisions)
        self.created: dict[str, Synset] = {}

    def find(self, decision: Decision) -> Synset | None:
        """The synset that a decision's literal is to enter: that of `move_to`, or else its own."""
        name = decision.move_to or decision.synset
        if known := self._lookup.synset(name, decision.path):
            return known
        new = self._lookup.new_synset(name, decision.path)
        return new and self.created.setdefault(canonical_id(new.id), new)
