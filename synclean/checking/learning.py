"""Weights that are adapted to an editor's decisions on a wordnet."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import compress
from typing import NamedTuple

import numpy as np
from scipy.special import expit
from threadpoolctl import threadpool_limits

from synclean.checking.checker import Checker
from synclean.checking.combined.evidence.figures import Figures
from synclean.checking.combined.fitting.adapting import FEWEST_DECISIONS, Gain, adapted
from synclean.checking.combined.fitting.examples import Label, Question, examples_of
from synclean.checking.combined.fitting.questions import unlabelled
from synclean.checking.combined.method import witness
from synclean.checking.combined.pairs import Pairs
from synclean.checking.combined.weights import Weights
from synclean.checking.settings import CheckSettings
from synclean.checking.validation import split_valid
from synclean.corpus.corpus import Corpus
from synclean.editing.decisions import Decision, match_decisions
from synclean.errors import InputError
from synclean.running.progress import Progress, no_progress
from synclean.wordnet.model import Wordnet


class Learned(NamedTuple):
    weights: Weights  # the checker's own if the gain is not real
    gain: Gain
    unmatched: list[Decision]
    evidence: list[str]


def learn(
    checker: Checker,
    wordnet: Wordnet,
    corpus: Corpus | None,
    decisions: Sequence[Decision],
    progress: Progress = no_progress,
) -> Learned:
    """Adapt the network for this combination of inputs. The wordnet must still have the literals that were decided."""
    if corpus:
        corpus.require_language(wordnet.lang)
    synsets = split_valid(wordnet.synsets)[0]
    matches, unmatched = match_decisions(Wordnet(synsets), decisions)
    if len(matches) < FEWEST_DECISIONS:
        raise InputError(
            f"learning needs at least {FEWEST_DECISIONS} decisions, and {len(matches)} of the {len(decisions)} match "
            "a literal of this wordnet; name the wordnet as it was before they were applied"
        )
    if sum(decision.wrong for decision in unmatched) > sum(match.decision.wrong for match in matches):
        raise InputError("most literals that were found wrong are gone; name the wordnet as it was before that")
    labels: dict[str, dict[str, Label]] = defaultdict(dict)
    for decision, synset, literal in matches:
        labels[synset.id][literal] = Label(decision.wrong, "decided")

    with threadpool_limits(1):
        judge, evidence, _ = checker.combined.study(
            synsets, wordnet.lang or (corpus.lang if corpus else ""), corpus, progress
        )

        def examine(pairs: Pairs) -> Figures:
            progress("Learning", 0, 0)
            witnessed = witness(pairs.synsets, corpus, CheckSettings(tie_features=0), no_progress)
            return judge.findings(judge.examiner.first_round(pairs), witnessed)[0].figures

        usual = {synset.id for synset in compress(judge.survey.synsets, judge.is_usual)}
        decided = sorted((each for each in synsets if each.id in labels and each.id in usual), key=lambda s: s.id)
        if sum(len(labels[each.id]) for each in decided) < FEWEST_DECISIONS:
            raise InputError(
                f"fewer than {FEWEST_DECISIONS} decisions are on synsets that are judged as most of the wordnet is, "
                "with or without the source; decide more"
            )
        questions = [Question(each, labels[each.id]) for each in decided]
        sampled = [synset for synset in judge.sampled_synsets if synset.id in usual] or decided
        weights = judge.examiner.weights
        shipped = weights.for_verdicts(judge.usual_inputs)
        sample = examples_of(list(unlabelled(sampled)), judge.survey, examine)
        inputs = shipped.standardised(sample.columns(shipped.names))
        start = replace(shipped, bias=shipped.bias + judge.shift(None))
        network, gain = adapted(start, examples_of(questions, judge.survey, examine), inputs)
    if gain.is_real:
        # With the wordnet's own share of errors as the fitted one, the next estimate leaves these scores as they are.
        network = replace(network, error_rate=float(np.clip(expit(network.log_odds(inputs)).mean(), 1e-4, 1 - 1e-4)))
        name = judge.usual_inputs.name
        weights = Weights({**weights.networks, name: network}, " ".join(sorted({*weights.adapted_for.split(), name})))
    return Learned(weights, gain, unmatched, evidence)
