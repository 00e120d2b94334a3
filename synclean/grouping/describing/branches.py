"""Describing the branches of a word's dendrogram. Its groups are among them, and a recut on the page gives others."""

import numpy as np

from synclean.corpus.corpus import Corpus
from synclean.grouping.contexts import Contexts
from synclean.grouping.describing.collocates import collocates, label_of
from synclean.grouping.describing.content_words import content_types
from synclean.grouping.describing.phrases import Phrases
from synclean.grouping.partition import Partition
from synclean.grouping.results import Branch
from synclean.grouping.similarity import feature_matrix
from synclean.grouping.words import WordLines
from synclean.numeric.arrays import Ints
from synclean.numeric.dendrogram import cut_into
from synclean.text.keys import literal_key

MOST_GROUPS_ON_PAGE = 30


def describe_branches(
    word: WordLines, contexts: Contexts, partition: Partition, lang: str, corpus: Corpus | None
) -> tuple[list[Branch], list[Branch]]:
    """The branch of each group, and every branch of a cut into up to `MOST_GROUPS_ON_PAGE` groups."""
    lines_of = _top_branches(partition, max(MOST_GROUPS_ON_PAGE, int(partition.groups.max()) + 1))
    # Of the branches that lie within a group, the highest is the whole group.
    node_of_group = {}
    for node, lines in lines_of.items():
        if (partition.groups[lines] == partition.groups[lines[0]]).all():
            node_of_group[int(partition.groups[lines[0]])] = node
    on_page = list(_top_branches(partition, MOST_GROUPS_ON_PAGE))
    nodes = sorted({*on_page, *node_of_group.values()})

    contexts = contexts.keep(contexts.lines < len(word.lines))
    is_content = content_types(contexts, word.lines, lang, corpus)
    rows = np.arange(len(nodes)).repeat([len(lines_of[node]) for node in nodes])
    columns = np.concatenate([lines_of[node] for node in nodes])
    members = feature_matrix(rows, columns, np.ones(len(rows)), (len(nodes), len(word.lines)))
    found = collocates(contexts.words, members, is_content, literal_key(word.lemma, lang), corpus)
    phrases = Phrases(word.lines, contexts, is_content, lang)
    branches = {
        node: Branch(node, label_of(own, word.lemma), own, *phrases.kind_of(lines_of[node]))
        for node, own in zip(nodes, found, strict=True)
    }
    return [branches[node] for _, node in sorted(node_of_group.items())], [branches[node] for node in on_page]


def _top_branches(partition: Partition, groups: int) -> dict[int, Ints]:
    """The lines under each node of the cuts into up to so many groups, from the lowest node to the root."""
    merges = partition.dendrogram.merges
    leaves = len(merges) + 1
    first_above = max(0, leaves - groups)
    part_of_line = np.array(cut_into(merges, groups))[partition.leaves]
    a_leaf_under = list(range(leaves))
    for merge in merges:
        a_leaf_under.append(a_leaf_under[merge.left])
    part_of_leaf = np.zeros(leaves, int)
    part_of_leaf[partition.leaves] = part_of_line

    children = {node for merge in merges[first_above:] for node in (merge.left, merge.right)}
    lowest = sorted(node for node in children | {2 * leaves - 2} if node < leaves + first_above)
    lines_of: dict[int, Ints] = {
        node: np.flatnonzero(part_of_line == part_of_leaf[a_leaf_under[node]]) for node in lowest
    }
    for node, merge in enumerate(merges[first_above:], leaves + first_above):
        lines_of[node] = np.sort(np.concatenate((lines_of[merge.left], lines_of[merge.right])))
    return lines_of
