"""Keeping the pairs that an editor has settled out of the queue."""

from collections.abc import Sequence
from dataclasses import dataclass

from synclean.checking.results import Row
from synclean.editing.decisions import Decision, Label, pair_key


@dataclass(frozen=True)
class Queue:
    open: list[Row]  # worst first
    settled: list[Row]  # with the editor's verdict in place of the check's

    @property
    def rows(self) -> list[Row]:
        return self.open + self.settled


def split_settled(rows: Sequence[Row], decisions: Sequence[Decision]) -> Queue:
    """A literal where the editor moved it, or as they respelled it, is settled as right."""
    labels: dict[tuple[str, str], Label] = {
        pair_key(decision.move_to or decision.synset, decision.replace_with or decision.literal): "right"
        for decision in decisions
        if decision.move_to or decision.replace_with
    }
    corrected = {(decision.synset, decision.replace_with) for decision in decisions if not decision.move_to}
    labels |= {pair_key(decision.synset, decision.literal): decision.label for decision in decisions}
    queue = Queue([], [])
    for row in rows:
        label = labels.get(pair_key(row.synset, row.literal)) if labels else None
        if label is None:
            queue.open.append(row)
        elif label == "right" or (row.synset, row.literal) in corrected:
            queue.settled.append(row._replace(verdict="fits", score=0.0, reason="settled as right", better_synset=""))
        else:
            queue.settled.append(row._replace(verdict="suspect", score=1.0, reason="settled as wrong, not yet applied"))
    queue.settled.sort(key=lambda row: row.verdict == "fits")
    return queue
