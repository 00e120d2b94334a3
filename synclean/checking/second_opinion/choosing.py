"""Which pairs to ask about: those where an answer is likeliest to change the verdict or the top of the queue."""

from collections.abc import Sequence
from itertools import islice

import numpy as np

from synclean.checking.combined.as_given import AsGiven
from synclean.checking.combined.tables.pairs import Pairs
from synclean.checking.second_opinion.questions import Question, question_about
from synclean.checking.settings import CheckSettings
from synclean.knowledge.concepts import PARTS_OF_SPEECH
from synclean.numeric.arrays import Floats

_TOP_OF_QUEUE = 200  # An editor reads about so many pairs at a sitting.
_TOP_MATTERS = 20  # A right pair at the very top does so many times the harm of a wrong verdict elsewhere.
_UNKNOWN = 0.3  # An answer always changes this verdict, but mostly to `fits`, which changes no editor's work.


def chosen_pairs(
    parts: Sequence[AsGiven], scores: Sequence[Floats], settings: CheckSettings, most: int
) -> list[dict[int, Question]]:
    """For each part, the question of each chosen pair."""
    listed = [(place, pair) for place, given in enumerate(parts) for pair in _open_pairs(given)]
    open_scores = np.array([scores[place][pair] for place, pair in listed])
    priorities = priorities_of(open_scores, _lowest_flagged(open_scores, settings)).tolist()

    def rank(at: int) -> tuple[float, str, str]:
        pairs, pair = parts[listed[at][0]].pairs, listed[at][1]
        return -priorities[at], pairs.synsets[pairs.synset_of[pair]].id, pairs.literals[pair]

    ranked = (listed[at] for at in sorted(range(len(listed)), key=rank))
    questions = (
        (place, pair, question) for place, pair in ranked if (question := question_of(parts[place].pairs, pair))
    )
    chosen: list[dict[int, Question]] = [{} for _ in parts]
    for place, pair, question in islice(questions, most):
        chosen[place][pair] = question
    return chosen


def _open_pairs(given: AsGiven) -> list[int]:
    """No answer could change the verdict on a settled or a malformed literal."""
    is_settled = [literal in (given.proofread[place].given.settled or ()) for place, literal in given.literals]
    return np.unique(given.pair_of[~(np.array(is_settled, bool) | given.is_malformed)]).tolist()


def _lowest_flagged(scores: Floats, settings: CheckSettings) -> float:
    highest = -np.sort(-scores[~np.isnan(scores)])[: settings.top or 0]
    return max(float(highest[-1]), settings.threshold or 0) if len(highest) else settings.threshold_in_use


def priorities_of(scores: Floats, threshold: float) -> Floats:
    """The chance that each verdict is mistaken, times how much that would matter."""
    ranks = np.searchsorted(np.sort(-scores), -scores)
    # Both sides of the threshold meet at a half, wherever it lies.
    as_suspect = (1 - scores) / max(1 - threshold, 1e-6) / 2 * (1 + _TOP_MATTERS * np.exp(-ranks / _TOP_OF_QUEUE))
    as_fitting = scores / max(threshold, 1e-6) / 2
    return np.where(np.isnan(scores), _UNKNOWN, np.where(scores >= threshold, as_suspect, as_fitting))


def question_of(pairs: Pairs, pair: int) -> Question | None:
    """The question about one of the pairs, if anything tells its meaning."""
    place = pairs.synset_of[pair]
    gloss = pairs.concepts.glosses[pairs.concept[pair]] or pairs.synsets[place].gloss
    pos = PARTS_OF_SPEECH[pairs.pos[pair]]
    return question_about(pairs.literals[pair], pairs.wordnet.lang, pos, pairs.source_spellings[place], gloss)
