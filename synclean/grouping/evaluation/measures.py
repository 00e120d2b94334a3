"""How well one word's groups agree with its senses. Each measure takes their contingency table."""

from collections import Counter
from collections.abc import Hashable
from math import comb, log
from statistics import fmean

Contingency = Counter[tuple[Hashable, Hashable]]  # how many lines have each sense and group


def agreement(table: Contingency) -> dict[str, float]:
    """The adjusted Rand index, B-cubed F, V-measure and paired F."""
    senses, groups = _totals(table)
    lines = table.total()
    both, same_sense, same_group = (sum(comb(n, 2) for n in counts.values()) for counts in (table, senses, groups))
    expected = same_sense * same_group / max(comb(lines, 2), 1)
    mean_pairs = (same_sense + same_group) / 2
    precision = sum(n * n / groups[group] for (_, group), n in table.items()) / lines
    recall = sum(n * n / senses[sense] for (sense, _), n in table.items()) / lines
    joint, of_senses, of_groups = (
        -sum(n / lines * log(n / lines) for n in counts.values()) for counts in (table, senses, groups)
    )
    return {
        "ari": (both - expected) / (mean_pairs - expected) if mean_pairs - expected > 1e-9 else 1.0,
        "bcubed_f": 2 * precision * recall / (precision + recall),
        "v_measure": 2 * (1 - joint / (of_senses + of_groups)) if of_senses + of_groups else 1.0,
        "paired_f": both / mean_pairs if mean_pairs else 1.0,
    }


def matched_agreement(table: Contingency) -> dict[str, float]:
    """Lau and Luk's recall, precision and their product, over the trees of a spanning forest.

    Pairs are taken by falling recall times precision, and kept if either end is still unmatched. The result is perfect
    both for one group and for a group for each line, so it says little far from the true number of senses.
    """
    senses, groups = _totals(table)
    tree_of_sense: dict[Hashable, int] = {}
    tree_of_group: dict[Hashable, int] = {}
    by_weight = sorted(table, key=lambda pair: (-(table[pair] ** 2) / senses[pair[0]] / groups[pair[1]], str(pair)))
    for number, (sense, group) in enumerate(by_weight):
        tree = tree_of_sense.get(sense, tree_of_group.get(group, number))
        tree_of_sense.setdefault(sense, tree)
        tree_of_group.setdefault(group, tree)
    in_both, in_senses, in_groups = Counter[int](), Counter[int](), Counter[int]()
    for (sense, group), count in table.items():
        in_senses[tree_of_sense[sense]] += count
        in_groups[tree_of_group[group]] += count
        in_both[tree_of_sense[sense]] += count * (tree_of_sense[sense] == tree_of_group[group])
    recall = fmean(in_both[tree] / in_senses[tree] for tree in in_both)
    precision = fmean(in_both[tree] / in_groups[tree] for tree in in_both)
    return {"recall": recall, "precision": precision, "accuracy": recall * precision}


def _totals(table: Contingency) -> tuple[Counter[Hashable], Counter[Hashable]]:
    senses, groups = Counter[Hashable](), Counter[Hashable]()
    for (sense, group), count in table.items():
        senses[sense] += count
        groups[group] += count
    return senses, groups
