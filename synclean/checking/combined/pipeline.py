"""The combined method on one screen: pairs become features, then scores, then verdicts, then reasons."""

from collections.abc import Sequence
from functools import partial

from synclean.checking.combined.as_given import AsGiven, as_given
from synclean.checking.combined.assembling import Judged, results_of
from synclean.checking.combined.better_synsets import better_synsets
from synclean.checking.combined.better_words import better_words
from synclean.checking.combined.context import Context
from synclean.checking.combined.further import fitting_moves, scores_by_key
from synclean.checking.combined.measuring import FirstRound, measure_all
from synclean.checking.combined.reasons.choosing import reasons_for
from synclean.checking.combined.scoring import score
from synclean.checking.combined.verdicts import verdicts_of
from synclean.checking.forms.faults import Proofread
from synclean.checking.results import CheckResult
from synclean.checking.second_opinion.asking import LanguageModel
from synclean.checking.second_opinion.opinion import second_opinion
from synclean.checking.second_opinion.reasons import proposed_words, with_answers
from synclean.checking.settings import CheckSettings
from synclean.running.progress import Progress
from synclean.running.threads import in_two_threads


def judge(
    context: Context,
    proofread: Sequence[Proofread],
    rounds: Sequence[FirstRound],
    shift: float,
    model: LanguageModel | None,
    settings: CheckSettings,
    progress: Progress,
) -> CheckResult:
    """A result for each proofread synset, and what is to be said of the language model.

    `rounds` are the first rounds of the corrected literals. Every list here has an item for each of them.
    """
    measured, clustered = measure_all(context, rounds, settings, progress)
    scored = in_two_threads(partial(score, network=context.weights.score, shift=shift), measured, "Scoring", progress)
    given = as_given([each.pairs for each in measured], proofread)
    opinion = second_opinion(model, context, given, [each.scores for each in scored], shift, settings, progress)
    verdicts = verdicts_of(given, opinion.scores, settings)
    on_meaning = list(map(AsGiven.pair_verdicts, given, verdicts, opinion.scores))
    synsets = better_synsets(measured, on_meaning, partial(fitting_moves, context, shift, settings))
    scoring = partial(scores_by_key, context, shift, settings)
    words = better_words(context, given, on_meaning, scoring, settings.threshold_in_use)
    results = []
    for place in range(len(rounds)):
        reasons = reasons_for(measured[place], scored[place], on_meaning[place])
        reasons = with_answers(reasons, on_meaning[place], opinion, place, settings.threshold_in_use)
        suggested = proposed_words(given[place], on_meaning[place], opinion.answers[place]) | words[place]
        judged = Judged(opinion.scores[place], verdicts[place], reasons, synsets[place], suggested)
        results += results_of(given[place], judged, clustered[place])
    return CheckResult(results, opinion.evidence, list(opinion.remarks))
