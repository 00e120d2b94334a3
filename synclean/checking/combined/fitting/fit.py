"""From examples to a calibrated network, and cross-validation of that."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from scipy.special import expit, logit

from synclean.checking.combined.error_rate import estimated_share, shift_to
from synclean.checking.combined.fitting.examples import Examples
from synclean.checking.combined.fitting.material import OTHER_REFERENCES, RELEASED, WORDNETS
from synclean.checking.combined.fitting.questions import ADDED, PLANTED, UNCONFIRMED, UNLABELLED
from synclean.checking.combined.fitting.training import Schedule, averaged, log_odds_of, trained, untrained
from synclean.checking.combined.network import Network
from synclean.checking.combined.weights import Inputs
from synclean.numeric.arrays import Floats

_UNITS = 32
_MEMBERS = 4  # networks that are averaged
_PRETRAINING = Schedule(10_000, decay=0.05, dropped_inputs=0.2, dropped_units=0.3)
_TUNING = Schedule(1_200, rate=2e-3)
_TRUST_TRAINING = Schedule(4_000, decay=0.2)
_TRUST_UNITS = 16
_TRUST_ERROR_RATE = 1 / 3
_ADDED_WEIGHT = 0.5
_DRAFT_WEIGHT = {True: 1.5, False: 0.5}  # by whether there is a source, without which raw translations mislead
_OTHER_REFERENCES_WEIGHT = 0.2
# Planting also decides how large and common the synsets and words with errors are, which must not be learned.
_SKEWED_BY_PLANTING = (
    *("ambiguity.", "trust.", "sense.", "coverage.", "frequency.", "fellows.reliable"),
    *("shape.is_", "shape.length", "shape.spaces"),
)
_PLANTED_SHARE = {True: 0.05, False: 1.0}  # by whether the wordnet is whole: people try lone synsets with intruders


def fit_trust(examples: Examples) -> Network:
    start = untrained(examples, examples.names, _TRUST_UNITS)
    network = trained(start, examples, np.ones(len(examples)), _TRUST_TRAINING)
    return replace(network, bias=shift_to(log_odds_of(network, examples), _TRUST_ERROR_RATE))


class Fit:
    """Networks learn first from the many labels by agreement, then from the few judged and the planted pairs."""

    def __init__(self, examples: Examples, names: Sequence[str], inputs: Inputs) -> None:
        self._inputs = inputs
        self.judged = examples.of(*WORDNETS, ADDED)
        self._planted, self._unlabelled = examples.of(PLANTED).without(_SKEWED_BY_PLANTING), examples.of(UNLABELLED)
        agreed = examples.of(f"{UNCONFIRMED} wolf")
        labelled = examples.of(*WORDNETS, ADDED, PLANTED)
        self._starts = [
            trained(untrained(labelled, names, _UNITS, seed), agreed, _weights(agreed), _PRETRAINING, seed)
            for seed in range(_MEMBERS)
        ]

    def network(self, judged: Examples) -> Network:
        judged_weights, planted_weights = _weights(judged), _weights(self._planted)
        judged_weights[judged.origins == "draft"] *= _DRAFT_WEIGHT[self._inputs.source]
        planted_weights *= _PLANTED_SHARE[self._inputs.whole] * judged_weights.sum() / planted_weights.sum()
        examples, weights = judged + self._planted, np.append(judged_weights, planted_weights)
        network = averaged(
            [trained(start, examples, weights, _TUNING, seed) for seed, start in enumerate(self._starts)]
        )
        released = judged.rows(np.isin(judged.origins, RELEASED))
        network = replace(network, bias=shift_to(log_odds_of(network, released), float(released.wrong.mean())))
        rates = [expit(log_odds_of(network, self.across(name))).mean() for name in RELEASED]
        return replace(network, error_rate=float(np.mean(rates)))

    def across(self, wordnet: str) -> Examples:
        """A sample of all its pairs."""
        return self._unlabelled.rows(self._unlabelled.origins == f"{UNLABELLED} {wordnet}")

    def cross_validated(self, folds: int) -> Floats:
        """Log-odds for `judged`, each from a network that saw neither the pair's synset nor its literal judged."""
        log_odds = np.zeros(len(self.judged))
        for train, test in self.judged.folds(folds):
            network = self.network(self.judged.rows(train))
            log_odds[test] = log_odds_of(network, self.judged.rows(test))
            for name in WORDNETS:
                share = estimated_share(log_odds_of(network, self.across(name)), network.error_rate)
                log_odds[test & (self.judged.origins == name)] += logit(share) - logit(network.error_rate)
        return log_odds


def _weights(examples: Examples) -> Floats:
    added = np.where(np.char.startswith(examples.origins, ADDED), _ADDED_WEIGHT, 1)
    return added * np.where(np.char.endswith(examples.origins, OTHER_REFERENCES), _OTHER_REFERENCES_WEIGHT, 1)
