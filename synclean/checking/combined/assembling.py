"""Between arrays that have an item for each pair and results that have one for each synset."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from math import isnan
from typing import NamedTuple

from synclean.checking.combined.as_given import AsGiven
from synclean.checking.combined.reasons.choosing import Reason
from synclean.checking.combined.tables.pairs import Pairs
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


def clustered_literals(pairs: Pairs, clustered: Sequence[SynsetResult]) -> list[LiteralResult]:
    """The published method's result for each pair; none without a corpus."""
    if not clustered:
        return []
    by_literal = [{each.literal: each for each in result.literals} for result in clustered]
    return [by_literal[place][literal] for place, literal in zip(pairs.synset_of.tolist(), pairs.literals, strict=True)]


def results_of(given: AsGiven, judged: Judged, clustered: Sequence[SynsetResult]) -> list[SynsetResult]:
    """A result for each synset as it was given."""
    pairs = given.pairs
    in_corpus = clustered_literals(pairs, clustered)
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
                in_corpus[pair].cluster if in_corpus else None,
                in_corpus[pair].occurrences if in_corpus else None,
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
            _with_given_leaves(clustered[place].clustering, each) if clustered else None,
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
