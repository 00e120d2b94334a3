"""Changes as a batch for EWE, the editor of Open English WordNet.

EWE runs a batch's actions in turn. It can move a sense within its part of speech, but it can't respell one or give it
another part of speech. Such a sense is rebuilt: deleted, added again, and given its relations back.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Any, NamedTuple

import yaml

from synclean.editing.formats.lmf_senses import Pair, SenseDetails, SenseRelation
from synclean.editing.plan import Change, Plan
from synclean.wordnet.model import Synset, canonical_id

EWE_SUFFIXES = (".yaml", ".yml")

_Action = dict[str, dict[str, Any]]

# The sense relations that EWE knows, and the parts of speech that its validation lets each start from.
_RELATIONS = {
    **dict.fromkeys(("also", "antonym", "derivation", "other"), "nvar"),
    **dict.fromkeys(("domain_region", "domain_topic", "exemplifies"), "nvar"),
    **dict.fromkeys(("agent", "body_part", "by_means_of", "destination", "event", "instrument", "location"), "nv"),
    **dict.fromkeys(("material", "property", "result", "state", "undergoer", "uses", "vehicle"), "nv"),
    "participle": "a",
    "pertainym": "ar",
    "similar": "va",
}
_SYMMETRIC = ("also", "antonym", "derivation", "similar")  # EWE adds the way back itself
_INVERSES = {
    "has_domain_region": "domain_region",
    "has_domain_topic": "domain_topic",
    "is_exemplified_by": "exemplifies",
}
_GENERAL_LEXFILES = {"n": "noun.Tops", "v": "verb.stative", "a": "adj.all", "r": "adv.all"}


class Batch(NamedTuple):
    """The YAML, and what its user must know before running it."""

    content: bytes
    remarks: list[str]


def obstacle(change: Change, hides_relations: bool) -> str:
    """Why a batch can't carry this change; empty if it can.

    Args:
        change: A change that an editor decided on.
        hides_relations: Whether the wordnet has relations between senses that we can't read.
    """
    if change.target and not change.target.part_of_speech and (change.corrects or change.synset.part_of_speech):
        return "EWE needs a part of speech, and the synset has none"
    if change.corrects and not change.moves and _lemma(change.spelling) == _lemma(change.literal):
        return "EWE has this spelling already"
    if _lemma(change.literal) != change.literal and _lemma(change.literal) in change.synset.literals:
        return f"EWE would take it for {_lemma(change.literal)!r}"
    if hides_relations and change.literal and _is_rebuilt(change):
        return "the sense would lose its relations; name the wordnet's WN-LMF file"
    return ""


def ewe_batch(plan: Plan, details: SenseDetails) -> Batch:
    """Write the plan's changes as actions that EWE can run in this order."""
    writer = _Writer(plan, details)
    actions = [_quoted(action) for action in writer.actions()]
    content = yaml.dump(actions, Dumper=_Dumper, allow_unicode=True, sort_keys=False, explicit_start=True, width=2**20)
    return Batch(content.encode(), writer.remarks())


