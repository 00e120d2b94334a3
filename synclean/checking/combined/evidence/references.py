"""Evidence from wordnets in other languages."""

import numpy as np

from synclean.checking.combined.evidence.figures import Figures, association
from synclean.checking.combined.pairs import Elsewhere
from synclean.numeric.sparse import dots
from synclean.text.sounds import CHANCE, COGNATE, shared_start, stem_of


def coverage(elsewhere: Elsewhere) -> Figures:
    """How many languages have words for the concept, and how ambiguous those are."""
    pairs = elsewhere.pairs
    cells, covered = pairs.translations, pairs.concepts.covered[pairs.concept]
    return {
        "references": np.full(len(pairs), np.log(covered.shape[1])),
        "share": covered.mean(axis=1),
        "words": np.log((cells.counts + 1) / (covered.sum(axis=1) + 1)),
        "polysemy": cells.mean(np.log(pairs.concepts.translation_polysemy[cells.columns])),
    }


def cognates(elsewhere: Elsewhere) -> Figures:
    """Whether other languages have a word like the literal for this concept."""
    pairs = elsewhere.pairs
    cells, alike = pairs.translations, pairs.translation_likeness
    best = pairs.best_in_each_reference(alike)
    languages = pairs.concepts.covered[pairs.concept].sum(axis=1)
    ranked = np.sort(np.concatenate([best, np.zeros((len(pairs), 2))], axis=1), axis=1)
    near = alike > CHANCE
    starts = np.zeros(len(alike))
    starts[near] = shared_start(
        pairs.sounds[cells.owners[near]], pairs.concepts.translation_sounds[cells.columns[near]]
    )
    return {
        "best": cells.max(alike),
        "second": np.where(languages > 1, ranked[:, -2], np.nan),
        "third": np.where(languages > 2, ranked[:, -3], np.nan),
        "mean": np.where(languages > 0, best.sum(axis=1) / (languages + 0.5), np.nan),
        "languages": np.log1p(np.clip((best - 0.55) * 4, 0, 1).sum(axis=1)),
        "start": cells.max(np.minimum(starts, 7)),
        "unambiguous": cells.max((alike > COGNATE) / pairs.concepts.translation_polysemy[cells.columns]),
    }


def cognates_elsewhere(elsewhere: Elsewhere) -> Figures:
    """Where the references put words with the literal's stem: here, nearby, or in the source words' other senses."""
    pairs, concepts = elsewhere.pairs, elsewhere.pairs.concepts
    stems = np.array([concepts.stems.number_of(stem_of(sound)) or 0 for sound in pairs.sounds])
    cells = concepts.stem_concepts.cells(stems)
    counts, is_here = cells.values, cells.columns == pairs.concept[cells.owners]
    here = cells.sum(counts * is_here)
    in_rivals = cells.sum(counts * (concepts.namesakes.at(pairs.concept[cells.owners], cells.columns) == 1))
    closeness = dots(concepts.vectors, pairs.concept[cells.owners], concepts.vectors, cells.columns)
    return {
        "here": np.log1p(here),
        "anywhere": np.log1p(cells.sum(counts)),
        "in_rivals": np.log1p(in_rivals),
        "only_in_rivals": np.log1p(in_rivals) * (here == 0) * (pairs.translations.counts > 0),
        "nearby": np.log1p(cells.sum(counts * pairs.neighbours.at(pairs.synset_of[cells.owners], cells.columns))),
        "closeness": cells.mean(closeness, counts * ~is_here),
        "closest": cells.max(closeness, ~is_here),
    }


def shared_words(elsewhere: Elsewhere) -> Figures:
    """Whether other languages use one word for this synset and the literal's other synsets.

    Unrelated languages seldom share the source's ambiguities, so where they do, the senses belong together.
    """
    pairs, shared = elsewhere.pairs, elsewhere.translations
    cells, together, with_word, with_literal = shared
    covered = pairs.concepts.covered[pairs.concept]
    others_covered = np.maximum(elsewhere.tally.covered[pairs.words] - elsewhere.own[:, None] * covered, 0)
    could_agree = (covered * np.minimum(others_covered, 1)).sum(axis=1)
    best = pairs.best_in_each_reference(together)
    agree = np.minimum(best, 1).sum(axis=1)
    languages = covered.sum(axis=1) + 0.5
    return {
        **association(shared),
        "agree": np.log1p(agree),
        "could_agree": np.log1p(could_agree),
        "agree_share": (agree + 0.3) / (could_agree + 1),
        "of_literal": (best / (others_covered + 0.5)).sum(axis=1) / (could_agree + 0.5),
        "of_words": pairs.best_in_each_reference(together / (with_word + 0.5)).sum(axis=1) / languages,
        "missed": np.log1p(cells.sum((together == 0) * np.minimum(with_word, 3))),
        "cognate": cells.max((pairs.translation_likeness > 0.6) * together / (with_literal + 1)),
    }


def equivalents(elsewhere: Elsewhere) -> Figures:
    """Whether the references' words that go with the literal elsewhere are here too, where they could be."""
    pairs, concepts, profile = elsewhere.pairs, elsewhere.pairs.concepts, elsewhere.tally.translations
    cells = elsewhere.tally.equivalents.cells(pairs.words)
    is_here = concepts.translations.at(pairs.concept[cells.owners], cells.columns) > 0
    dice = elsewhere.shared(cells, profile, is_here).dice
    telling = dice * concepts.covered[pairs.concept[cells.owners], concepts.reference_of[cells.columns]]
    is_cognate = pairs.likeness_to(cells, concepts.translation_sounds) > COGNATE
    return {
        "here": cells.mean(is_here, telling * dice),
        "cognates_here": cells.mean(is_here, telling * is_cognate),
        "polysemy": cells.mean(np.log(concepts.translation_polysemy[cells.columns]), dice**2),
    }
