"""Features from the wordnet's own structure."""

import numpy as np

from synclean.checking.combined.features.values import Features
from synclean.checking.combined.tables.other_senses import OtherSenses

_WHOLE_WORDNET = 15_000  # synsets; in a smaller one it says less that a literal is in no other synset


def ambiguity(others: OtherSenses) -> Features:
    """In how many other synsets the literal and its synonyms are."""
    pairs, senses, weights = others.pairs, others.senses, others.weights
    synonyms, wordnet = pairs.synonyms, pairs.wordnet
    same_pos = senses.sum(weights * (wordnet.pos[senses.columns] == pairs.pos[senses.owners]))
    of_synonyms = others.total[synonyms.columns]
    starts = others.counts.literals.starts
    return {
        "wordnet_size": np.full(len(pairs), np.log1p(min(len(wordnet.synsets), _WHOLE_WORDNET))),
        "synsets": np.log1p(others.total),
        "nowhere_else": others.total == 0,
        "same_pos": np.log1p(same_pos),
        "pos_share": (same_pos + 0.5) / (senses.sum(weights) + 0.6),
        "sizes_elsewhere": senses.mean(np.log(starts[senses.columns + 1] - starts[senses.columns]), weights),
        "synonyms": np.log1p(synonyms.sum(pairs.is_synonym)),
        "alone": synonyms.sum(pairs.is_synonym) == 0,
        "of_synonyms": synonyms.mean(np.log1p(of_synonyms), pairs.is_synonym),
        "of_clearest_synonym": synonyms.max(1 / (1 + of_synonyms), pairs.is_synonym),
        "more_than_synonyms": synonyms.mean(others.total[synonyms.owners] > of_synonyms, pairs.is_synonym),
    }


def synonyms(others: OtherSenses) -> Features:
    """Whether the literal and its synonyms also meet in other synsets."""
    pairs, weights = others.pairs, others.synonym_weights
    synonyms = pairs.synonyms
    one, other = synonyms.owners, synonyms.columns
    here = others.own[one] * others.own[other] * others.counts.is_small[pairs.nodes[one]]
    together = np.maximum(others.counts.together.at(pairs.words[one], pairs.words[other]) - here, 0)
    dice = together / (others.total[one] + others.total[other] + 1)
    return {
        "together": np.log1p(synonyms.max(together * weights, pairs.is_synonym)),
        "share": synonyms.mean(np.minimum(together, 1), weights),
        "dice": synonyms.max(dice * weights, pairs.is_synonym),
        "mean_dice": synonyms.mean(dice, weights),
        "given_synonym": synonyms.max(weights * together / (others.total[other] + 1), pairs.is_synonym),
    }


def trust(others: OtherSenses) -> Features:
    """How the first round rated this pair beside the literal's other pairs, and beside its synonyms."""
    pairs, senses, weights, own = others.pairs, others.senses, others.weights, others.trust
    synonyms, of_synonyms = pairs.synonyms, others.synonym_weights
    return {
        "own": np.log(own / (1 - own)),
        "total_elsewhere": np.log1p(others.total),
        "best_elsewhere": senses.max(weights, weights > 0),
        "mean_elsewhere": senses.mean(weights, weights > 0),
        "better_elsewhere": senses.mean(np.clip(5 * (weights - own[senses.owners]), -1, 1), weights > 0),
        "best_synonym": synonyms.max(of_synonyms, pairs.is_synonym),
        "mean_synonym": synonyms.mean(of_synonyms, pairs.is_synonym),
        "better_synonyms": synonyms.mean(np.clip(5 * (of_synonyms - own[synonyms.owners]), -1, 1), pairs.is_synonym),
    }


def related(others: OtherSenses) -> Features:
    """Whether the literal is also in synsets near this one, by relations or by numbering."""
    pairs, senses, weights = others.pairs, others.senses, others.weights
    ties = others.ties
    positions = pairs.wordnet.positions
    # A synset without a position has NaN, which `fmin` turns into an endless gap.
    gaps = np.fmin(np.abs(positions[senses.columns] - positions[pairs.nodes[senses.owners]]), np.inf)
    return {
        "direct": np.log1p(senses.sum(weights * (ties == 1))),
        "loose": np.log1p(senses.sum(weights * (ties > 0))),
        "independent": np.log1p(senses.sum(weights * (ties > 0) * ~others.is_rival)),
        "neighbours": np.log1p(np.diff(pairs.neighbours.starts))[pairs.synset_of],
        "numbered_next": np.log1p(senses.sum(weights * np.exp(-gaps / 600))),
        "numbered_near": np.log1p(senses.sum(weights * np.exp(-gaps / 6_000))),
        "same_region": senses.mean(np.exp(-gaps / 100_000), weights),
    }