class _Writer:
    """Orders the actions. EWE chooses a new synset's id and calls it `last`, so each new one is filled in turn."""

    def __init__(self, plan: Plan, details: SenseDetails) -> None:
        self._plan, self._details = plan, details
        self._created = {synset.id: turn for turn, synset in enumerate(plan.created, 1)}
        self._changes = {_origin(change): change for change in plan.changes}
        arrivals = [*plan.additions, *((change.target, change.spelling) for change in plan.changes if change.target)]
        wanted = {(canonical_id(synset.id), _lemma(literal)) for synset, literal in arrivals}
        # In a chain or a swap, a literal must leave before another takes its place.
        self._in_the_way = {pair for pair in self._changes if (pair[0], _lemma(pair[1])) in wanted}
        self._rebuilt = {
            pair
            for pair, change in self._changes.items()
            if change.target and (_is_rebuilt(change) or pair in self._in_the_way)
        }
        self._lost: list[SenseRelation] = []

    def actions(self) -> Iterator[_Action]:
        turns: defaultdict[int, list[_Action]] = defaultdict(list)
        for pair, change in self._changes.items():
            if pair in self._in_the_way:
                yield {"delete_entry": self._entry(change.synset, change.literal)}
            turns[self._turn(change.target)] += self._change(pair, change)
        for synset, literal in self._plan.additions:
            turns[self._turn(synset)].append(self._addition(synset, literal))
        for turn, action in self._relations():
            turns[turn].append(action)
        yield from turns[0]
        for turn, synset in enumerate(self._plan.created, 1):
            yield {"add_synset": _new_synset(synset)}
            yield from turns[turn]

    def remarks(self) -> list[str]:
        remarks = [
            f"EWE can't take the relation {kind} from {source[1]!r} in {source[0]} to {target[1]!r} in {target[0]}."
            for source, kind, target in self._lost
        ]
        if self._rebuilt and not self._details.is_known:
            remarks.append(
                "Only WN-LMF tells a sense's relations, so the batch restores none that a corrected literal has in EWE."
            )
        if self._plan.created:
            remarks.append(
                "Before you run the batch, give each add_synset its definition and lexfile. "
                "EWE chooses the new ids, and wants a hypernym for each noun."
            )
        if self._plan.emptied:
            remarks.append("EWE's validation refuses an empty synset; give it a member or delete it there.")
        return remarks

    def _turn(self, synset: Synset | None) -> int:
        return self._created.get(synset.id, 0) if synset else 0

    def _change(self, pair: Pair, change: Change) -> Iterator[_Action]:
        entry = self._entry(change.synset, change.literal)
        if change.target and pair not in self._rebuilt:
            yield {"move_entry": {**entry, "target_synset": self._id(change.target)}}
            return
        if change.target:  # first, so that the synset is never without a member
            yield self._addition(change.target, change.spelling, self._details.frames.get(pair))
        if pair not in self._in_the_way:
            yield {"delete_entry": entry}

    def _addition(self, synset: Synset, literal: str, frames: list[str] | None = None) -> _Action:
        # An entry is an adjective's even where its synset is a satellite.
        fields: dict[str, Any] = {**self._entry(synset, literal), "pos": synset.part_of_speech}
        if frames and synset.part_of_speech == "v":
            fields["subcat"] = frames
        return {"add_entry": fields}

    def _relations(self) -> Iterator[tuple[int, _Action]]:
        """The relations of rebuilt senses, each in the turn after which both its ends exist."""
        for relation in _stored_once(self._details.relations):
            if relation.source not in self._rebuilt and relation.target not in self._rebuilt:
                continue
            source, target = self._final_place(relation.source), self._final_place(relation.target)
            if not source or not target or source == target:
                continue  # the editor removed one end
            turns = {self._turn(source[0]), self._turn(target[0])} - {0}
            ends = (source, target) if relation.kind in _SYMMETRIC else (source,)
            allowed = _RELATIONS.get(relation.kind)
            if len(turns) > 1 or not allowed or any(synset.part_of_speech not in allowed for synset, _ in ends):
                self._lost.append(relation)
                continue
            fields = {"source": self._id(source[0]), "source_lemma": _lemma(source[1]), "relation": relation.kind}
            fields |= {"target": self._id(target[0]), "target_lemma": _lemma(target[1])}
            yield max(turns, default=0), {"add_relation": fields}

    def _final_place(self, pair: Pair) -> tuple[Synset, str] | None:
        if change := self._changes.get(pair):
            return (change.target, change.spelling) if change.target else None
        synset = self._details.wordnet.get(pair[0])
        return (synset, pair[1]) if synset else None

    def _entry(self, synset: Synset, literal: str) -> dict[str, str]:
        return {"synset": self._id(synset), "lemma": _lemma(literal)}

    def _id(self, synset: Synset) -> str:
        """EWE writes `oewn-00001740-n` as `00001740-n`, and ends a satellite's id in `-s`."""
        if synset.id in self._created:
            return "last"
        found = re.search(r"(\d{8})-([nvar])$", canonical_id(synset.id))
        if not found:
            return synset.id
        spellings = {synset.id, *(synset.other_ids or {}).values()}
        is_satellite = synset.id in self._details.satellites or any(each.lower().endswith("-s") for each in spellings)
        return f"{found[1]}-s" if is_satellite else found[0]


def _origin(change: Change) -> Pair:
    return canonical_id(change.synset.id), change.literal


def _is_rebuilt(change: Change) -> bool:
    if not change.target:
        return False
    is_respelt = _lemma(change.spelling) != _lemma(change.literal)
    return is_respelt or change.target.part_of_speech != change.synset.part_of_speech


def _lemma(literal: str) -> str:
    return literal.replace("_", " ").strip()


def _stored_once(relations: list[SenseRelation]) -> list[SenseRelation]:
    """WN-LMF lists many relations from both ends, and EWE wants each once."""
    once = []
    for source, kind, target in relations:
        if kind in _INVERSES or (kind in _SYMMETRIC and target < source):
            once.append(SenseRelation(target, _INVERSES.get(kind, kind), source))
        else:
            once.append(SenseRelation(source, kind, target))
    return list(dict.fromkeys(once))


def _new_synset(synset: Synset) -> dict[str, Any]:
    # EWE makes the id from the definition, so no two may be the same.
    definition = synset.gloss or f"the concept {synset.id}, still to be defined"
    pos = synset.part_of_speech
    return {"definition": definition, "lexfile": synset.lexfile or _GENERAL_LEXFILES[pos], "pos": pos, "lemmas": []}


class _Text(str):
    """A value that is always quoted. Readers of YAML disagree on whether a bare `1e3`, `0o7` or `n` is text."""


class _Dumper(yaml.SafeDumper):
    """Writes `_Text` in quotation marks."""


_Dumper.add_representer(_Text, lambda dumper, text: dumper.represent_scalar("tag:yaml.org,2002:str", str(text), '"'))


def _quoted(value: Any) -> Any:
    if isinstance(value, dict):
        return {name: _quoted(field) for name, field in value.items()}
    return [_quoted(item) for item in value] if isinstance(value, list) else _Text(value)
