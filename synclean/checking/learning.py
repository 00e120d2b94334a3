"""Weights that are adapted to an editor's decisions on a wordnet."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from threadpoolctl import threadpool_limits

from synclean.checking.checker import Checker, language_of
from synclean.checking.combined.context import Context
from synclean.checking.combined.encoder_use import EncoderUse
from synclean.checking.combined.measuring import measure_all
from synclean.checking.combined.method import Combined
from synclean.checking.combined.model.adapting import Decided, Gain, adapted
from synclean.checking.combined.model.weights import Weights, read_weights, shipped_weights
from synclean.checking.combined.preparing import first_rounds
from synclean.checking.combined.remarks import evidence_used
from synclean.checking.combined.sampling import sampled_inputs
from synclean.checking.forms.proofreading import Proofreader
from synclean.checking.settings import CheckSettings
from synclean.checking.validation import split_valid
from synclean.corpus.corpus import Corpus
from synclean.editing.decisions import Decision, Match, match_decisions, pair_key
from synclean.errors import InputError
from synclean.running.progress import Progress, no_progress
from synclean.wordnet.model import Wordnet

FEWEST_DECISIONS = 50

_SETTINGS = CheckSettings(tie_features=0)


class Learned(NamedTuple):
    """What `learn` returns. `weights.save(path)` writes the file that `weights=` and `--weights` take."""

    weights: Weights  # Without a real gain they score as before.
    gain: Gain
    unmatched: list[Decision]
    evidence: list[str]


def learn_weights(
    checker: Checker,
    wordnet: Wordnet,
    corpus: Corpus | None,
    decisions: Sequence[Decision],
    progress: Progress = no_progress,
) -> Learned:
    """Adapt the checker's weights. The wordnet must still have the literals that were decided."""
    start = read_weights(checker.weights_file) if checker.weights_file else shipped_weights()
    if start.decisions:
        # Learning afresh from all the decisions also brings weights from an earlier release up to date.
        decided = {pair_key(each.synset, each.literal) for each in decisions}
        decisions = [
            *(each for each in start.decisions if pair_key(each.synset, each.literal) not in decided),
            *decisions,
        ]
        start = shipped_weights()
    synsets = split_valid(wordnet.synsets)[0]
    matches, unmatched = _matched(Wordnet(synsets), decisions)

    combined = Combined(checker.knowledge, start, EncoderUse(checker.uses_encoder))
    lang = language_of(wordnet.lang, corpus, _SETTINGS) or checker.knowledge.language_of(synsets, progress)
    (proofreader, context), _, rounds = combined.contexts.prepare(synsets, lang, corpus, progress)
    context, _ = combined.with_encoder(context, rounds, _SETTINGS, progress)
    progress("Learning", 0, 0)
    with threadpool_limits(1):
        decided_pairs = _measured(context, proofreader, matches)
        sample = sampled_inputs(context)
        network, gain = adapted(start.score, decided_pairs, sample if len(sample) else decided_pairs.inputs)
    weights = replace(start, score=network, decisions=decisions, error_rate=None if gain.is_real else start.error_rate)
    return Learned(weights, gain, unmatched, evidence_used(context, [first.pairs for first in rounds]))


def _matched(wordnet: Wordnet, decisions: Sequence[Decision]) -> tuple[list[Match], list[Decision]]:
    matches, unmatched = match_decisions(wordnet, decisions)
    unmatched = [decision for decision in unmatched if decision.label != "add"]
    if len(matches) < FEWEST_DECISIONS:
        raise InputError(
            f"learning needs at least {FEWEST_DECISIONS} decisions, and {len(matches)} of the {len(decisions)} match "
            "a literal of this wordnet; name the wordnet as it was before they were applied"
        )
    if sum(decision.wrong for decision in unmatched) > sum(match.decision.wrong for match in matches):
        raise InputError("most literals that were found wrong are gone; name the wordnet as it was before that")
    return matches, unmatched


def _measured(context: Context, proofreader: Proofreader, matches: Sequence[Match]) -> Decided:
    """Pairs are measured as a check measures them, in their right spelling."""
    given = {match.synset.id: match.synset for match in matches}
    proofread = {synset_id: proofreader.proofread(given[synset_id]) for synset_id in sorted(given)}
    wrong: dict[tuple[str, str], bool] = {}
    for decision, synset, literal in matches:
        # An editor who keeps one of two twins has found their meaning right.
        pair = synset.id, proofread[synset.id].spelling_of(literal)
        wrong[pair] = decision.wrong and wrong.get(pair, True)
    synsets = [each.corrected for each in proofread.values()]
    inputs, labels, nodes, words = [], [], [], []
    for pairs, features, _ in measure_all(context, first_rounds(context, synsets), _SETTINGS, no_progress)[0]:
        listed = [(pairs.synsets[place].id, x) for place, x in zip(pairs.synset_of, pairs.literals, strict=True)]
        is_decided = np.array([pair in wrong for pair in listed])
        inputs.append(context.weights.score.inputs(features)[is_decided])
        labels += [wrong[pair] for pair in listed if pair in wrong]
        nodes += pairs.nodes[is_decided].tolist()
        words += pairs.words[is_decided].tolist()
    return Decided(np.concatenate(inputs), np.array(labels), nodes, words)
