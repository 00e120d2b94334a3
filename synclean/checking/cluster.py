"""The method of Fišer, Vintar and Todorovski: cluster a synset's literals by context, and suspect the outliers."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from itertools import combinations
from math import fsum

from scipy.spatial.distance import pdist

from synclean.arrays import Floats, Ints
from synclean.checking.context_vectors import ContextVectors, context_vectors, features_by_pos, tying_features
from synclean.checking.results import Cluster, Clustering, LiteralResult, SynsetResult
from synclean.checking.settings import CheckSettings
from synclean.clustering import build_tree
from synclean.corpus.corpus import Corpus
from synclean.corpus.hits import Hits
from synclean.dendrogram import Dendrogram, Merge, cut_height, cut_into, groups_at_largest_gap
from synclean.wordnet.model import Synset

MIN_SENTENCES = 10
MIN_LEAVES = 3
DRAWN_SENTENCES = 500
DRAWN_WITHOUT_NORMALISING = 100_000
SENTENCES_PER_SYNSET = 1_000_000  # shared among its literals, which bounds memory

_GREATEST_DISTANCE = 2.0  # between two vectors that each sum to 1
_EQUAL_HEIGHTS = 1e-9
_NAMED_IN_REASON = 3


@dataclass(slots=True)
class _Leaf:
    hits: Hits
    results: list[LiteralResult]

    @property
    def name(self) -> str:
        return self.results[0].literal


def check_by_clustering(synset: Synset, corpus: Corpus, settings: CheckSettings) -> SynsetResult:
    pos = synset.part_of_speech
    found = [corpus.find(literal, pos) for literal in synset.literals]
    results = [
        LiteralResult(literal, "unknown", None, _too_rare(hits), None, hits.count)
        for literal, hits in zip(synset.literals, found, strict=True)
    ]
    result = SynsetResult(synset, results, gloss=synset.gloss, source_words=synset.source_words)
    frequent = [(hits, judged) for hits, judged in zip(found, results, strict=True) if hits.count >= MIN_SENTENCES]
    if len(frequent) >= MIN_LEAVES:
        own_lemmas = set().union(*(hits.lemmas() for hits in found if hits.count))
        result.clustering = _cluster(_shared_leaves(frequent), own_lemmas, corpus, settings)
    return result


def _too_rare(hits: Hits) -> str:
    """The reason that stands unless the literal is clustered."""
    if hits.count >= MIN_SENTENCES:
        return "fewer than three of the synset's literals are frequent enough to compare"
    return _IN_FEW_SENTENCES if hits.count else "not in the corpus"


_IN_FEW_SENTENCES = f"in fewer than {MIN_SENTENCES} sentences of the corpus"


def _shared_leaves(frequent: list[tuple[Hits, LiteralResult]]) -> list[_Leaf]:
    """One leaf for the literals with the same hits, in an order that does not depend on the input's."""
    leaves: dict[Hashable, _Leaf] = {}
    for hits, judged in sorted(frequent, key=lambda pair: (pair[0].key, pair[1].literal)):
        leaves.setdefault(hits.identity(), _Leaf(hits, [])).results.append(judged)
    return list(leaves.values())


