"""Changes as a batch for EWE, the editor of Open English WordNet."""

import re
from collections.abc import Iterator

import yaml

from synclean.editing.plan import Change, Plan

EWE_SUFFIXES = (".yaml", ".yml")


def ewe_batch(plan: Plan) -> bytes:
    actions = [action for change in plan.changes for action in _actions(change)]
    for synset, literal in plan.additions:
        actions.append(
            {"add_entry": {"synset": _without_lexicon(synset.id), "lemma": literal, "pos": synset.part_of_speech}}
        )
    return yaml.safe_dump(actions, encoding="utf-8", allow_unicode=True, sort_keys=False, explicit_start=True)


def _actions(change: Change) -> Iterator[dict[str, dict[str, str]]]:
    entry = {"synset": _without_lexicon(change.synset.id_of(change.literal)), "lemma": change.literal}
    if change.target and not change.corrects:
        yield {"move_entry": {**entry, "target_synset": _without_lexicon(change.target.id)}}
        return
    if change.target:  # first, so that the synset is never without a member
        target = _without_lexicon(change.target.id)
        pos = "s" if target.endswith("-s") else change.target.part_of_speech
        yield {"add_entry": {"synset": target, "lemma": change.spelling, "pos": pos}}
    yield {"delete_entry": entry}


def _without_lexicon(synset_id: str) -> str:
    """EWE writes `oewn-00001740-n` as `00001740-n`."""
    found = re.search(r"\d{8}-[nvasrb]$", synset_id)
    return found[0].replace("-b", "-r") if found else synset_id
