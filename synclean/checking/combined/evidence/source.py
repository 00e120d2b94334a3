"""Evidence from the wordnet that the literals were translated from."""

import numpy as np

from synclean.checking.combined.concepts import SENSE_FACTS
from synclean.checking.combined.evidence.figures import Figures, association
from synclean.checking.combined.pairs import Elsewhere
from synclean.numeric.arrays import Floats
from synclean.numeric.sparse import Table
from synclean.text.sounds import COGNATE, Words

_FROM_REFERENCES = ("usual", "dominant", "translated")
_FAINT_LIKENESS = 0.6  # among a dozen words, one is this alike by chance


def alignment(elsewhere: Elsewhere) -> Floats:
    """For each of the synset's source words, how likely the literal is its translation, up to a factor."""
    _, together, with_word, _ = elsewhere.source_words
    alike = elsewhere.pairs.source_likeness
    return (together + 0.02) * (together + 0.3) / (with_word + 1) + 0.5 * alike * (alike > COGNATE)


def sense(elsewhere: Elsewhere) -> Figures:
    """Whether this is a rare sense of an ambiguous source word, which a dictionary's translation seldom fits."""
    pairs = elsewhere.pairs
    cells, weights = pairs.source_words, alignment(elsewhere)
    figures = {"words": np.log1p(cells.counts)}
    for name, values in zip(SENSE_FACTS, pairs.concepts.senses[cells.places].T, strict=True):
        if pairs.concepts.reference_names or name not in _FROM_REFERENCES:
            figures[name] = cells.mean(values, weights)
            figures[f"mean_{name}"] = cells.mean(values)
            figures[f"best_{name}"] = cells.max(-values if name in ("polysemy", "rank") else values)
    return figures


def translation(elsewhere: Elsewhere) -> Figures:
    """Whether the literal translates these source words in their other senses, and in which."""
    pairs, shared = elsewhere.pairs, elsewhere.source_words
    cells, together, with_word, _ = shared
    all_senses = elsewhere.tally.sense_shares.at(pairs.words[cells.owners], cells.columns)
    other_senses = np.maximum(all_senses - elsewhere.own[cells.owners] * cells.values, 0)
    in_rivals = elsewhere.homes.sum(elsewhere.weights * (elsewhere.namesake == 1))
    return {
        **association(shared),
        "words": np.log1p(cells.sum(np.minimum(together, 1))),
        "most": np.log1p(cells.max(together)),
        "missed": np.log1p(cells.sum(with_word * (together == 0))),
        "missed_clear_word": cells.max((together == 0) * (with_word > 0) / (1 + with_word)),
        "main_senses": cells.max(other_senses),
        "main_senses_aligned": cells.mean(other_senses, alignment(elsewhere)),
        "rivals": np.log1p(in_rivals),
        "rivals_of_other_pos": np.log1p(elsewhere.homes.sum(elsewhere.weights * (elsewhere.namesake == 0.5))),
        "rival_share": in_rivals / (elsewhere.homes.sum(elsewhere.weights) + 0.3),
    }


def gloss(elsewhere: Elsewhere) -> Figures:
    """Whether the literal translates a word of the gloss, or its other glosses use this synset's source words."""
    pairs, tally = elsewhere.pairs, elsewhere.tally
    in_gloss = elsewhere.shared(pairs.concepts.gloss_lemmas.cells(pairs.concept), tally.word_lemmas, False)
    in_others = elsewhere.shared(pairs.concepts.word_lemmas.cells(pairs.concept), tally.gloss_lemmas, False)
    return {
        "translates": in_gloss.cells.max(in_gloss.dice),
        "translates_share": in_gloss.cells.mean(np.minimum(in_gloss.together, 1), in_gloss.cells.values**2),
        "mentioned": in_others.cells.max(in_others.dice),
        "mentioned_share": in_others.cells.mean(np.minimum(in_others.together, 1)),
    }


def cognates_nearby(elsewhere: Elsewhere) -> Figures:
    """Whether the literal resembles a word of the gloss, or a source word of a related synset."""
    pairs, concepts = elsewhere.pairs, elsewhere.pairs.concepts

    def best(table: Table, sounds: Words) -> Floats:
        cells = table.cells(pairs.concept)
        return np.fmax(cells.max(pairs.likeness_to(cells, sounds)), _FAINT_LIKENESS)

    return {
        "in_gloss": best(concepts.telling_lemmas, concepts.lemma_sounds),
        "in_related": best(concepts.nearby_words, concepts.word_sounds),
    }
