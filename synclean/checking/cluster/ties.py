"""What a clustering's features say: which tie each cluster together, and their parts of speech."""

from collections.abc import Sequence

import numpy as np

from synclean.checking.cluster.context_vectors import ContextVectors
from synclean.corpus.corpus import Corpus
from synclean.numeric.arrays import run_starts
from synclean.text.tags import TAGS


def tying_features(
    corpus: Corpus, vectors: ContextVectors, clusters: Sequence[Sequence[int]], most: int
) -> list[list[str]]:
    """For each cluster, the lemmas that weigh more in every member than in the other leaves on average."""
    is_new = run_starts(vectors.lemmas)
    lemmas, columns = vectors.lemmas[is_new], is_new.cumsum() - 1
    weights = np.zeros((len(vectors.has_features), len(lemmas)))
    weights[vectors.leaves, columns] = vectors.weights
    total = weights.sum(axis=0)
    ties = []
    for members in clusters:
        inside = weights.take(members, axis=0)
        strength = inside.min(axis=0)
        if others := sum(map(len, clusters)) - len(members):
            strength -= (total - inside.sum(axis=0)) / others
        strong = (strength > 1e-12).nonzero()[0]
        if len(strong) > most:
            strong = strong[strength[strong] >= np.partition(strength[strong], -most)[-most]]
        strongest = strong[np.argsort(-strength[strong], kind="stable")[:most]]
        ties.append([corpus.keys[lemma] for lemma in lemmas[strongest].tolist()])
    return ties


def features_by_pos(corpus: Corpus, vectors: ContextVectors) -> dict[str, int]:
    """How many features have each tag, a feature having the tag that most of its tokens have."""
    if not corpus.tagged:
        return {}
    features = vectors.lemmas[vectors.weights > 0]
    features = features[run_starts(features)]
    lemmas = corpus.type_lemma.take(vectors.types)
    counted = np.isin(lemmas, features)
    cells = features.searchsorted(lemmas[counted]) * len(TAGS) + corpus.type_tag.take(vectors.types[counted])
    usual = np.bincount(cells, minlength=len(features) * len(TAGS)).reshape(-1, len(TAGS)).argmax(axis=1)
    return {TAGS[tag] or "untagged": count for tag, count in enumerate(np.bincount(usual).tolist()) if count}
