"""Features from the literal's translations into the source's language, as a bilingual dictionary gives them."""

import numpy as np
from scipy import sparse

from synclean.checking.combined.features.values import Features
from synclean.checking.combined.tables.other_senses import OtherSenses
from synclean.numeric.sparse import Table, dots, incidence

_MOST_TRANSLATIONS = 30


def translations(others: OtherSenses) -> Features:
    """That `berge` translates `bank` says little. That it also translates `shore` says which bank it is."""
    pairs, concepts = others.pairs, others.pairs.concepts
    rows = [sorted(set(map(concepts.spelling_number, words)) - {0}) for words in pairs.back_translations]
    shape = len(pairs), len(concepts.spelling_senses.starts) - 1
    words = Table.of(incidence([row[:_MOST_TRANSLATIONS] for row in rows], shape)).cells(np.arange(len(pairs)))
    senses = concepts.spelling_senses.cells(words.columns)
    pair = words.owners[senses.owners]
    is_here = senses.columns == pairs.concept[pair]
    share = senses.sum(senses.values * is_here)  # Of each translation's uses, in this sense.
    is_source_word = share > 0
    closeness = dots(concepts.vectors, pairs.concept[pair], concepts.vectors, senses.columns)
    closest, usual = senses.max(closeness), senses.mean(closeness, senses.values)

    # How many of the translations each concept has as its source words.
    votes = sparse.csr_array((~is_here * 1.0, (pair, senses.columns)), (len(pairs), concepts.none + 1))
    voted = Table.of(votes).cells(np.arange(len(pairs)))
    matches = words.sum(is_source_word)
    features = {
        "translations": np.log1p(words.counts),
        "matches": np.log1p(matches),
        "matching_share": words.mean(is_source_word),
        "source_words_matched": matches / np.maximum(pairs.source_words.counts, 1),
        "clearest_match": words.max(share),
        "above_best_rival": np.clip(matches - np.nan_to_num(voted.max(voted.values)), -3, 3),
        "closest_other": words.max(closest, ~is_source_word),
        "mean_other": words.mean(usual, ~is_source_word),
        "usual": words.mean(usual),
    }
    is_compared = (words.counts > 0) & concepts.in_source[pairs.concept]
    return {name: np.where(is_compared, values, np.nan) for name, values in features.items()}