def _cluster(leaves: list[_Leaf], own_lemmas: set[int], corpus: Corpus, settings: CheckSettings) -> Clustering | None:
    most = settings.max_sentences or (DRAWN_SENTENCES if settings.normalise else DRAWN_WITHOUT_NORMALISING)
    most = min(most, SENTENCES_PER_SYNSET // len(leaves))
    draws = [leaf.hits.draw_sentences(most, settings.seed) for leaf in leaves]
    usable = _keep(leaves, [len(draw) >= MIN_SENTENCES for draw in draws], _IN_FEW_SENTENCES)
    if len(usable) < MIN_LEAVES:
        return None
    leaves, draws = [leaves[place] for place in usable], [draws[place] for place in usable]
    vectors = context_vectors(corpus, [leaf.hits for leaf in leaves], _evened(draws, settings), own_lemmas, settings)
    usable = _keep(leaves, list(vectors.weights.sum(axis=1) > 0), "its sentences have no context word to compare by")
    if len(usable) < MIN_LEAVES:
        return None
    if len(usable) < len(leaves):
        leaves, vectors = [leaves[place] for place in usable], vectors._replace(weights=vectors.weights[usable])
    return _judge(leaves, vectors, corpus, settings)


def _evened(draws: list[Ints], settings: CheckSettings) -> list[Ints]:
    size = min(map(len, draws)) if settings.normalise else None
    return [draw[:size] for draw in draws]


def _keep(leaves: list[_Leaf], usable: list[bool], reason: str) -> list[int]:
    """The places of the usable leaves. The others get the reason."""
    for leaf, is_usable in zip(leaves, usable, strict=True):
        for judged in () if is_usable else leaf.results:
            judged.reason = reason
    return [place for place, is_usable in enumerate(usable) if is_usable]


def find_clusters(distances: Floats, link: str, groups: int | None) -> tuple[Dendrogram, list[list[int]]]:
    """The tree and its clusters: first the core, which is the largest and of equally large ones the tightest."""
    merges = build_tree(distances, link)
    groups = 1 if _all_equal(merges) else min(groups or groups_at_largest_gap(merges), len(merges) + 1)
    clusters: list[list[int]] = [[] for _ in range(groups)]
    for leaf, group in enumerate(cut_into(merges, groups)):
        clusters[group].append(leaf)
    matrix = _square(distances.tolist(), len(merges) + 1)
    clusters.sort(key=lambda members: (-len(members), _spread(matrix, members), fsum(matrix[members[0]])))
    return Dendrogram(merges, cut_height(merges, groups)), clusters


def _all_equal(merges: Sequence[Merge]) -> bool:
    return merges[-1].height - merges[0].height < _EQUAL_HEIGHTS


def _square(condensed: list[float], size: int) -> list[list[float]]:
    # Plain lists: for a handful of leaves they are far quicker than arrays.
    matrix = [[0.0] * size for _ in range(size)]
    for (one, other), distance in zip(combinations(range(size), 2), condensed, strict=True):
        matrix[one][other] = matrix[other][one] = distance
    return matrix


def _spread(matrix: list[list[float]], members: list[int]) -> float:
    within = [matrix[one][other] for one, other in combinations(members, 2)]
    return fsum(within) / max(1, len(within))


def _judge(leaves: list[_Leaf], vectors: ContextVectors, corpus: Corpus, settings: CheckSettings) -> Clustering:
    distances = pdist(vectors.weights, "cityblock")
    dendrogram, clusters = find_clusters(distances, settings.link, settings.groups)
    if _all_equal(dendrogram.merges):
        _keep(leaves, [False] * len(leaves), "the synset's literals are all equally far apart")
    else:
        _give_verdicts(leaves, clusters, _square(distances.tolist(), len(leaves)))
    most = settings.tie_features
    return Clustering(
        [[judged.literal for judged in leaf.results] for leaf in leaves],
        distances.tolist(),
        dendrogram,
        [
            Cluster(number, members, tying_features(corpus, vectors, members, most) if most else [])
            for number, members in enumerate(clusters, 1)
        ],
        features_by_pos(corpus, vectors) if most else {},
    )


def _give_verdicts(leaves: list[_Leaf], clusters: list[list[int]], matrix: list[list[float]]) -> None:
    """The core scores below one half and the suspects above, both by their mean distance from the core."""
    core = clusters[0]
    spread = _spread(matrix, core)
    for number, members in enumerate(clusters, 1):
        for member in members:
            others = [leaf for leaf in core if leaf != member]
            distance = fsum(matrix[member][other] for other in others) / max(1, len(others))
            names = _listed([leaves[other].name for other in others])
            if number == 1:
                score = 0.49 * distance / _GREATEST_DISTANCE
                reason = f"used in contexts like those of {names}" if others else "the most central of the literals"
            else:
                # Small draws make all distances large, so what counts is how far it exceeds the core's own spread.
                score = 0.5 + 0.5 * max(0.0, distance - spread) / max(_GREATEST_DISTANCE - spread, _EQUAL_HEIGHTS)
                reason = f"used in other contexts than {names}"
            for judged in leaves[member].results:
                judged.verdict = "fits" if number == 1 else "suspect"
                judged.score, judged.reason, judged.cluster = round(min(score, 1.0), 4), reason, number


def _listed(names: list[str]) -> str:
    more = len(names) - _NAMED_IN_REASON
    return ", ".join(name.strip() for name in names[:_NAMED_IN_REASON]) + (f" and {more} more" if more > 0 else "")
