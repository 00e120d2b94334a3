"""The combined method on one screen: pairs become features, then scores, then verdicts, then reasons."""

from collections.abc import Sequence
from functools import partial

from synclean.checking.cluster.method import check_all_by_clustering
from synclean.checking.combined.assembling import Judged, clustered_literals, results_of
from synclean.checking.combined.better_synsets import NodePair, better_synsets
from synclean.checking.combined.context import Context
from synclean.checking.combined.measuring import FirstRound, Measured, second_round
from synclean.checking.combined.preparing import first_rounds
from synclean.checking.combined.reasons.choosing import reasons_for
from synclean.checking.combined.scoring import score
from synclean.checking.combined.verdicts import verdicts_of
from synclean.checking.results import SynsetResult
from synclean.checking.settings import DEFAULT_THRESHOLD, CheckSettings
from synclean.running.progress import Progress, no_progress
from synclean.running.threads import in_two_threads
from synclean.wordnet.model import Synset


def judge(
    context: Context, rounds: Sequence[FirstRound], shift: float, settings: CheckSettings, progress: Progress
) -> list[SynsetResult]:
    """A result for each synset of these first rounds. Every list here has an item for each of the rounds."""
    measured, clustered = measure_all(context, rounds, settings, progress)
    scored = in_two_threads(partial(score, network=context.weights.score, shift=shift), measured, "Scoring", progress)
    verdicts = verdicts_of([each.pairs for each in measured], [each.scores for each in scored], settings)
    better = better_synsets(measured, verdicts, partial(_fitting, context, shift, settings))
    results = []
    for place, (scores, signs, contributions) in enumerate(scored):
        reasons = reasons_for(measured[place], signs, contributions, verdicts[place])
        judged = Judged(scores, verdicts[place], reasons, better[place])
        results += results_of(measured[place].pairs, judged, clustered[place])
    return results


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


def _fitting(context: Context, shift: float, settings: CheckSettings, synsets: Sequence[Synset]) -> set[NodePair]:
    """Those pairs of further synsets that would not be flagged."""
    threshold = DEFAULT_THRESHOLD if settings.threshold is None else settings.threshold
    fitting: set[NodePair] = set()
    for measured in measure_all(context, first_rounds(context, synsets), settings, no_progress)[0]:
        fits = score(measured, context.weights.score, shift).scores < threshold
        fitting.update(zip(measured.pairs.nodes[fits].tolist(), measured.pairs.keys[fits], strict=True))
    return fitting
