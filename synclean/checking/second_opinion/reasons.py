"""What a model's answers add to the reasons and suggestions. Its words are only ever quoted as its own."""

from collections.abc import Sequence

import regex

from synclean.checking.combined.as_given import AsGiven
from synclean.checking.combined.better_words import emptied_synsets
from synclean.checking.combined.reasons.choosing import Reason
from synclean.checking.results import Verdict
from synclean.checking.second_opinion.answers import Answer
from synclean.checking.second_opinion.opinion import Opinion
from synclean.checking.second_opinion.questions import BEST_RATING
from synclean.checking.second_opinion.weighing import CANNOT_TELL
from synclean.text.keys import fold

KIND = "language_model"

_WORD = regex.compile(r"\w[\w '’-]*")


def with_answers(
    reasons: Sequence[Reason], verdicts: Sequence[Verdict], opinion: Opinion, part: int, threshold: float
) -> list[Reason]:
    """The model's answer is the reason where it decided the verdict, and elsewhere it follows our own."""
    new = list(reasons)
    for pair, answer in opinion.answers[part].items():
        own, score = opinion.own_scores[part][pair], opinion.scores[part][pair]
        said = _sentence(opinion.model_name, answer)
        # An unknown pair's score is NaN, which fails both comparisons.
        was_so = own >= min(threshold, score) if verdicts[pair] == "suspect" else own <= max(threshold, score)
        if verdicts[pair] == "unknown" or (was_so and reasons[pair].kind != "no_sign"):
            new[pair] = Reason(reasons[pair].kind, f"{reasons[pair].text}; {said}")
        else:
            new[pair] = Reason(KIND, said)
    return new


def proposed_words(given: AsGiven, verdicts: Sequence[Verdict], answers: dict[int, Answer]) -> dict[int, str]:
    """The model's word for each synset that its suspects would leave empty, by the synset's place."""
    proposed: dict[int, str] = {}
    emptied = set(emptied_synsets(given, verdicts)) if answers else set()
    for pair, answer in sorted(answers.items()):
        place, word = int(given.pairs.synset_of[pair]), _better(answer)
        if word and place in emptied and fold(word) not in map(fold, given.pairs.synsets[place].literals):
            proposed.setdefault(place, word)
    return proposed


def _better(answer: Answer) -> str:
    return answer.better if answer.rating < CANNOT_TELL and _WORD.fullmatch(answer.better) else ""


def _sentence(name: str, answer: Answer) -> str:
    sentence = f"the language model {name} rates it {answer.rating} of {BEST_RATING}"
    if answer.reason:
        sentence += f" (“{answer.reason}”)"
    return f"{sentence} and proposes '{word}'" if (word := _better(answer)) else sentence
