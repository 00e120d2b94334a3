"""Features from the wordnet that the literals were translated from."""

import numpy as np

from synclean.checking.combined.features.values import Features
from synclean.checking.combined.tables.other_senses import OtherSenses
from synclean.knowledge.concepts import SENSE_FEATURES
from synclean.numeric.arrays import Floats
from synclean.numeric.sparse import Table
from synclean.text.sounds import COGNATE, Sounds

_FAINT_LIKENESS = 0.6  # Among a dozen words, one is this alike by chance.


def alignment(others: OtherSenses) -> Floats:
    """For each of the synset's source words, how likely the literal is its translation, up to a factor."""
    _, together, with_word, _ = others.source_words
    alike = others.pairs.source_likeness
    return (together + 0.02) * (together + 0.3) / (with_word + 1) + 0.5 * alike * (alike > COGNATE)


def sense(others: OtherSenses) -> Features:
    """Whether this is a rare sense of an ambiguous source word, which a dictionary's translation seldom fits."""
    pairs = others.pairs
    cells, weights = pairs.source_words, alignment(others)
    features = {"words": np.log1p(cells.counts)}
    for name, values in zip(SENSE_FEATURES, pairs.concepts.senses[cells.places].T, strict=True):
        features[name] = cells.mean(values, weights)
        features[f"mean_{name}"] = cells.mean(values)
        features[f"best_{name}"] = cells.max(-values if name in ("polysemy", "rank") else values)
    return features


def translation(others: OtherSenses) -> Features:
    """Whether the literal translates these source words in their other senses: `banque` is `bank` elsewhere too."""
    pairs, overlap = others.pairs, others.source_words
    cells, together, with_word, with_literal = overlap
    all_senses = others.counts.sense_shares.at(pairs.words[cells.owners], cells.columns)
    other_senses = np.maximum(all_senses - others.own[cells.owners] * cells.values, 0)
    in_rivals = others.senses.sum(others.weights * (others.namesake == 1))
    return {
        "dice": cells.max(overlap.dice),
        "cover": cells.mean(np.minimum(together, 1)),
        "given_word": cells.max(together / (with_word + 1)),
        "given_literal": cells.max(together / (with_literal + 1)),
        "words": np.log1p(cells.sum(np.minimum(together, 1))),
        "missed": np.log1p(cells.sum(with_word * (together == 0))),
        "main_senses": cells.max(other_senses),
        "rivals": np.log1p(in_rivals),
        "rivals_of_other_pos": np.log1p(others.senses.sum(others.weights * (others.namesake == 0.5))),
        "rival_share": in_rivals / (others.senses.sum(others.weights) + 0.3),
    }


def cognates_nearby(others: OtherSenses) -> Features:
    """Whether the literal resembles a word of the gloss, or a source word of a related synset."""
    pairs, concepts = others.pairs, others.pairs.concepts

    def best(table: Table, sounds: Sounds) -> Floats:
        cells = table.cells(pairs.concept)
        return np.fmax(cells.max(pairs.likeness_to(cells, sounds)), _FAINT_LIKENESS)

    return {
        "in_gloss": best(concepts.telling_lemmas, concepts.lemma_sounds),
        "in_related": best(concepts.nearby_words, concepts.word_sounds),
    }
