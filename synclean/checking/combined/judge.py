"""From evidence to scores, verdicts and reasons, for one wordnet and one corpus."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy.special import expit, logit

from synclean.checking.combined.error_rate import estimated_share, stated_shift
from synclean.checking.combined.evidence.spelling import leftover_markup
from synclean.checking.combined.examination import (
    Examiner,
    Findings,
    FirstRound,
    inputs_of,
    inputs_of_concepts,
    parts_of,
)
from synclean.checking.combined.facts import Facts
from synclean.checking.combined.network import Network
from synclean.checking.combined.pairs import Pairs
from synclean.checking.combined.reasons import give_reasons
from synclean.checking.combined.usage import Usage
from synclean.checking.combined.weights import Inputs
from synclean.checking.results import LiteralResult, SynsetResult
from synclean.numeric.arrays import Bools, Floats
from synclean.wordnet.model import Synset

_SAMPLED_SYNSETS = 2_000  # from which the share of errors is estimated
_MALFORMED = 0.999


class _Weighed(NamedTuple):
    network: Network
    chosen: Bools
    inputs: Floats


class Judge:
    def __init__(self, examiner: Examiner, usage: Usage | None) -> None:
        self.examiner, self.usage, self.survey = examiner, usage, examiner.survey
        concepts, whole = self.survey.concepts, self.survey.is_whole
        self.inputs = Inputs(bool(concepts.source_name), bool(concepts.reference_names), usage is not None, whole)
        tied = self.survey.concepts_of(np.array(self.survey.nodes, np.int64))
        groups = inputs_of_concepts(self.survey, tied, self.inputs.corpus)
        # The inputs that speak of most synsets, and those synsets: a source whose ids differ may speak of none.
        self.usual_inputs, self.is_usual = max(
            groups, key=lambda group: group[1].sum(), default=(self.inputs, tied > 0)
        )
        self._fitted_rate = examiner.weights.for_verdicts(self.usual_inputs).error_rate

    @property
    def sampled_synsets(self) -> list[Synset]:
        nodes = sorted(self.survey.synset_at)
        return [self.survey.synset_at[node] for node in nodes[:: len(nodes) // _SAMPLED_SYNSETS + 1]]

    @cached_property
    def _sample(self) -> Floats:
        """Log-odds from across the wordnet. The clustering is left out, so that they hold for any settings."""
        synsets = self.sampled_synsets
        sample: list[Floats] = [np.zeros(0)]
        for part in parts_of(synsets):
            pairs = Pairs(self.survey, synsets[part])
            findings = self.examiner.second_round(self.examiner.first_round(pairs), self.usage, self._counted(pairs))
            sample.append(_log_odds(self._weighed(findings), self._fitted_rate)[self._has_evidence(findings)])
        return np.concatenate(sample)

    def _counted(self, pairs: Pairs) -> list[LiteralResult]:
        if not self.usage:
            return []
        pos = [pairs.synsets[place].part_of_speech for place in pairs.synset_of.tolist()]
        counts = (hits.count for hits in map(self.usage.corpus.find, pairs.literals, pos))
        return [LiteralResult("", "unknown", None, "", None, count) for count in counts]

    @cached_property
    def estimated_rate(self) -> float:
        return estimated_share(self._sample, self._fitted_rate)

    def shift(self, stated_rate: float | None) -> float:
        """What the wordnet's share of errors adds to all log-odds."""
        if stated_rate is None:
            return float(logit(self.estimated_rate) - logit(self._fitted_rate))
        return stated_shift(self._sample, self._fitted_rate, stated_rate)

    def findings(self, first: FirstRound, results: Sequence[SynsetResult]) -> tuple[Findings, list[LiteralResult]]:
        """The evidence on the pairs of these results, which hold what the clustering found; and each pair's result."""
        by_literal = [{judged.literal: judged for judged in result.literals} for result in results]
        pairs = first.pairs
        judged = [by_literal[at][literal] for at, literal in zip(pairs.synset_of.tolist(), pairs.literals, strict=True)]
        return self.examiner.second_round(first, self.usage, judged), judged

    def judge(self, first: FirstRound, results: Sequence[SynsetResult], shift: float, threshold: float) -> None:
        """Replace the clustering's verdicts in `results` by the combined ones."""
        findings, judged = self.findings(first, results)
        pairs, weighed = first.pairs, self._weighed(findings)
        scores = expit(_log_odds(weighed, self._fitted_rate) + shift).round(4)
        known, facts = self._has_evidence(findings), Facts(findings, scores >= threshold)
        for network, chosen, inputs in weighed:
            for against in (True, False):
                if (wanted := (known & ((scores >= threshold) == against))[chosen]).any():
                    places = np.flatnonzero(chosen)[wanted].tolist()
                    reasons = give_reasons(facts, places, network, inputs[wanted], against)
                    for pair, reason, score in zip(places, reasons, scores[places].tolist(), strict=True):
                        result = judged[pair]
                        result.verdict, result.score, result.reason = "suspect" if against else "fits", score, reason
                        result.better_synset = self._id_of(facts.better_node(pair)) if against else ""
        for pair in np.flatnonzero(~known).tolist():
            result = judged[pair]
            result.verdict, result.score, result.reason = "unknown", None, self._missing(facts, pair)
        for pair, result in enumerate(judged):
            if leftover_markup(result.literal) and (
                markup := leftover_markup(result.literal, facts.source_words(pair))
            ):
                result.verdict, result.score = "suspect" if threshold <= _MALFORMED else "fits", _MALFORMED
                result.reason, result.better_synset = f"malformed: {markup!r} looks like leftover markup", ""
        concepts = self.survey.concepts_of(pairs.synset_nodes).tolist()
        for whole, concept, words in zip(results, concepts, pairs.source_spellings, strict=True):
            whole.gloss, whole.source_words = whole.synset.gloss or pairs.concepts.glosses[concept], tuple(words)

    def _weighed(self, findings: Findings) -> list[_Weighed]:
        return [
            _Weighed(
                network := self.examiner.weights.for_verdicts(inputs), chosen, network.inputs(findings.figures)[chosen]
            )
            for inputs, chosen in inputs_of(findings.elsewhere.pairs, self.inputs.corpus)
        ]

    def _has_evidence(self, findings: Findings) -> Bools:
        pairs, figures = findings.elsewhere.pairs, findings.figures
        in_corpus = ~np.isnan(figures.get("contexts.all", np.nan)) | ~np.isnan(figures.get("cluster.score", np.nan))
        has_source_words = ~np.isnan(figures["source_spelling.likeness"])
        is_tied = pairs.concept != pairs.concepts.none
        return is_tied | has_source_words | in_corpus | (findings.elsewhere.total > 0) | self.inputs.whole

    def _missing(self, facts: Facts, pair: int) -> str:
        if not self.usage:
            corpus = "no corpus"
        elif facts.figure("frequency.reliability", pair) > 0:
            corpus = "no other literal to compare it with in the corpus"
        else:
            corpus = "rare or absent in the corpus"
        has_wordnets = self.inputs.source or self.inputs.references
        return f"{corpus}, and {'no source or reference has this synset' if has_wordnets else 'no source wordnet'}"

    def _id_of(self, node: int) -> str:
        return self.survey.synset_at[node].id if node >= 0 else ""


def _log_odds(weighed: Sequence[_Weighed], rate: float) -> Floats:
    """As if every network had been fitted at this share of errors."""
    log_odds = np.zeros(len(weighed[0].chosen))
    for network, chosen, inputs in weighed:
        log_odds[chosen] = network.log_odds(inputs) + (logit(rate) - logit(network.error_rate))
    return log_odds
