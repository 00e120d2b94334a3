"""The method of Fišer, Vintar and Todorovski: cluster a synset's literals by context, and suspect the outliers."""

from collections import deque
from collections.abc import Callable, Hashable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cache
from typing import NamedTuple

from synclean.checking.cluster.context_vectors import ContextVectors, Sample, context_vectors
from synclean.checking.cluster.outliers import find_outliers
from synclean.checking.cluster.ties import features_by_pos, tying_features
from synclean.checking.results import Cluster, Clustering, LiteralResult, SynsetResult
from synclean.checking.settings import CheckSettings
from synclean.corpus.corpus import Corpus
from synclean.corpus.hits import Hits
from synclean.running.progress import Progress, no_progress
from synclean.wordnet.model import Synset

MIN_SENTENCES = 10
MIN_LEAVES = 3
DRAWN_SENTENCES = 500
DRAWN_WITHOUT_NORMALISING = 100_000
SENTENCES_PER_SYNSET = 400_000  # shared among its literals, which bounds memory

_SENTENCES_PER_BATCH = 2**14
_SYNSETS_PER_BATCH = 128
_MOST_LEAVES_IN_BATCH = 64
_BATCHES_AHEAD = 3
_SYNSETS_PER_REPORT = 256
_NAMED_IN_REASON = 3
_IN_FEW_SENTENCES = f"in fewer than {MIN_SENTENCES} sentences of the corpus"
_TOO_FEW_LEAVES = "fewer than three of the synset's literals are frequent enough to compare"

_Leaf = list[LiteralResult]  # the literals that have the same hits


class _Drawn(NamedTuple):
    """A synset that can be clustered."""

    result: SynsetResult
    leaves: list[_Leaf]
    sample: Sample


def check_all_by_clustering(
    synsets: Sequence[Synset], corpus: Corpus, settings: CheckSettings, progress: Progress = no_progress
) -> list[SynsetResult]:
    """Judge validated synsets. A second thread weighs each batch's contexts while this one looks up the next."""
    find = cache(corpus.find)
    results: list[SynsetResult] = []
    batch: list[_Drawn] = []
    sentences = 0
    weighing: deque[tuple[list[_Drawn], Future[list[ContextVectors]]]] = deque()

    def report() -> None:
        progress("Clustering synsets", len(results), len(synsets))

    def weigh(batch: list[_Drawn], now_and_then: Callable[[], None] = lambda: None) -> list[ContextVectors]:
        return context_vectors(corpus, [drawn.sample for drawn in batch], settings, now_and_then) if batch else []

    def judge(batch: list[_Drawn], weighed: list[ContextVectors]) -> None:
        for drawn, vectors in zip(batch, weighed, strict=True):
            drawn.result.clustering = _judge(drawn.leaves, vectors, corpus, settings)

    with ThreadPoolExecutor(1) as thread:
        for done, synset in enumerate(synsets):
            if done % _SYNSETS_PER_REPORT == 0 or sentences >= _SENTENCES_PER_BATCH:
                report()
            if sentences >= _SENTENCES_PER_BATCH or len(batch) >= _SYNSETS_PER_BATCH:
                while weighing and weighing[0][1].done():
                    judge(weighing[0][0], weighing.popleft()[1].result())
                if len(weighing) < _BATCHES_AHEAD:
                    weighing.append((batch, thread.submit(weigh, batch)))
                else:  # rather than wait for the other thread
                    judge(batch, weigh(batch))
                batch, sentences = [], 0
            pos = synset.part_of_speech
            found = [find(literal, pos) for literal in synset.literals]
            results.append(result := _unjudged(synset, found))
            if len(found) >= MIN_LEAVES and (drawn := _draw(result, found, settings)):
                size = sum(map(len, drawn.sample.draws))
                if size > _SENTENCES_PER_BATCH or len(drawn.leaves) > _MOST_LEAVES_IN_BATCH:
                    judge([drawn], weigh([drawn], report))  # slow, so here, where reporting can cancel it
                else:
                    batch.append(drawn)
                    sentences += size
        judge(batch, weigh(batch))
        for waiting, future in weighing:
            judge(waiting, future.result())
    report()
    return results


