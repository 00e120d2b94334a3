"""How far a model is believed, and what its rating does to a score."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from scipy.special import expit, logit

from synclean.checking.second_opinion.answers import Answer
from synclean.checking.second_opinion.controls import Control
from synclean.checking.second_opinion.questions import BEST_RATING, Question
from synclean.numeric.arrays import Floats

FEWEST_CONTROLS = 10
CANNOT_TELL = BEST_RATING / 2

_BEYOND_CHANCE = 3.5  # So many standard errors. Random ratings get that far once in some 4,000 times.
_WEAKEST = 0.5  # Control pairs are easy. A model whose ratings correlate less with their labels knows less than we do.
_EXPLAINABLE = 0.75  # Some control pairs are mistaken themselves, so no model need explain more of their variance.
_USUAL_SCORE = 0.2  # A pair without any other evidence starts from this.
_SUREST = 0.999
_LEAST_DOUBT = 0.05


class Skill(NamedTuple):
    """How a model did on the control pairs."""

    answered: int
    correct: int  # How many it rated on the right side of "cannot tell".
    weight: float  # From 0, which ignores the model, to 1.
    rating_of_right: float  # These two show how the model uses the scale.
    rating_of_wrong: float


class Blend(NamedTuple):
    """The coefficients of a logistic regression on our log-odds and the rating of a model with weight 1."""

    own: float
    doubt: float
    intercept: float


FITTED = Blend(0.3, 0.85, -0.19)  # `python -m training.check.second_opinion.accuracy` fits these.


def skill_of(controls: Sequence[Control], answers: Mapping[Question, Answer]) -> Skill:
    """The weight grows with the share of the labels' variance that the ratings surely explain."""
    answered = [control for control in controls if control.question in answers]
    ratings = np.array([answers[control.question].rating for control in answered], float)
    is_wrong = np.array([control.is_wrong for control in answered], bool)
    correct = np.count_nonzero(np.where(is_wrong, ratings < CANNOT_TELL, ratings > CANNOT_TELL))
    ignored = Skill(len(answered), int(correct), 0.0, BEST_RATING, 0)
    if len(answered) < FEWEST_CONTROLS or is_wrong.all() or not is_wrong.any() or not ratings.std():
        return ignored
    correlation = np.corrcoef(ratings, ~is_wrong)[0, 1]
    # Fisher's transformation gives a correlation a known standard error.
    transformed, error = np.arctanh(np.clip(correlation, -0.99, 0.99)), 1 / np.sqrt(len(answered) - 3)
    if correlation < _WEAKEST or transformed < _BEYOND_CHANCE * error:
        return ignored
    weight = min(np.tanh(transformed - error) ** 2 / _EXPLAINABLE, 1) ** 2
    # Quartiles are not moved by the few control pairs that the dictionary has wrong.
    highest, lowest = np.quantile(ratings[~is_wrong], 0.75), np.quantile(ratings[is_wrong], 0.25)
    return Skill(len(answered), int(correct), float(weight), float(highest), float(min(lowest, highest - 1)))


def blended(scores: Floats, ratings: Floats, skill: Skill, shift: float, blend: Blend) -> Floats:
    """The new scores. Those without a rating stay, and so does an unknown one that the model cannot tell either.

    `shift` is what the scores' log-odds were given for a stated share of errors. The new ones get it too.
    """
    log_odds = np.where(np.isnan(scores), logit(_USUAL_SCORE), logit(scores.clip(1 - _SUREST, _SUREST)) - shift)
    # A rating is read as a chance of being wrong, on the part of the scale that the model uses.
    doubt = ((skill.rating_of_right - ratings) / (skill.rating_of_right - skill.rating_of_wrong)).clip(0, 1)
    chance = _LEAST_DOUBT + (1 - 2 * _LEAST_DOUBT) * doubt
    believed = blend.own * log_odds + blend.doubt * logit(chance) + blend.intercept
    new = expit(log_odds + skill.weight * (believed - log_odds) + shift).round(4)
    return np.where(np.isnan(ratings) | np.isnan(scores) & (ratings == CANNOT_TELL), scores, new)
