"""Features of how close in meaning the synset is to the literal's other senses, by the concepts' vectors."""

import numpy as np

from synclean.checking.combined.features.values import Features
from synclean.checking.combined.tables.other_senses import OtherSenses
from synclean.numeric.arrays import Floats, row_dots, unit_rows
from synclean.numeric.sparse import dots


def other_senses(others: OtherSenses) -> Features:
    """Sense by sense. One that shares no source word with this synset is an independent witness."""
    pairs, senses, closeness = others.pairs, others.senses, others.closeness
    weights = others.weights * pairs.concepts.in_source[others.sense_concepts]
    independent = weights * ~others.is_rival
    graph = pairs.concepts.graph_vectors
    by_relations = dots(graph, others.own_concepts, graph, others.sense_concepts)
    return {
        "closest": senses.max(closeness * weights, weights > 0),
        "mean": senses.mean(closeness, weights),
        "to_most_trusted": senses.mean(closeness, weights**4),
        "closest_independent": senses.max(closeness * independent, independent > 0),
        "mean_independent": senses.mean(closeness, independent),
        "to_rivals": senses.mean(closeness, weights**3 * others.is_rival),
        "closest_by_relations": senses.max(by_relations * weights, weights > 0),
        "mean_by_relations": senses.mean(by_relations, weights**2),
        "tie": senses.max(others.ties * weights, weights > 0),
    }


def overall(others: OtherSenses) -> Features:
    """The literal's other senses as one vector: against this synset, its rivals, and its synonyms' other senses.

    The synonyms need no id: `rive` and `berge` both mean a shore, and `banque` does not.
    """
    pairs, counts = others.pairs, others.counts
    vectors, synonyms = pairs.concepts.vectors, pairs.synonyms
    here = vectors[pairs.concept]
    rest: Floats = counts.meanings[pairs.words] - others.own.astype(np.float32)[:, None] * here
    length = np.sqrt(row_dots(rest, rest))
    known = length > 1e-3
    rest = unit_rows(rest, 1e-3)
    closeness = np.where(known & pairs.concepts.in_source[pairs.concept], row_dots(rest, here), np.nan)

    rivals = pairs.concepts.rivals.cells(np.where(known, pairs.concept, pairs.concepts.none))
    listed_there = counts.literals.at(rivals.columns, pairs.words[rivals.owners])  # That is no evidence for a rival.
    to_rivals = dots(rest, rivals.owners, vectors, rivals.columns) - listed_there / (length[rivals.owners] + 0.05)
    to_synonyms = dots(rest, synonyms.owners, rest, synonyms.columns)
    comparable = pairs.is_synonym & known[synonyms.owners] & known[synonyms.columns]
    closest = synonyms.max(to_synonyms, comparable)
    return {
        "closeness": closeness,
        "coherence": np.where(known, length / (others.total + 0.3), np.nan),
        "above_rivals": closeness - rivals.mean(to_rivals),
        "above_best_rival": closeness - rivals.max(to_rivals),
        "synonyms": synonyms.mean(to_synonyms, others.synonym_weights * comparable),
        "closest_synonym": closest,
        "behind_synonyms": synonyms.max(closest[synonyms.columns], comparable) - closest,
    }
