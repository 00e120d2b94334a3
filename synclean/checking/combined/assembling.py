"""Between arrays that have an item for each pair and results that have one for each synset."""

from collections.abc import Sequence
from math import isnan
from typing import NamedTuple

from synclean.checking.combined.reasons.choosing import Reason
from synclean.checking.combined.tables.pairs import Pairs
from synclean.checking.results import LiteralResult, SynsetResult, Verdict
from synclean.numeric.arrays import Floats


class Judged(NamedTuple):
    """What the stages found for each pair."""

    scores: Floats
    verdicts: Sequence[Verdict]
    reasons: Sequence[Reason]
    better_synsets: Sequence[str]


def clustered_literals(pairs: Pairs, clustered: Sequence[SynsetResult]) -> list[LiteralResult]:
    """The published method's result for each pair; none without a corpus."""
    if not clustered:
        return []
    by_literal = [{each.literal: each for each in result.literals} for result in clustered]
    return [by_literal[place][literal] for place, literal in zip(pairs.synset_of.tolist(), pairs.literals, strict=True)]


def results_of(pairs: Pairs, judged: Judged, clustered: Sequence[SynsetResult]) -> list[SynsetResult]:
    in_corpus = clustered_literals(pairs, clustered)
    by_literal: list[dict[str, LiteralResult]] = [{} for _ in pairs.synsets]
    for pair, (place, score) in enumerate(zip(pairs.synset_of.tolist(), judged.scores.tolist(), strict=True)):
        literal, reason = pairs.literals[pair], judged.reasons[pair]
        by_literal[place][literal] = LiteralResult(
            literal,
            judged.verdicts[pair],
            None if isnan(score) else score,
            reason.text,
            in_corpus[pair].cluster if in_corpus else None,
            in_corpus[pair].occurrences if in_corpus else None,
            judged.better_synsets[pair],
            reason.kind,
        )
    concepts = pairs.wordnet.concepts_of(pairs.synset_nodes).tolist()
    return [
        SynsetResult(
            synset,
            [by_literal[place][literal] for literal in synset.literals],
            clustered[place].clustering if clustered else None,
            gloss=synset.gloss or pairs.concepts.glosses[concepts[place]],
            source_words=tuple(pairs.source_spellings[place]),
        )
        for place, synset in enumerate(pairs.synsets)
    ]
