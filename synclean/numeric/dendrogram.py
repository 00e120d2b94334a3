"""A tree of merges and its cuts, in plain Python so that clients need no numerical library."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple


class Merge(NamedTuple):
    """Two nodes joined. With n leaves, nodes below n are the leaves and node n + i is merge i, as in scipy."""

    left: int
    right: int
    height: float
    size: int


@dataclass(frozen=True, slots=True)
class Dendrogram:
    """The merges by rising height, and the cut that gave the result's groups."""

    merges: Sequence[Merge]
    cut_height: float


def cut_into(merges: Sequence[Merge], groups: int) -> list[int]:
    """Each leaf's group, numbered from 0 by first leaf. Unlike `fcluster`, tied heights still give `groups` groups."""
    leaves = len(merges) + 1
    top = list(range(2 * leaves - 1))
    for step in reversed(range(max(0, leaves - groups))):
        top[merges[step].left] = top[merges[step].right] = top[leaves + step]
    numbers: dict[int, int] = {}
    return [numbers.setdefault(node, len(numbers)) for node in top[:leaves]]


def groups_at_largest_gap(merges: Sequence[Merge]) -> int:
    """How many groups a cut leaves where successive heights differ most; of equal gaps, the highest."""
    if len(merges) < 2:
        return 1
    below = max(range(1, len(merges)), key=lambda step: (merges[step].height - merges[step - 1].height, step))
    return len(merges) + 1 - below


def groups_at_height(merges: Sequence[Merge], height: float) -> int:
    return 1 + sum(merge.height > height for merge in merges)


def cut_height(merges: Sequence[Merge], groups: int) -> float:
    """Midway between the last merge that a cut into `groups` keeps and the first that it undoes."""
    kept = max(0, len(merges) + 1 - groups)
    below = merges[kept - 1].height if kept else 0.0
    return (below + merges[kept].height) / 2 if kept < len(merges) else below


def leaf_order(merges: Sequence[Merge]) -> list[tuple[int, int]]:
    """The leaves as a drawing lists them, each with the fewest groups at which it starts one."""
    leaves = len(merges) + 1
    order, waiting = [], [(2 * leaves - 2, 1)]
    while waiting:
        node, groups = waiting.pop()
        if node < leaves:
            order.append((node, groups))
        else:
            waiting += [(merges[node - leaves].right, 2 * leaves - node), (merges[node - leaves].left, groups)]
    return order
