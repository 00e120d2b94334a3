"""Where a suspect belongs instead: `banque` goes from the shores to the firms."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from synclean.checking.combined.measuring import Measured
from synclean.checking.results import Verdict
from synclean.wordnet.model import Synset

NodePair = tuple[int, str]  # A node and a look-up key.
# It judges further synsets, and gives the scores of those of their pairs that would not be flagged.
Scoring = Callable[[Sequence[Synset]], dict[NodePair, float]]


def better_synsets(
    parts: Sequence[Measured], verdicts: Sequence[Sequence[Verdict]], scoring: Scoring
) -> list[list[str]]:
    """For each pair, the id of a synset of the wordnet where its literal is no suspect, or an empty string."""
    wanted = [_candidates(measured, each) for measured, each in zip(parts, verdicts, strict=True)]
    judged = {
        pair: verdict
        for measured, each in zip(parts, verdicts, strict=True)
        for pair, verdict in zip(
            zip(measured.pairs.nodes.tolist(), measured.pairs.keys, strict=True), each, strict=True
        )
    }
    unjudged: dict[tuple[int, str], Synset] = {}
    for measured, candidates in zip(parts, wanted, strict=True):
        pairs = measured.pairs
        for pair, node in candidates.items():
            if (node, pairs.keys[pair]) not in judged:
                synset = pairs.wordnet.synset_at[node]
                if pairs.keys[pair] in map(pairs.vocabulary.key_of, synset.literals):
                    unjudged[node, ""] = synset
                else:
                    unjudged[node, pairs.keys[pair]] = replace(
                        synset, literals=[*synset.literals, pairs.literals[pair]]
                    )
    fits = {pair for pair, verdict in judged.items() if verdict == "fits"} | (
        scoring(list(unjudged.values())).keys() - judged.keys()
    )

    ids = [[""] * len(measured.pairs) for measured in parts]
    for found, (pairs, _, _), candidates in zip(ids, parts, wanted, strict=True):
        for pair, node in candidates.items():
            if (node, pairs.keys[pair]) in fits:
                found[pair] = pairs.wordnet.synset_at[node].id
    return ids


def _candidates(measured: Measured, verdicts: Sequence[Verdict]) -> dict[int, int]:
    """For each suspect, the first node that its clues name and the wordnet has."""
    clues, synset_at = measured.clues, measured.pairs.wordnet.synset_at
    nodes = np.column_stack([clues.rival, clues.in_dictionary.node, clues.in_wordnet.node])
    candidates = {}
    for pair, verdict in enumerate(verdicts):
        if verdict == "suspect" and (present := [node for node in nodes[pair].tolist() if node in synset_at]):
            candidates[pair] = present[0]
    return candidates