def _unjudged(synset: Synset, found: list[Hits]) -> SynsetResult:
    """The result that stands unless the synset is clustered."""
    literals = []
    for literal, hits in zip(synset.literals, found, strict=True):
        count = hits.count
        reason = _TOO_FEW_LEAVES if count >= MIN_SENTENCES else _IN_FEW_SENTENCES if count else "not in the corpus"
        literals.append(LiteralResult(literal, "unknown", None, reason, None, count))
    return SynsetResult(synset, literals, None, "", synset.gloss, synset.source_words)


def _draw(result: SynsetResult, found: list[Hits], settings: CheckSettings) -> _Drawn | None:
    """Steps 1 and 2. The leaves' order, and so everything after it, does not depend on the literals' order."""
    frequent = [pair for pair in zip(found, result.literals, strict=True) if pair[0].count >= MIN_SENTENCES]
    if len(frequent) < MIN_LEAVES:
        return None
    shared: dict[Hashable, tuple[Hits, _Leaf]] = {}
    for hits, judged in sorted(frequent, key=lambda pair: (pair[0].key, pair[1].literal)):
        shared.setdefault(hits.identity(), (hits, []))[1].append(judged)
    most = settings.max_sentences or (DRAWN_SENTENCES if settings.normalise else DRAWN_WITHOUT_NORMALISING)
    most = min(most, SENTENCES_PER_SYNSET // len(shared))
    usable = []
    for hits, leaf in shared.values():
        if len(draw := hits.draw_sentences(most, settings.seed)) >= MIN_SENTENCES:
            usable.append((leaf, hits, draw))
        else:
            _explain(leaf, _IN_FEW_SENTENCES)
    if len(usable) < MIN_LEAVES:
        return None
    leaves, leaf_hits, draws = zip(*usable, strict=True)
    size = min(map(len, draws)) if settings.normalise else None
    own_lemmas = set().union(*(hits.lemmas() for hits in found))
    return _Drawn(result, list(leaves), Sample(leaf_hits, [draw[:size] for draw in draws], own_lemmas))


def _explain(leaf: _Leaf, reason: str) -> None:
    for judged in leaf:
        judged.reason = reason


def _judge(leaves: list[_Leaf], vectors: ContextVectors, corpus: Corpus, settings: CheckSettings) -> Clustering | None:
    usable = []
    for place, leaf in enumerate(leaves):
        if vectors.has_features[place]:
            usable.append(place)
        else:
            _explain(leaf, "its sentences have no context word to compare by")
    if len(usable) < MIN_LEAVES:
        return None
    leaves, distances = [leaves[place] for place in usable], vectors.distances(usable)
    dendrogram, clusters, scores = find_outliers(distances, settings.link, settings.groups)
    if scores:
        _give_verdicts(leaves, clusters, scores)
    else:
        _explain([judged for leaf in leaves for judged in leaf], "the synset's literals are all equally far apart")
    ties: list[list[str]] = [[] for _ in clusters]
    if settings.tie_features:
        members = [[usable[leaf] for leaf in cluster] for cluster in clusters]
        ties = tying_features(corpus, vectors, members, settings.tie_features)
    return Clustering(
        [[judged.literal for judged in leaf] for leaf in leaves],
        distances,
        dendrogram,
        [Cluster(number, *cluster) for number, cluster in enumerate(zip(clusters, ties, strict=True), 1)],
        features_by_pos(corpus, vectors) if settings.tie_features else {},
    )


def _give_verdicts(leaves: list[_Leaf], clusters: list[list[int]], scores: list[float]) -> None:
    core = {leaf: leaves[leaf][0].literal.strip() for leaf in clusters[0]}
    outside = f"used in other contexts than {_listed(list(core.values()))}"
    for number, members in enumerate(clusters, 1):
        for member in members:
            reason = outside
            if number == 1:
                others = _listed([name for leaf, name in core.items() if leaf != member])
                reason = f"used in contexts like those of {others}" if others else "the most central of the literals"
            for judged in leaves[member]:
                judged.verdict = "fits" if number == 1 else "suspect"
                judged.score, judged.reason, judged.cluster = scores[member], reason, number


def _listed(names: list[str]) -> str:
    more = len(names) - _NAMED_IN_REASON
    return ", ".join(names[:_NAMED_IN_REASON]) + (f" and {more} more" if more > 0 else "")
