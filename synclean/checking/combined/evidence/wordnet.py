"""Evidence from the wordnet's own structure."""

import numpy as np

from synclean.checking.combined.evidence.figures import Figures
from synclean.checking.combined.pairs import Elsewhere
from synclean.checking.combined.survey import WHOLE_WORDNET


def ambiguity(elsewhere: Elsewhere) -> Figures:
    """In how many other synsets the literal and its fellows are."""
    pairs, homes, weights = elsewhere.pairs, elsewhere.homes, elsewhere.weights
    fellows, survey = pairs.fellows, pairs.survey
    same_pos = homes.sum(weights * (survey.pos[homes.columns] == pairs.pos[homes.owners]))
    of_fellows = elsewhere.total[fellows.columns]
    starts = elsewhere.tally.literals.starts
    return {
        "wordnet_size": np.full(len(pairs), np.log1p(min(len(survey.synsets), WHOLE_WORDNET))),
        "synsets": np.log1p(elsewhere.total),
        "nowhere_else": elsewhere.total == 0,
        "same_pos": np.log1p(same_pos),
        "pos_share": (same_pos + 0.5) / (homes.sum(weights) + 0.6),
        "sizes_elsewhere": homes.mean(np.log(starts[homes.columns + 1] - starts[homes.columns]), weights),
        "fellows": np.log1p(fellows.sum(pairs.is_fellow)),
        "alone": fellows.sum(pairs.is_fellow) == 0,
        "of_fellows": fellows.mean(np.log1p(of_fellows), pairs.is_fellow),
        "of_clearest_fellow": fellows.max(1 / (1 + of_fellows), pairs.is_fellow),
        "more_than_fellows": fellows.mean(elsewhere.total[fellows.owners] > of_fellows, pairs.is_fellow),
    }


def synonyms(elsewhere: Elsewhere) -> Figures:
    """Whether the literal and its fellows also meet in other synsets."""
    pairs, weights = elsewhere.pairs, elsewhere.fellow_weights
    fellows = pairs.fellows
    one, other = fellows.owners, fellows.columns
    here = elsewhere.own[one] * elsewhere.own[other] * elsewhere.tally.is_small[pairs.nodes[one]]
    together = np.maximum(elsewhere.tally.synonyms.at(pairs.words[one], pairs.words[other]) - here, 0)
    dice = together / (elsewhere.total[one] + elsewhere.total[other] + 1)
    return {
        "together": np.log1p(fellows.max(together * weights, pairs.is_fellow)),
        "share": fellows.mean(np.minimum(together, 1), weights),
        "dice": fellows.max(dice * weights, pairs.is_fellow),
        "mean_dice": fellows.mean(dice, weights),
        "given_fellow": fellows.max(weights * together / (elsewhere.total[other] + 1), pairs.is_fellow),
    }


def trust(elsewhere: Elsewhere) -> Figures:
    """How the first round rated this pair beside the literal's other pairs, and beside its fellows."""
    pairs, homes, weights, own = elsewhere.pairs, elsewhere.homes, elsewhere.weights, elsewhere.trust
    fellows, of_fellows = pairs.fellows, elsewhere.fellow_weights
    return {
        "own": np.log(own / (1 - own)),
        "total_elsewhere": np.log1p(elsewhere.total),
        "best_elsewhere": homes.max(weights, weights > 0),
        "mean_elsewhere": homes.mean(weights, weights > 0),
        "better_elsewhere": homes.mean(np.clip(5 * (weights - own[homes.owners]), -1, 1), weights > 0),
        "best_fellow": fellows.max(of_fellows, pairs.is_fellow),
        "mean_fellow": fellows.mean(of_fellows, pairs.is_fellow),
        "better_fellows": fellows.mean(np.clip(5 * (of_fellows - own[fellows.owners]), -1, 1), pairs.is_fellow),
    }


def related(elsewhere: Elsewhere) -> Figures:
    """Whether the literal is also in synsets near this one, by relations or by numbering."""
    pairs, homes, weights = elsewhere.pairs, elsewhere.homes, elsewhere.weights
    ties = pairs.neighbours.at(pairs.synset_of[homes.owners], homes.columns)
    positions = pairs.survey.positions
    gaps = np.nan_to_num(np.abs(positions[homes.columns] - positions[pairs.nodes[homes.owners]]), nan=np.inf)
    return {
        "direct": np.log1p(homes.sum(weights * (ties == 1))),
        "loose": np.log1p(homes.sum(weights * (ties > 0))),
        "independent": np.log1p(homes.sum(weights * (ties > 0) * ~elsewhere.is_rival)),
        "neighbours": np.log1p(np.diff(pairs.neighbours.starts))[pairs.synset_of],
        "numbered_next": np.log1p(homes.sum(weights * np.exp(-gaps / 600))),
        "numbered_near": np.log1p(homes.sum(weights * np.exp(-gaps / 6_000))),
        "same_region": homes.mean(np.exp(-gaps / 100_000), weights),
    }
