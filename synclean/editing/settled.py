"""Keeping the pairs that an editor has settled out of the queue."""

from collections.abc import Sequence
from dataclasses import dataclass

from synclean.checking.results import CheckResult, Row
from synclean.editing.decisions import Decision, Label, match_decisions
from synclean.editing.plan import Targets
from synclean.wordnet.model import Wordnet


@dataclass(frozen=True)
class Queue:
    open: list[Row]  # worst first
    settled: list[Row]  # with the editor's verdict in place of the check's

    @property
    def rows(self) -> list[Row]:
        return self.open + self.settled


def split_settled(result: CheckResult, decisions: Sequence[Decision]) -> Queue:
    if not decisions:
        return Queue(result.rows(), [])
    labels = _labels(Wordnet([judged.synset for judged in result.synsets]), decisions)
    queue = Queue([], [])
    for row in result.rows():
        label = labels.get((row.synset, row.literal))
        if label is None:
            queue.open.append(row)
        elif label == "right":
            queue.settled.append(row._replace(verdict="fits", score=0.0, reason="settled as right", better_synset=""))
        else:
            queue.settled.append(row._replace(verdict="suspect", score=1.0, reason="settled as wrong, not yet applied"))
    queue.settled.sort(key=lambda row: row.verdict == "fits")
    return queue


def _labels(wordnet: Wordnet, decisions: Sequence[Decision]) -> dict[tuple[str, str], Label]:
    """Pairs are found as `apply` finds them. A literal where it was moved to, or as it was respelled, is right."""
    targets = Targets(wordnet)
    outcomes = []
    for decision in decisions:
        if decision.move_to and (target := targets.find(decision)):
            outcomes.append(Decision(target.id, decision.replace_with or decision.literal, "right"))
        elif decision.replace_with and not decision.move_to:
            outcomes.append(Decision(decision.synset, decision.replace_with, "right"))
    labels: dict[tuple[str, str], Label] = {}
    for decision, synset, literal in match_decisions(wordnet, outcomes)[0] + match_decisions(wordnet, decisions)[0]:
        is_corrected = literal == decision.replace_with and not decision.move_to
        labels[synset.id_of(literal), literal] = "right" if is_corrected else decision.label
    return labels
