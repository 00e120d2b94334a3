"""Fitting and cross-validating the weights that link lines to synsets, for `accuracy.py`."""

import numpy as np
from scipy.optimize import minimize

from synclean.grouping.linking import links as linking
from training.group.cases import FOLDS, Case, synset_of_sense_key

FALSELY_MISSING = 0.05


def fit_link_weights(examples: list[tuple[np.ndarray, np.ndarray]]) -> np.ndarray:
    """Conditional logit on words' features and right synsets. No word counts for more than 40 lines."""
    features = np.concatenate([own.reshape(-1, own.shape[2]) for own, _ in examples]).astype(float)
    sizes = np.concatenate([np.full(len(own), own.shape[1]) for own, _ in examples])
    shares = np.concatenate([np.full(len(own), min(1, 40 / len(own))) for own, _ in examples])
    starts = sizes.cumsum() - sizes
    right = starts + np.concatenate([synsets for _, synsets in examples])

    def loss(weights):
        odds = np.exp(features @ weights)
        totals = np.add.reduceat(odds, starts)
        gradient = (odds * (shares / totals).repeat(sizes)) @ features - shares @ features[right]
        return shares @ np.log(totals / odds[right]), gradient

    return minimize(loss, np.zeros(features.shape[1]), jac=True, method="L-BFGS-B").x


def floor_for(words: list[tuple[list, np.ndarray, np.ndarray]], weights: np.ndarray) -> tuple[float, float]:
    """The match that few true senses fall below, and the share that do once their synset is taken away."""
    present, removed = [], []
    for senses, features, right in words:
        synsets, groups = np.unique(right, return_inverse=True)
        fit = linking.sense_fit(senses, features, linking.LinkWeights(*weights, floor=0))
        present += linking.group_fits(fit, groups)[2].tolist()
        for group, synset in enumerate(synsets if len(senses) > 1 else ()):
            without = linking.SenseFit(senses, np.delete(fit.evidence, synset, 1), np.delete(fit.prior, synset), 0)
            removed.append(linking.group_fits(without, groups)[2][group])
    floor = float(np.quantile(present, FALSELY_MISSING))
    return floor, float(np.mean(np.array(removed) < floor))


def with_held_out_links(cases: list[Case], similarities: list) -> list:
    synset_of, features, examples = synset_of_sense_key(), {}, {}
    for at, (name, (word, senses, *_, definitions), gold) in enumerate(cases):
        if senses:
            features[at] = linking.sense_features(similarities[at], len(gold), senses, definitions)
            place_of = {sense.synset.id: place for place, sense in enumerate(senses)}
            right = np.array([place_of.get(synset_of.get(f"{word.word[:-2].lower()}%{key}"), -1) for key in gold])
            if name == "semcor" and (right >= 0).any():
                examples[at] = features[at][right >= 0], right[right >= 0]
    fitted = [fit_link_weights([examples[at] for at in examples if cases[at].fold != fold]) for fold in range(FOLDS)]
    hits = [(own @ fitted[cases[at].fold]).argmax(axis=1) == right for at, (own, right) in examples.items()]
    print(f"  semcor lines whose likeliest synset is right: {np.concatenate(hits).mean():.3f}")
    overall = fit_link_weights(list(examples.values())).round(1)
    floor, found = floor_for([(cases[at].evidence.senses, *examples[at]) for at in examples], overall)
    print(f"  link weights on all words: {overall}; floor {floor:.1f}, which finds {found:.0%} of removed synsets")
    shaped = list(similarities)
    for at, own in features.items():
        weights = linking.LinkWeights(*fitted[cases[at].fold], floor=0)
        shaped[at] = linking.with_senses(similarities[at], linking.sense_fit(cases[at].evidence.senses, own, weights))
    return shaped
