"""Grouping the lines of one word, by either method."""

from typing import NamedTuple

import numpy as np

from synclean.corpus.corpus import Corpus
from synclean.grouping.combined import sense_tree
from synclean.grouping.combined.evidence import WordEvidence
from synclean.grouping.combined.profiles import Profile, combined_similarity
from synclean.grouping.contexts import Contexts
from synclean.grouping.describing.branches import describe_branches
from synclean.grouping.describing.collocates import told_apart
from synclean.grouping.linking import links as linking
from synclean.grouping.partition import Partition, Tree, cut_tree, draw_sample
from synclean.grouping.positional import method as positional
from synclean.grouping.results import Group, WordGroups
from synclean.grouping.settings import GroupSettings
from synclean.grouping.similarity import Similarity
from synclean.grouping.words import WordLines
from synclean.numeric.arrays import Ints
from synclean.running.progress import Progress

TYPICAL_LINES = 5


class Grouped(NamedTuple):
    word: WordLines
    contexts: Contexts
    partition: Partition
    links: linking.Links | None


def group_combined(evidence: WordEvidence, profile: Profile, settings: GroupSettings, progress: Progress) -> Grouped:
    word, calibration = evidence.word, profile.calibration
    similarity = combined_similarity(evidence.views, profile)
    fit = _sense_fit(evidence, similarity, profile)
    if fit is not None and profile.with_senses:
        similarity, calibration = linking.with_senses(similarity, fit), profile.with_senses
    sample = draw_sample(len(word.lines), max(sense_tree.MOST_LEAVES, _most_groups(settings)), settings.seed)
    similarities = similarity(sample, sample)
    np.fill_diagonal(similarities, 1)  # also for a line without any feature
    tree = Tree(sample, similarities, *sense_tree.sense_tree(similarities, calibration))
    height = sense_tree.CUT_HEIGHT if settings.threshold is None else settings.threshold
    partition = cut_tree(tree, similarity, np.bincount(word.distinct), settings.groups, height, progress)
    links = None if fit is None else linking.link_groups(fit, partition.groups)
    return Grouped(word, evidence.contexts, partition, links)


def group_positional(
    word: WordLines, contexts: Contexts, lang: str, settings: GroupSettings, progress: Progress
) -> Grouped:
    similarity = positional.positional_similarity(contexts, settings, lang)
    sample = draw_sample(len(word.lines), positional.MOST_LEAVES, settings.seed)
    similarities = similarity(sample, sample)
    tree = Tree(sample, similarities, positional.positional_tree(similarities, settings.link))
    groups = settings.groups or (positional.DEFAULT_GROUPS if settings.threshold is None else None)
    partition = cut_tree(tree, similarity, np.bincount(word.distinct), groups, settings.threshold or 0, progress)
    return Grouped(word, contexts, partition, None)


def linked(grouped: Grouped, evidence: WordEvidence, profile: Profile) -> Grouped:
    """Groups from elsewhere, with their synsets."""
    fit = _sense_fit(evidence, combined_similarity(evidence.views, profile), profile)
    return grouped if fit is None else grouped._replace(links=linking.link_groups(fit, grouped.partition.groups))


def describe(grouped: Grouped, lang: str, corpus: Corpus | None, has_wordnet: bool) -> WordGroups:
    word, contexts, partition, links = grouped
    of_groups, branches = describe_branches(word, contexts, partition, lang, corpus)
    labels = told_apart([branch.label for branch in of_groups])
    sizes = np.bincount(partition.groups[word.distinct]).tolist()
    groups = []
    for number, typical in enumerate(_typical_places(word, partition)):
        branch = of_groups[number]
        synset = links.synsets[number] if links else None
        link = (synset.id, synset.gloss, False) if synset else ("", "", links.missing[number] if links else has_wordnet)
        groups.append(
            Group(
                number + 1,
                labels[number],
                sizes[number],
                branch.collocates,
                typical.tolist(),
                *link,
                branch.kind,
                branch.phrase,
            )
        )
    return WordGroups(word.word, groups, partition.dendrogram, links.unused if links else [], (), branches)


def _sense_fit(evidence: WordEvidence, similarity: Similarity, profile: Profile) -> linking.SenseFit | None:
    if not evidence.senses:
        return None
    features = linking.sense_features(similarity, len(evidence.word.lines), evidence.senses, evidence.definitions)
    return linking.sense_fit(evidence.senses, features, profile.links)


def _most_groups(settings: GroupSettings) -> int:
    return min(settings.groups or 0, positional.MOST_LEAVES)


def _typical_places(word: WordLines, partition: Partition) -> list[Ints]:
    """For each group, the lines that are most like it and least like any other."""
    first_place = word.places[np.unique(word.distinct, return_index=True)[1]]
    typicality = partition.own - np.nan_to_num(partition.rival, neginf=0) / 2
    order = np.lexsort((-typicality.round(5), partition.groups))
    parts = np.split(first_place[order], np.bincount(partition.groups).cumsum()[:-1])
    return [part[:TYPICAL_LINES] for part in parts]
