"""Features from the literal's entry in a dictionary of its own language."""

import numpy as np

from synclean.checking.combined.features.values import Features
from synclean.checking.combined.tables.other_senses import OtherSenses
from synclean.knowledge.roles import FEWEST_TO_TELL_A_COPY
from synclean.numeric.arrays import Bools


def entry(others: OtherSenses) -> Features:
    """Whether the dictionary has this pair, this word, and other words for this concept."""
    pairs, senses, counts = others.pairs, others.senses, others.counts
    synonyms, is_tied = pairs.synonyms, pairs.concept != pairs.concepts.none
    listed = counts.literals.cells(pairs.nodes)
    is_other_word = listed.columns != pairs.words[listed.owners]
    in_wordnet = (others.own > 0) & (others.own < 1) & ~_may_be_copied(others)
    is_known = others.total + others.own > 0
    same_pos = senses.sum(others.weights * (pairs.wordnet.pos[senses.columns] == pairs.pos[senses.owners]))
    of_concept = {
        "listed": others.own == 1,
        "listed_in_wordnet": in_wordnet,
        "other_words": np.log1p(listed.sum(listed.values * is_other_word)),
        "like_other_word": listed.max(pairs.likeness_to(listed, pairs.vocabulary.sounds), is_other_word),
        "synonyms_listed": synonyms.mean(others.own[synonyms.columns] == 1, pairs.is_synonym),
    }
    return {
        **{name: np.where(is_tied, values, np.nan) for name, values in of_concept.items()},
        "size": np.full(len(pairs), np.log1p(counts.synset_count)),
        "known": is_known,
        "senses": np.log1p(others.total),
        "surest_sense": senses.max(others.weights),
        "pos_share": np.where(others.total > 0, same_pos / (others.total + 0.1), np.nan),
        "synonyms_known": synonyms.mean(is_known[synonyms.columns], pairs.is_synonym),
    }


def _may_be_copied(others: OtherSenses) -> Bools:
    """A few synsets are too few to tell their own wordnet by, so one that has exactly their words does not vouch."""
    pairs = others.pairs
    if len(pairs.wordnet.pair_nodes) >= FEWEST_TO_TELL_A_COPY:
        return np.zeros(len(pairs), bool)
    listed, synonyms = others.counts.literals.cells(pairs.nodes), pairs.synonyms
    has_ours = synonyms.sum(others.own[synonyms.columns] == 0) == 0
    return has_ours & (listed.sum(listed.values < 1) <= synonyms.counts)
