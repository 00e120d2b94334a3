"""Grouping the lines of one word, by either method."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from synclean.corpus.corpus import Corpus
from synclean.grouping.combined import sense_tree
from synclean.grouping.combined.comparing import compare_lines, fit_senses
from synclean.grouping.combined.cut import CUT_HEIGHT
from synclean.grouping.combined.evidence import WordEvidence
from synclean.grouping.combined.profiles import Fitted, Profile
from synclean.grouping.contexts import Contexts
from synclean.grouping.describing.branches import describe_branches
from synclean.grouping.describing.collocates import told_apart
from synclean.grouping.linking import links as linking
from synclean.grouping.linking.senses import Sense
from synclean.grouping.partition import Partition, Tree, cut_tree, draw_sample
from synclean.grouping.positional import method as positional
from synclean.grouping.results import TYPICAL_LINES, CandidateSynset, Group, UnusedSynset, WordGroups
from synclean.grouping.settings import GroupSettings
from synclean.grouping.words import WordLines
from synclean.numeric.arrays import Ints
from synclean.running.progress import Progress


class Grouped(NamedTuple):
    """One word's groups, before they are described."""

    word: WordLines
    contexts: Contexts
    partition: Partition
    senses: Sequence[Sense] = ()
    links: linking.Links | None = None


def group_combined(
    evidence: WordEvidence, profile: Profile, fitted: Fitted, settings: GroupSettings, progress: Progress
) -> Grouped:
    word = evidence.word
    sample = draw_sample(len(word.lines), max(sense_tree.MOST_LEAVES, _most_groups(settings)), settings.seed)
    compared = compare_lines(evidence, profile, fitted.links, sample)
    weights = fitted.cut if compared.chances is None else fitted.cut_with_senses
    merges = sense_tree.whole_tree(compared.among_sample, compared.tree, weights, compared.chances)
    tree = Tree(sample, compared.among_sample, merges, compared.tree.seeds)
    height = CUT_HEIGHT if settings.threshold is None else settings.threshold
    partition = cut_tree(tree, compared.similarity, np.bincount(word.distinct), settings.groups, height, progress)
    links = None if compared.fit is None else linking.link_groups(compared.fit, partition.groups)
    return Grouped(word, evidence.contexts, partition, evidence.senses, links)


def group_positional(
    word: WordLines, contexts: Contexts, lang: str, settings: GroupSettings, progress: Progress
) -> Grouped:
    similarity = positional.positional_similarity(contexts, settings, lang)
    sample = draw_sample(len(word.lines), positional.MOST_LEAVES, settings.seed)
    similarities = similarity(sample, sample)
    tree = Tree(sample, similarities, positional.positional_tree(similarities, settings.link))
    groups = settings.groups or (positional.DEFAULT_GROUPS if settings.threshold is None else None)
    partition = cut_tree(tree, similarity, np.bincount(word.distinct), groups, settings.threshold or 0, progress)
    return Grouped(word, contexts, partition)


def linked(grouped: Grouped, evidence: WordEvidence, profile: Profile) -> Grouped:
    """Groups from elsewhere, with their synsets."""
    fit = fit_senses(evidence, profile.similarity(evidence.views), profile.fitted.links)
    return (
        grouped
        if fit is None
        else grouped._replace(senses=fit.senses, links=linking.link_groups(fit, grouped.partition.groups))
    )


def describe(grouped: Grouped, lang: str, corpus: Corpus | None, has_wordnet: bool) -> WordGroups:
    """Only a wordnet that the user named can lack a sense, or have one too many."""
    word, contexts, partition, senses, links = grouped
    of_groups, branches = describe_branches(word, contexts, partition, lang, corpus)
    labels = told_apart([branch.label for branch in of_groups])
    sizes = np.bincount(partition.groups[word.distinct]).tolist()
    links = links or linking.Links([None] * len(sizes), [True] * len(sizes), [])
    groups = []
    for at, (branch, typical) in enumerate(zip(of_groups, _typical_places(word, partition), strict=True)):
        # A name means none of the word's synsets, and a wordnet need not list it.
        sense = None if branch.kind == "name" and not word.lemma[0].isupper() else links.senses[at]
        synset, gloss = (sense.id, sense.gloss) if sense else ("", "")
        is_missing = has_wordnet and links.missing[at] and branch.kind != "name"
        described = labels[at], sizes[at], branch.collocates, typical.tolist()
        groups.append(Group(at + 1, *described, synset, gloss, is_missing, branch.kind, branch.phrase))
    unused = [UnusedSynset(sense.id, sense.gloss) for sense in links.unused] if has_wordnet else []
    candidates = [CandidateSynset(sense.id, sense.gloss, sense.literals) for sense in senses if sense.can_be_linked]
    return WordGroups(word.word, groups, partition.dendrogram, unused, candidates, branches)


def _most_groups(settings: GroupSettings) -> int:
    return min(settings.groups or 0, positional.MOST_LEAVES)


def _typical_places(word: WordLines, partition: Partition) -> list[Ints]:
    """For each group, the lines that are most like it and least like any other."""
    first_place = word.places[np.unique(word.distinct, return_index=True)[1]]
    typicality = partition.own - np.nan_to_num(partition.rival, neginf=0) / 2
    order = np.lexsort((-typicality.round(5), partition.groups))
    parts = np.split(first_place[order], np.bincount(partition.groups).cumsum()[:-1])
    return [part[:TYPICAL_LINES] for part in parts]
