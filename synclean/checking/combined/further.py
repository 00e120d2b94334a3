"""Scoring pairs other than the asked ones, to tell whether a better synset or a better word really is better."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from synclean.checking.combined.better_synsets import candidate_moves, synset_after
from synclean.checking.combined.context import Context
from synclean.checking.combined.measuring import Measured, measure_all
from synclean.checking.combined.preparing import first_rounds
from synclean.checking.combined.prescored import Move, Prescored, pack_scores
from synclean.checking.combined.scoring import score
from synclean.checking.results import Verdict
from synclean.checking.settings import CheckSettings
from synclean.io.cache import fingerprint
from synclean.numeric.arrays import Floats, Ints
from synclean.numeric.sharing import built_once, checksum
from synclean.running.progress import Progress, no_progress
from synclean.running.threads import map_in_two_threads
from synclean.wordnet.model import Synset

_SYNSETS_AT_ONCE = 4_000


def scores_by_key(
    context: Context, shift: float, settings: CheckSettings, synsets: Sequence[Synset]
) -> dict[tuple[int, str], float]:
    """The scores of these synsets' pairs by node and look-up key. A pair without evidence has 1."""
    scores: dict[tuple[int, str], float] = {}
    for measured, chances in _scored(context, shift, settings, synsets):
        _note_lowest(scores, measured.pairs.nodes, measured, chances)
    return scores


def fitting_moves(context: Context, shift: float, settings: CheckSettings, moves: Collection[Move]) -> set[Move]:
    """The moves after which the literal would not be flagged."""
    scores = context.prescored.of(moves, settings, shift) if context.prescored and not context.text_vectors else {}
    scores |= _scores_after(context, shift, settings, [move for move in moves if move not in scores])
    return {move for move, chance in scores.items() if chance < settings.threshold_in_use}


def prescore(context: Context, shift: float, progress: Progress) -> Prescored:
    """Score a served wordnet's pairs, and the moves of its suspects. That halves the time of most calls."""
    wordnet, network = context.wordnet, context.weights.score
    # A worker that starts later may find other files, so the name tells all that the scores depend on.
    made_from = fingerprint(
        list(map(repr, wordnet.synsets)),
        [wordnet.knowledge.evidence, context.usage and context.usage.corpus.fingerprint, shift],
        [checksum(each) for each in (context.trusted.literals.values, network.hidden, network.linear)],
    )
    return Prescored(built_once(made_from, lambda: pack_scores(_all_scores(context, shift, progress))), shift)


def _all_scores(context: Context, shift: float, progress: Progress) -> dict[Move, float]:
    settings, synsets = CheckSettings(), list(context.wordnet.synset_at.values())
    scores: dict[Move, float] = {}
    moves: set[Move] = set()
    for start in range(0, len(synsets), _SYNSETS_AT_ONCE):
        progress("Scoring the served wordnet", start, len(synsets))
        for measured, chances in _scored(context, shift, settings, synsets[start : start + _SYNSETS_AT_ONCE]):
            _note_lowest(scores, measured.pairs.nodes, measured, chances)
            verdicts: list[Verdict] = ["suspect" if each >= settings.threshold_in_use else "fits" for each in chances]
            moves.update(candidate_moves(measured, verdicts).values())
    return scores | _scores_after(context, shift, settings, moves - scores.keys())


def _scores_after(
    context: Context, shift: float, settings: CheckSettings, moves: Collection[Move]
) -> dict[Move, float]:
    """The score that each move's literal has afterwards. A synset that several leave alike is scored once."""
    wordnet = context.wordnet
    moves_by_synset: dict[tuple[int, tuple[str, ...]], list[Move]] = {}
    synsets = []
    for move in sorted(moves):
        synset = synset_after(move, wordnet)
        alike = moves_by_synset.setdefault((move[0], tuple(synset.literals)), [])
        if not alike:
            synsets.append(synset)
        alike.append(move)

    scores: dict[tuple[int, str], float] = {}  # By place in `synsets`, since several may have one node.
    start = 0
    for measured, chances in _scored(context, shift, settings, synsets):
        _note_lowest(scores, start + measured.pairs.synset_of, measured, chances)
        start += len(measured.pairs.synsets)
    return {
        (node, word): scores[place, word if (place, word) in scores else wordnet.vocabulary.key_of(word)]
        for place, alike in enumerate(moves_by_synset.values())
        for node, word in alike
    }


def _scored(
    context: Context, shift: float, settings: CheckSettings, synsets: Sequence[Synset]
) -> Iterator[tuple[Measured, Floats]]:
    if not synsets:
        return iter(())
    parts, _ = measure_all(context, first_rounds(context, synsets), replace(settings, tie_features=0), no_progress)
    return map_in_two_threads(lambda each: (each, score(each, context.weights.score, shift).scores), parts)


def _note_lowest(scores: dict[tuple[int, str], float], owners: Ints, measured: Measured, chances: Floats) -> None:
    """Note each pair's score under its owner and look-up key.

    Of two spellings of a word the better counts. NaN fails the comparison, and so leaves 1.
    """
    for owner, key, chance in zip(owners.tolist(), measured.pairs.keys.tolist(), chances.tolist(), strict=True):
        scores[owner, key] = min(scores.get((owner, key), 1.0), chance)
