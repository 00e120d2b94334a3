"""Evidence from how close in meaning the synset is to the literal's other synsets, by the concepts' vectors."""

import numpy as np

from synclean.checking.combined.evidence.figures import Figures
from synclean.checking.combined.pairs import Elsewhere
from synclean.numeric.arrays import Floats, row_dots, unit_rows
from synclean.numeric.sparse import dots, ratio


def other_synsets(elsewhere: Elsewhere) -> Figures:
    """Synset by synset. One that shares no source word with this one is an independent witness."""
    pairs, homes = elsewhere.pairs, elsewhere.homes
    vectors = pairs.concepts.vectors
    weights = elsewhere.weights * (elsewhere.home_concepts != pairs.concepts.none)
    closeness = np.maximum(dots(vectors, pairs.concept[homes.owners], vectors, elsewhere.home_concepts), 0)
    independent = weights * ~elsewhere.is_rival
    return {
        "closest": homes.max(closeness * weights, weights > 0),
        "mean": homes.mean(closeness, weights),
        "to_most_trusted": homes.mean(closeness, weights**4),
        "closest_independent": homes.max(closeness * independent, independent > 0),
        "mean_independent": homes.mean(closeness, independent),
        "to_rivals": homes.mean(closeness, weights**3 * elsewhere.is_rival),
    }


def overall(elsewhere: Elsewhere) -> Figures:
    """The literal's other synsets as one vector: against this synset, its rival senses and its other literals."""
    pairs, tally = elsewhere.pairs, elsewhere.tally
    vectors, fellows = pairs.concepts.vectors, pairs.fellows
    here = vectors[pairs.concept]
    rest: Floats = tally.meanings[pairs.words] - elsewhere.own.astype(np.float32)[:, None] * here
    length = np.sqrt(row_dots(rest, rest))
    known = length > 1e-3
    rest = unit_rows(rest, 1e-3)
    closeness = np.where(known, row_dots(rest, here), np.nan)

    rivals = pairs.concepts.rivals.cells(np.where(known, pairs.concept, pairs.concepts.none))
    listed_there = tally.literals.at(rivals.columns, pairs.words[rivals.owners])  # which is no evidence for it
    to_rivals = dots(rest, rivals.owners, vectors, rivals.columns) - listed_there / (length[rivals.owners] + 0.05)
    to_fellows = dots(rest, fellows.owners, rest, fellows.columns)
    comparable = pairs.is_fellow & known[fellows.owners] & known[fellows.columns]
    return {
        "closeness": closeness,
        "coherence": np.where(known, ratio(length, elsewhere.total + 0.3), np.nan),
        "above_rivals": closeness - rivals.mean(to_rivals),
        "above_best_rival": closeness - rivals.max(to_rivals),
        "fellows": fellows.mean(to_fellows, elsewhere.fellow_weights * comparable),
        "closest_fellow": fellows.max(to_fellows, comparable),
    }


def by_relations(elsewhere: Elsewhere) -> Figures:
    """How few of the source's relations lie between this synset and the literal's others."""
    pairs, homes = elsewhere.pairs, elsewhere.homes
    vectors = pairs.concepts.graph_vectors
    closeness = dots(vectors, pairs.concept[homes.owners], vectors, elsewhere.home_concepts)
    weights = elsewhere.weights * (closeness != 0)
    return {
        "closest": homes.max(closeness * weights, weights > 0),
        "mean": homes.mean(closeness, weights**2),
        "mean_independent": homes.mean(closeness, weights * ~elsewhere.is_rival),
    }


def family(elsewhere: Elsewhere) -> Figures:
    """What the wordnet's other words with the literal's stem mean: `nageur` speaks for `nager`."""
    pairs, tally, vectors = elsewhere.pairs, elsewhere.tally, elsewhere.pairs.concepts.vectors
    kin = tally.family_homes.cells(pairs.families)
    # A family that is in this very synset may have come here by the literal's own mistake.
    weights = kin.values - tally.literals.at(kin.columns, pairs.words[kin.owners])
    weights *= (weights > 1e-4) & (kin.columns != pairs.nodes[kin.owners])
    closeness = dots(vectors, pairs.concept[kin.owners], vectors, pairs.survey.concepts_of(kin.columns))
    ties = pairs.neighbours.at(pairs.synset_of[kin.owners], kin.columns)
    return {
        "synsets": np.log1p(kin.sum(weights)),
        "mean": kin.mean(closeness, weights),
        "closest": kin.max(closeness * np.minimum(weights, 1), weights > 0),
        "related": np.log1p(kin.sum(weights * (ties == 1))),
    }
