"""Features from wordnets and dictionaries in other languages."""

import numpy as np

from synclean.checking.combined.features.values import Features
from synclean.checking.combined.tables.other_senses import OtherSenses
from synclean.numeric.sparse import dots
from synclean.text.sounds import CHANCE, COGNATE, shared_start


def coverage(others: OtherSenses) -> Features:
    """How many languages have a word for the concept, and whether it is their word for its rivals too.

    Wordnets take up a word's main senses first. And where most languages have one word for two senses of `break`, a
    translation of the one is likely to fit the other.
    """
    pairs = others.pairs
    references, used = pairs.references, pairs.foreign.used_set
    rivals = pairs.concepts.rivals.cells(pairs.concept)
    here, there = references.covering[pairs.concept] & used, references.covering[rivals.columns] & used
    languages = np.bitwise_count(here).astype(float)
    agree = np.bitwise_count(references.colexifying(pairs.concept[rivals.owners], rivals.columns) & used)
    could = np.bitwise_count(here[rivals.owners] & there)
    attention = np.bitwise_count(there).astype(float) ** 2
    cells = pairs.translations
    return {
        "references": np.full(len(pairs), np.log1p(used.bit_count())),
        "share": languages / max(1, used.bit_count()),
        "beside_rivals": np.log((languages**2 + 0.5) / (languages**2 + rivals.sum(attention) + 0.5)),
        "as_rivals": rivals.mean((agree + 0.1) / (could + 1.0), rivals.values),
        "words": np.log((cells.counts + 1) / (pairs.foreign.covered[pairs.concept].sum(axis=1) + 1)),
        "polysemy": cells.mean(np.log(references.polysemy[cells.columns])),
    }


def cognates(others: OtherSenses) -> Features:
    """Whether other languages have a word like the literal for this concept, as Italian has `riva` for `rive`."""
    pairs = others.pairs
    cells, alike = pairs.translations, pairs.translation_likeness
    best = pairs.best_in_each_reference(alike)
    languages = pairs.foreign.covered[pairs.concept].sum(axis=1)
    ranked = np.sort(np.concatenate([best, np.zeros((len(pairs), 2))], axis=1), axis=1)
    near = alike > CHANCE
    starts = np.zeros(len(alike))
    starts[near] = shared_start(pairs.sounds[cells.owners[near]], pairs.references.sounds[cells.columns[near]])
    return {
        "best": cells.max(alike),
        "second": np.where(languages > 1, ranked[:, -2], np.nan),
        "mean": np.where(languages > 0, best.sum(axis=1) / (languages + 0.5), np.nan),
        "languages": np.log1p(np.clip((best - 0.55) * 4, 0, 1).sum(axis=1)),
        "start": cells.max(np.minimum(starts, 7)),
        "unambiguous": cells.max((alike > COGNATE) / pairs.references.polysemy[cells.columns]),
    }


def cognates_elsewhere(others: OtherSenses) -> Features:
    """Where other languages put words with the literal's stem: `banca` and `banco` name the firm, not the shore."""
    pairs, concepts = others.pairs, others.pairs.concepts
    cells, counts = pairs.stem_senses
    own = pairs.concept[cells.owners]
    is_here = cells.columns == own
    here = cells.sum(counts * is_here)
    in_rivals = cells.sum(counts * (concepts.namesakes.at(own, cells.columns) == 1))
    closeness = dots(concepts.vectors, own, concepts.vectors, cells.columns)
    is_compared = ~is_here & (counts > 0) & (closeness != 0)
    return {
        "here": np.log1p(here),
        "anywhere": np.log1p(cells.sum(counts)),
        "in_rivals": np.log1p(in_rivals),
        "only_in_rivals": np.log1p(in_rivals) * (here == 0) * (pairs.translations.counts > 0),
        "nearby": np.log1p(cells.sum(counts * pairs.neighbours.at(pairs.synset_of[cells.owners], cells.columns))),
        "closeness": cells.mean(closeness, counts * is_compared),
        "closest": cells.max(closeness, is_compared),
    }


def colexification(others: OtherSenses) -> Features:
    """Whether other languages use one word for this synset and the literal's other senses.

    Unrelated languages seldom share the source's ambiguities. Hardly any has one word for both senses of `bank`, so a
    French word that names the firm is unlikely to name the shore.
    """
    senses, weights, foreign = others.senses, others.weights, others.pairs.foreign
    agree, could = others.colexification(foreign.used_set)
    agree_by_hand, could_by_hand = others.colexification(foreign.dictionary_set)
    share = (agree + 0.1) / (could + 1)
    is_other = weights > 0
    return {
        "best": senses.max(share * weights, is_other),
        "mean": senses.mean(share, weights),
        "to_most_trusted": senses.mean(share, weights**4 * (could + 0.5)),
        "independent": senses.max(share * weights, is_other & ~others.is_rival),
        "rivals": senses.mean(share, weights * others.is_rival),
        "agree": np.log1p(senses.max(agree * weights, is_other)),
        "could_agree": np.log1p(senses.mean(could, weights)),
        "in_dictionaries": senses.max(weights * agree_by_hand / (could_by_hand + 1), is_other & (could_by_hand > 0)),
    }
