"""Features from how the corpus uses the literal."""

from functools import cached_property

import numpy as np

from synclean.checking.combined.clustering import Clustered
from synclean.checking.combined.features.values import Features
from synclean.checking.combined.tables.other_senses import OtherSenses
from synclean.checking.combined.tables.usage import Usage
from synclean.numeric.arrays import Floats, Ints, normalise_rows, row_dots
from synclean.numeric.sparse import Table, dots, ratio
from synclean.numeric.vector_table import VectorTable

_CLEARLY_BEHIND, _SYNONYMOUS = 0.15, 0.4  # cosines
_RATE_PER = 10_000_000  # words, so that frequencies mean the same in any corpus
_SMALLEST_FOR_RATES = 500_000  # words; a smaller corpus was probably chosen for holding the literals


class InCorpus:
    """Some pairs with their literals' vectors."""

    def __init__(self, others: OtherSenses, usage: Usage, clustered: Clustered) -> None:
        self.others, self.usage, self.clustered = others, usage, clustered
        self.pairs = pairs = others.pairs
        self.vectors, self.reliability = usage.vectors[pairs.words], usage.reliability[pairs.words]
        if len(new := np.flatnonzero(pairs.words >= pairs.vocabulary.own_count)):
            vectors, self.reliability[new] = usage.describe(pairs.keys[new].tolist())
            self.vectors[new] = vectors[np.arange(len(new))]
        self.known = self.reliability > 0
        self.generalised = usage.generalised and usage.generalised.of(pairs.words, self.vectors, new)
        self.synonym_weights = others.synonym_weights * self.reliability[pairs.synonyms.columns]

    @cached_property
    def to_synonyms(self) -> Floats:
        """For each of the pairs' `synonyms`, the cosine with the literal."""
        return dots(self.vectors, self.pairs.synonyms.owners, self.vectors, self.pairs.synonyms.columns)

    def suits(self, nodes: Ints, pairs: Ints) -> Floats:
        """The cosine of each pair's literal with the other words in and around a node."""
        words, vectors = self.usage.surroundings
        own = words.at(nodes, self.pairs.words[pairs])
        product = dots(vectors.matrix, vectors.rows[nodes], self.vectors, pairs)
        return (product - own) / np.sqrt(np.maximum(vectors.squares[nodes] - 2 * own * product + own**2, 0.01))

    @cached_property
    def in_senses(self) -> Floats:
        return self.suits(self.others.senses.columns, self.others.senses.owners)

    def without_literal(self, parts: Table, words: Table, part_vectors: VectorTable) -> Floats:
        """For each pair, a unit vector of its synset's `parts`, less what they owe to the literal itself.

        `words` says of which words each part's vector is made.
        """
        cells = parts.cells(self.pairs.synset_of)
        own = cells.sum(cells.values * words.at(cells.columns, self.pairs.words[cells.owners])).astype(np.float32)
        sums = part_vectors.sums(parts).take(self.pairs.synset_of, axis=0)
        sums -= own[:, None] * self.vectors
        return _direction(sums)

    def closeness(self, directions: Floats) -> Floats:
        products = row_dots(self.vectors, directions)
        return np.where(products == 0, np.nan, products)


def _direction(vectors: Floats) -> Floats:
    return normalise_rows(vectors, 1e-3)  # What is shorter is the rounding error of a subtraction.


def frequency(found: InCorpus) -> Features:
    pairs, words = found.pairs, found.usage.corpus.word_count
    counts = found.clustered.occurrences
    rate = np.log1p(counts * _RATE_PER / words) if words >= _SMALLEST_FOR_RATES else np.full(len(pairs), np.nan)
    of_synonyms = pairs.synonyms.mean(rate[pairs.synonyms.columns], pairs.is_synonym)
    return {
        "rate": rate,
        "of_synonyms": of_synonyms,
        "above_synonyms": rate - of_synonyms,
        "for_each_synset": rate - 2 * np.log1p(found.others.total),
        "reliability": found.reliability,
    }


def cluster(found: InCorpus) -> Features:
    scores = found.clustered.scores
    return {"score": scores, "outside_core": np.where(np.isnan(scores), np.nan, scores >= 0.5)}


