"""The stage between scores and verdicts: choose pairs, weigh the model on control pairs, ask, and make new scores."""

from collections.abc import Sequence
from contextlib import nullcontext
from typing import NamedTuple

import numpy as np

from synclean.checking.combined.as_given import AsGiven
from synclean.checking.combined.context import Context
from synclean.checking.second_opinion import remarks
from synclean.checking.second_opinion.answers import Answer
from synclean.checking.second_opinion.asking import Interview, LanguageModel
from synclean.checking.second_opinion.choosing import chosen_pairs
from synclean.checking.second_opinion.controls import Control, controls_for
from synclean.checking.second_opinion.questions import Question
from synclean.checking.second_opinion.weighing import FEWEST_CONTROLS, FITTED, Skill, blended, skill_of
from synclean.checking.settings import CheckSettings
from synclean.numeric.arrays import Floats
from synclean.running.progress import Progress


class Opinion(NamedTuple):
    """What a model made of the scores. The first three have an item for each part of the wordnet."""

    scores: Sequence[Floats]
    own_scores: Sequence[Floats]  # As they were before.
    answers: Sequence[dict[int, Answer]]  # By pair, for those whose score has taken in an answer.
    model_name: str = ""
    evidence: Sequence[str] = ()
    remarks: Sequence[str] = ()


def second_opinion(
    model: LanguageModel | None,
    context: Context,
    parts: Sequence[AsGiven],
    scores: Sequence[Floats],
    shift: float,
    settings: CheckSettings,
    progress: Progress,
) -> Opinion:
    """Without a model, or with one that fails on the control pairs, the scores stay exactly as they are."""
    unchanged = Opinion(scores, scores, [{} for _ in parts])
    if model is None or not settings.second_opinion:
        return unchanged
    name, controls = model.options.name, _controls(model, context)
    chosen = chosen_pairs(parts, scores, settings, model.options.limit - len(controls))
    questions = [question for part in chosen for question in part.values()]
    if not questions:
        return unchanged._replace(remarks=[remarks.NOTHING_TO_ASK])
    if len(controls) < FEWEST_CONTROLS:
        return unchanged._replace(remarks=[remarks.NO_CONTROLS])

    interview, skill = _interview(model, controls, questions, progress)
    told = [remarks.on_skill(name, skill, len(controls)), remarks.on_cost(interview, questions, skill)]
    if not skill.weight:
        return unchanged._replace(remarks=told)
    new_scores, answers = [], []
    for own, part in zip(scores, chosen, strict=True):
        given = {pair: interview.answers[each] for pair, each in part.items() if each in interview.answers}
        ratings = np.full(len(own), np.nan)
        ratings[list(given)] = [answer.rating for answer in given.values()]
        new_scores.append(blended(own, ratings, skill, shift, FITTED))
        answers.append(given)
    return Opinion(new_scores, scores, answers, name, [remarks.evidence(name, sum(map(len, answers)), skill)], told)


def weigh(model: LanguageModel, context: Context, progress: Progress) -> None:
    """Ask a language's control pairs now, so that no request has to wait for them."""
    if len(controls := _controls(model, context)) >= FEWEST_CONTROLS:
        _interview(model, controls, [], progress)


def _controls(model: LanguageModel, context: Context) -> list[Control]:
    return controls_for(context)[: model.options.limit // 4 * 2]


def _interview(
    model: LanguageModel, controls: Sequence[Control], questions: Sequence[Question], progress: Progress
) -> tuple[Interview, Skill]:
    """The control pairs go first, among as many real ones. Nothing more is spent on a model that fails on them."""
    tests = [control.question for control in controls]
    new_tests, new_questions = model.unasked(tests), model.unasked(set(questions) - set(tests))
    total = len(new_tests) + len(new_questions)
    announcement = remarks.announcement(model.options.name, len(new_questions), len(new_tests))
    interview = Interview(model, lambda done: progress(announcement, done, total))
    # A server's workers may all meet a new language at once, and only one of them should pay for its control pairs.
    with model.store.lock() if new_tests else nullcontext():
        interview.ask([*tests, *new_questions[: len(new_tests)]])
    model.given_up.update(set(tests) - interview.answers.keys())
    skill = skill_of(controls, interview.answers)
    if skill.weight:
        interview.ask(questions)
    return interview, skill
