"""The published method as a witness: how often each literal occurs, and whether it stands apart from its synonyms."""

from collections.abc import Sequence
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from synclean.checking.cluster.method import MIN_LEAVES, check_all_by_clustering
from synclean.checking.combined.findings import Findings
from synclean.checking.combined.tables.pairs import Pairs
from synclean.checking.results import Cluster, Clustering, SynsetResult
from synclean.checking.settings import CheckSettings
from synclean.corpus.corpus import Corpus
from synclean.io.cache import fingerprint
from synclean.numeric.arrays import Floats, Ints
from synclean.numeric.dendrogram import Dendrogram, Merge
from synclean.running.progress import Progress
from synclean.wordnet.model import Synset


class Clustered(NamedTuple):
    """The first three have an item for each of some pairs."""

    occurrences: Ints
    scores: Floats  # NaN where the method has no verdict.
    clusters: list[int | None]
    clusterings: list[Clustering | None]  # For each synset.


def cluster_parts(
    parts: Sequence[Pairs], corpus: Corpus, settings: CheckSettings, findings: Findings, progress: Progress
) -> list[Clustered]:
    """Only what the findings lack is looked up in the corpus, and is added to them."""
    prefix = fingerprint(settings.of_clustering, settings.tie_features)
    # A synset with too few literals to cluster has no name.
    names = [
        [_clustering_name(synset, prefix) if len(synset.literals) >= MIN_LEAVES else "" for synset in pairs.synsets]
        for pairs in parts
    ]
    new = {
        name: synset
        for pairs, part in zip(parts, names, strict=True)
        for synset, name in zip(pairs.synsets, part, strict=True)
        if name and findings.get(name) is None
    }
    results = check_all_by_clustering(list(new.values()), corpus, settings, progress) if new else []
    for name, result in zip(new, results, strict=True):
        findings.add(name, _as_plain_values(result))
        pos = result.synset.part_of_speech
        for judged in result.literals:
            findings.add(_count_name(judged.literal, pos), judged.occurrences)
    clustered = []
    for pairs, part in zip(parts, names, strict=True):
        progress("Clustering synsets", len(new), len(new))  # This lets the caller stop the work.
        clustered.append(_clustered(pairs, part, corpus, findings))
    return clustered


def _clustering_name(synset: Synset, prefix: str) -> str:
    return f"{prefix} {synset.part_of_speech} {sorted(synset.literals)!r}"


def _count_name(literal: str, pos: str) -> str:
    return f"{pos} {literal}"


def _count(corpus: Corpus, literal: str, pos: str) -> int:
    return corpus.find(literal, pos).count


def _clustered(pairs: Pairs, names: Sequence[str], corpus: Corpus, findings: Findings) -> Clustered:
    found = [findings.get(name) if name else () for name in names]
    parts_of_speech = [synset.part_of_speech for synset in pairs.synsets]
    occurrences, scores, clusters = [], np.full(len(pairs), np.nan), [None] * len(pairs)
    for pair, (place, literal) in enumerate(zip(pairs.synset_of.tolist(), pairs.literals, strict=True)):
        pos = parts_of_speech[place]
        occurrences.append(findings.of(_count_name(literal, pos), partial(_count, corpus, literal, pos)))
        if found[place] and (verdict := found[place][0].get(literal)):
            scores[pair], clusters[pair] = verdict
    clusterings = [_clustering_from(*values[1:]) if values else None for values in found]
    return Clustered(np.array(occurrences), scores, clusters, clusterings)  # type: ignore[arg-type]


def _as_plain_values(result: SynsetResult) -> list[Any]:
    """Each judged literal's score and cluster, and then the clustering; nothing for a synset that has none."""
    clustering = result.clustering
    if clustering is None:
        return []
    return [
        {each.literal: (each.score, each.cluster) for each in result.literals if each.score is not None},
        clustering.leaves,
        clustering.distances,
        clustering.dendrogram.merges,
        clustering.dendrogram.cut_height,
        [(cluster.number, cluster.leaves, cluster.features) for cluster in clustering.clusters],
        clustering.features_by_pos,
    ]


def _clustering_from(
    leaves: Any, distances: Any, merges: Any, cut_height: float, clusters: Any, features_by_pos: Any
) -> Clustering:
    dendrogram = Dendrogram(list(map(Merge._make, merges)), cut_height)
    return Clustering(leaves, distances, dendrogram, [Cluster(*each) for each in clusters], features_by_pos)
