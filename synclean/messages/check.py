"""The messages of the check job."""

from synclean.checking.results import Cluster, Clustering, LiteralResult, SynsetResult, Verdict
from synclean.checking.settings import CheckSettings
from synclean.messages import common
from synclean.v1 import check_pb2
from synclean.wordnet.model import Relation, Synset

_VERDICTS: dict[Verdict, "check_pb2.Verdict.ValueType"] = {
    "suspect": check_pb2.VERDICT_SUSPECT,
    "fits": check_pb2.VERDICT_FITS,
    "unknown": check_pb2.VERDICT_UNKNOWN,
}
_VERDICT_NAMES = {number: name for name, number in _VERDICTS.items()}


def settings_to_message(settings: CheckSettings) -> check_pb2.CheckSettings:
    return check_pb2.CheckSettings(**common.settings_to_fields(settings, check_pb2.CheckSettings))


def settings_from_message(message: check_pb2.CheckSettings) -> CheckSettings:
    return CheckSettings(**common.settings_from_message(message))


def synset_to_message(synset: Synset) -> check_pb2.Synset:
    return check_pb2.Synset(
        literals=synset.literals,
        id=synset.id,
        pos=common.pos_to_message(synset.pos),
        ili=synset.ili,
        gloss=synset.gloss,
        source_words=synset.source_words,
        relations=[check_pb2.Relation(type=kind, target=target) for kind, target in synset.relations],
        translations=[
            check_pb2.Translations(literal=literal, words=words)
            for literal, words in (synset.translations or {}).items()
        ],
        settled=synset.settled or (),
    )


def synset_from_message(message: check_pb2.Synset) -> Synset:
    return Synset(
        message.literals[:],
        message.id,
        common.pos_from_message(message.pos),
        message.ili,
        message.gloss,
        message.source_words[:],
        [Relation(relation.type, relation.target) for relation in message.relations[:]],
        translations={each.literal: each.words[:] for each in message.translations} or None,
        settled=dict.fromkeys(message.settled, "right") or None,
    )


def result_to_message(result: SynsetResult) -> check_pb2.SynsetResult:
    literals = [
        check_pb2.LiteralResult(
            literal=judged.literal,
            verdict=_VERDICTS[judged.verdict],
            score=judged.score,
            reason=judged.reason,
            cluster=judged.cluster or 0,
            occurrences=judged.occurrences,
            better_synset=judged.better_synset,
            kind=judged.kind,
            form=judged.form,
            suggestion=judged.suggestion,
        )
        for judged in result.literals
    ]
    return check_pb2.SynsetResult(
        id=result.synset.id,
        literals=literals,
        clustering=_clustering_to_message(result.clustering) if result.clustering else None,
        error=result.error,
        gloss=result.gloss,
        source_words=result.source_words,
    )


def result_from_message(message: check_pb2.SynsetResult, synset: Synset) -> SynsetResult:
    literals = [
        LiteralResult(
            judged.literal,
            _VERDICT_NAMES[judged.verdict],
            judged.score if judged.HasField("score") else None,
            judged.reason,
            judged.cluster or None,
            judged.occurrences if judged.HasField("occurrences") else None,
            judged.better_synset,
            judged.kind,
            judged.form,
            judged.suggestion,
        )
        for judged in message.literals[:]
    ]
    clustering = _clustering_from_message(message.clustering) if message.HasField("clustering") else None
    return SynsetResult(synset, literals, clustering, message.error, message.gloss, tuple(message.source_words[:]))


def _clustering_to_message(clustering: Clustering) -> check_pb2.Clustering:
    return check_pb2.Clustering(
        leaves=[check_pb2.Leaf(literals=literals) for literals in clustering.leaves],
        distances=clustering.distances,
        dendrogram=common.dendrogram_to_message(clustering.dendrogram),
        clusters=[
            check_pb2.Cluster(number=c.number, leaves=c.leaves, features=c.features) for c in clustering.clusters
        ],
        features_by_pos=clustering.features_by_pos,
    )


def _clustering_from_message(message: check_pb2.Clustering) -> Clustering:
    return Clustering(
        [leaf.literals[:] for leaf in message.leaves],
        message.distances[:],
        common.dendrogram_from_message(message.dendrogram),
        [Cluster(c.number, c.leaves[:], c.features[:]) for c in message.clusters],
        dict(message.features_by_pos),
    )
