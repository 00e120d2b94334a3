"""Between arrays that have an item for each pair and results that have one for each synset."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from math import isnan
from typing import NamedTuple

from synclean.checking.combined.as_given import AsGiven
from synclean.checking.combined.clustering import Clustered
from synclean.checking.combined.reasons.choosing import Reason
from synclean.checking.forms.faults import Fault, Proofread
from synclean.checking.results import Clustering, LiteralResult, SynsetResult, Verdict
from synclean.numeric.arrays import Floats


class Judged(NamedTuple):
    """What the stages found for each pair, unless it says otherwise."""

    scores: Floats
    verdicts: Sequence[Verdict]  # For each given literal.
    reasons: Sequence[Reason]
    better_synsets: Sequence[str]
    better_words: Mapping[int, str]  # By the synset's place.


def results_of(given: AsGiven, judged: Judged, clustered: Clustered | None) -> list[SynsetResult]:
    """A result for each synset as it was given."""
    pairs = given.pairs
    occurrences = clustered.occurrences.tolist() if clustered else [None] * len(pairs)
    literals: list[list[LiteralResult]] = [[] for _ in pairs.synsets]
    scores, pair_of = given.scores(judged.scores).tolist(), given.pair_of.tolist()
    for (place, literal), fault, pair, score, verdict in zip(
        given.literals, given.faults, pair_of, scores, judged.verdicts, strict=True
    ):
        reason = _malformed(fault) if fault and fault.leftover else judged.reasons[pair]
        literals[place].append(
            LiteralResult(
                literal,
                verdict,
                None if isnan(score) else score,
                reason.text,
                clustered.clusters[pair] if clustered else None,
                occurrences[pair],
                judged.better_synsets[pair] if verdict == "suspect" else "",
                reason.kind,
                fault.form if fault else "",
                fault.correction if fault else judged.better_words.get(place, ""),
            )
        )
    concepts = pairs.wordnet.concepts_of(pairs.synset_nodes).tolist()
    return [
        SynsetResult(
            each.given,
            literals[place],
            _with_given_leaves(clustered.clusterings[place], each) if clustered else None,
            gloss=each.given.gloss or pairs.concepts.glosses[concepts[place]],
            source_words=tuple(pairs.source_spellings[place]),
        )
        for place, each in enumerate(given.proofread)
    ]


def _malformed(fault: Fault) -> Reason:
    cause = "leftover markup" if fault.form == "markup" else "wrongly decoded text"
    return Reason("malformed", f"malformed: {fault.leftover!r} looks like {cause}")


def _with_given_leaves(clustering: Clustering | None, proofread: Proofread) -> Clustering | None:
    if clustering is None or not proofread.faults:
        return clustering
    given: dict[str, list[str]] = {}
    for literal in sorted(proofread.given.literals):
        given.setdefault(proofread.spelling_of(literal), []).append(literal)
    return replace(clustering, leaves=[[each for word in leaf for each in given[word]] for leaf in clustering.leaves])