def synonyms(found: InCorpus) -> Features:
    """How like its synonyms the literal is used, and how like each other they are."""
    cells, weights = found.pairs.synonyms, found.synonym_weights * found.known[found.pairs.synonyms.owners]
    closeness = found.to_synonyms
    closest = cells.max(closeness, weights > 0)
    behind = np.where(cells.sum(weights > 0) > 1, cells.max(closest[cells.columns], weights > 0) - closest, np.nan)
    # Zero for most literals, so that the few that stand clearly apart from a tight group can weigh much.
    apart = np.clip(behind - _CLEARLY_BEHIND, 0, None) * np.clip(1 - closest / _SYNONYMOUS, 0, 1)
    return {
        "closest": closest,
        "mean": cells.mean(closeness, weights),
        "behind_synonyms": behind,
        "apart": np.sqrt(apart),
        "apart_and_outside_core": np.sqrt(apart) * cluster(found)["outside_core"],
        "reliable": np.log1p(cells.sum(weights)),
    }


def contexts(found: InCorpus) -> Features:
    """How like the literals of the synset, of related synsets and of its gloss the literal is used."""
    pairs, usage = found.pairs, found.usage
    cells = pairs.synonyms
    starts = np.append(0, cells.counts.cumsum())
    weighed = Table(starts, cells.columns, found.synonym_weights.astype(np.float32), len(pairs))
    of_synonyms = _direction(weighed.matrix @ found.vectors)
    of_related = found.without_literal(pairs.neighbours, usage.members, usage.node_vectors)
    of_gloss = _gloss_directions(found)
    together = found.closeness(_direction(of_synonyms + 1.3 * of_related + of_gloss))
    features = {
        "synonyms": found.closeness(of_synonyms),
        "related": found.closeness(of_related),
        "gloss": found.closeness(of_gloss),
        "all": together,
        "all_reliable": (together - 0.25) * found.reliability,
        "above_synonyms": together
        - cells.mean(np.where(np.isnan(together), 0, together)[cells.columns], found.synonym_weights),
    }
    # Some words are close to every synset, which says little for any.
    mean, spread, highest = np.where(
        found.known, found.generalised[0].T if found.generalised else [[np.nan]] * 3, np.nan
    )
    return features | {
        "standard_score": ratio(together - mean, spread),
        "spread": spread,
        "to_highest": together - highest,
    }


def _gloss_directions(found: InCorpus) -> Floats:
    """The source's gloss as the wordnet translates it, and the synset's own if it is in the corpus's language."""
    pairs, usage = found.pairs, found.usage
    concepts = pairs.wordnet.concepts_of(pairs.synset_nodes)
    directions = found.without_literal(pairs.concepts.gloss_lemmas.take(concepts), *usage.translated)
    own = [
        synset.gloss if synset.gloss and synset.gloss != pairs.concepts.glosses[concept] else ""
        for synset, concept in zip(pairs.synsets, concepts.tolist(), strict=True)
    ]
    return _direction(directions + usage.describe_glosses(own)[pairs.synset_of]) if any(own) else directions


def rival_contexts(found: InCorpus) -> Features:
    """Whether the literal's use suits this synset better than its other synsets and the source words' other senses."""
    pairs, senses, weights = found.pairs, found.others.senses, found.others.weights
    here = np.where(found.known, found.suits(pairs.nodes, np.arange(len(pairs))), np.nan)
    rivals = pairs.concepts.rivals.cells(np.where(found.known, pairs.concept, pairs.concepts.none))
    in_senses, in_rivals = found.in_senses, found.suits(rivals.columns, rivals.owners)
    return {
        "here": here,
        "above_others": here - senses.mean(in_senses, weights),
        "best_other": senses.max(in_senses, (weights > 0) & found.known[senses.owners]),
        "above_rivals": here - rivals.mean(in_rivals),
        "above_best_rival": here - rivals.max(in_rivals),
    }


def meaning(found: InCorpus) -> Features:
    """How close the concept is to the meaning that words used like the literal tend to have."""
    if not found.generalised:
        return {"closeness": np.full(len(found.pairs), np.nan)}
    closeness = row_dots(found.generalised[1], found.pairs.concepts.vectors[found.pairs.concept])
    return {"closeness": np.where(closeness == 0, np.nan, closeness)}
