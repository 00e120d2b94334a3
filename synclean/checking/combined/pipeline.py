"""The combined method on one screen: pairs become features, then scores, then verdicts, then reasons."""

from collections.abc import Sequence
from functools import partial

from synclean.checking.cluster.method import check_all_by_clustering
from synclean.checking.combined.as_given import AsGiven, as_given
from synclean.checking.combined.assembling import Judged, clustered_literals, results_of
from synclean.checking.combined.better_synsets import NodePair, better_synsets
from synclean.checking.combined.better_words import better_words
from synclean.checking.combined.context import Context
from synclean.checking.combined.measuring import FirstRound, Measured, second_round
from synclean.checking.combined.preparing import first_rounds
from synclean.checking.combined.reasons.choosing import reasons_for
from synclean.checking.combined.scoring import score
from synclean.checking.combined.verdicts import verdicts_of
from synclean.checking.forms.faults import Proofread
from synclean.checking.results import CheckResult, SynsetResult
from synclean.checking.second_opinion.asking import LanguageModel
from synclean.checking.second_opinion.opinion import second_opinion
from synclean.checking.second_opinion.reasons import proposed_words, with_answers
from synclean.checking.settings import CheckSettings
from synclean.running.progress import Progress, no_progress
from synclean.running.threads import in_two_threads
from synclean.wordnet.model import Synset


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
    fitting = partial(_fitting, context, shift, settings)
    synsets, words = better_synsets(measured, on_meaning, fitting), better_words(context, given, on_meaning, fitting)
    results = []
    for place in range(len(rounds)):
        reasons = reasons_for(measured[place], scored[place], on_meaning[place])
        reasons = with_answers(reasons, on_meaning[place], opinion, place, settings.threshold_in_use)
        suggested = proposed_words(given[place], on_meaning[place], opinion.answers[place]) | words[place]
        judged = Judged(opinion.scores[place], verdicts[place], reasons, synsets[place], suggested)
        results += results_of(given[place], judged, clustered[place])
    return CheckResult(results, opinion.evidence, list(opinion.remarks))


def measure_all(
    context: Context, rounds: Sequence[FirstRound], settings: CheckSettings, progress: Progress
) -> tuple[list[Measured], list[list[SynsetResult]]]:
    """The features of each round's pairs, and, with a corpus, the published method's results, which some come from."""
    clustered: list[list[SynsetResult]] = [[] for _ in rounds]
    if context.usage:
        synsets = [synset for first in rounds for synset in first.pairs.synsets]
        results = iter(check_all_by_clustering(synsets, context.usage.corpus, settings, progress))
        clustered = [[next(results) for _ in first.pairs.synsets] for first in rounds]

    def measure(place: int) -> Measured:
        return second_round(rounds[place], context, clustered_literals(rounds[place].pairs, clustered[place]))

    return in_two_threads(measure, range(len(rounds)), "Measuring", progress), clustered


def _fitting(
    context: Context, shift: float, settings: CheckSettings, synsets: Sequence[Synset]
) -> dict[NodePair, float]:
    """Those pairs of further synsets that would not be flagged, with their scores."""
    fitting: dict[NodePair, float] = {}
    for measured in measure_all(context, first_rounds(context, synsets), settings, no_progress)[0]:
        scores, pairs = score(measured, context.weights.score, shift).scores, measured.pairs
        listed = zip(pairs.nodes.tolist(), pairs.keys, scores.tolist(), strict=True)
        fitting.update({(node, key): chance for node, key, chance in listed if chance < settings.threshold_in_use})
    return fitting
