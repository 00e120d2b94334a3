"""How much each label counts, and the two networks that are fitted to the labels."""

from collections.abc import Sequence

import numpy as np

from synclean.checking.combined.model.network import Network, standardised
from synclean.numeric.arrays import Floats
from synclean.text.sounds import COGNATE
from training.check.datasets import ADDED, CANDIDATES, JUDGED, PLANTED, SAMPLED
from training.check.examples import Examples
from training.check.networks import Schedule, fit_network

TRUST = Schedule(units=24, steps=3_000, decay=1.0)
SCORE = Schedule(units=40, steps=7_000, members=3, decay=0.4)

# The weight of a row by its origin, in a whole wordnet and elsewhere. People's judgements are nearly all French.
_WEIGHTS = {SAMPLED: (1.0, 0.5), JUDGED: (0.6, 0.2), ADDED: (0.15, 0.08), PLANTED: (0.03, 0.35)}
_FALSE_FRIEND_WEIGHT = 4  # Most cognates of a source word are right, so the few like `banque` need stressing.


def fit(examples: Examples, schedule: Schedule, names: Sequence[str] | None = None) -> Network:
    names = examples.names if names is None else names
    is_whole = np.array([scenario.startswith("whole") for scenario in examples.scenario])
    weights = np.zeros(len(examples))
    for origin, (in_whole, elsewhere) in _WEIGHTS.items():
        weights += (examples.origin == origin) * np.where(is_whole, in_whole, elsewhere)
    is_cognate = examples.columns(["source_spelling.likeness"])[:, 0] > COGNATE
    weights[is_cognate & (examples.origin == PLANTED) & (examples.wrong == 1)] *= _FALSE_FRIEND_WEIGHT
    # Only wordnets' random pairs, and errors planted where people do plant them, may teach how common errors are.
    is_raw = np.array([subject.startswith(CANDIDATES) for subject in examples.subject])
    is_skewed = np.where(examples.origin == PLANTED, is_whole, is_raw | (examples.origin != SAMPLED))
    samples = np.where(is_skewed, examples.origin + examples.subject, "").tolist()
    numbers = {sample: number for number, sample in enumerate(sorted({"", *samples}))}
    offsets = np.array([numbers[sample] for sample in samples])

    # Every other row loses its encoder, so that one network serves with and without it.
    matrix = examples.columns(names)
    hidden = np.random.default_rng(0).random(len(examples)) < 0.5
    matrix[np.ix_(hidden, [name.startswith("encoder.") for name in names])] = np.nan
    return fit_network(names, matrix, examples.wrong, weights, offsets, schedule)


def log_odds_of(network: Network, examples: Examples, encoder: bool = False) -> Floats:
    matrix = examples.columns(network.names)
    if not encoder:
        matrix[:, network.groups.get("encoder", [])] = np.nan
    return network.log_odds(standardised(matrix, network.mean, network.deviation))
