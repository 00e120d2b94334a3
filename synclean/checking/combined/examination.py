"""Gathering all the evidence on pairs, in two rounds."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple, TypeVar

import numpy as np
from scipy.special import expit

from synclean.checking.combined.evidence import FIRST_ROUND, FROM_CORPUS, SECOND_ROUND, measure
from synclean.checking.combined.evidence.corpus import InCorpus
from synclean.checking.combined.evidence.figures import Figures
from synclean.checking.combined.pairs import Elsewhere, Pairs
from synclean.checking.combined.survey import Survey, Tally
from synclean.checking.combined.usage import Usage
from synclean.checking.combined.weights import Inputs, Weights
from synclean.checking.results import LiteralResult
from synclean.numeric.arrays import Bools, Floats, Ints
from synclean.running.progress import Progress, no_progress
from synclean.wordnet.model import Synset

Part = TypeVar("Part")
Result = TypeVar("Result")

_FELLOWS_PER_PART = 12_000
_FEWEST_FOR_KINSHIP = 200  # pairs


class FirstRound(NamedTuple):
    pairs: Pairs
    figures: Figures
    trust: Floats


class Findings(NamedTuple):
    elsewhere: Elsewhere
    figures: Figures
    in_corpus: InCorpus | None


def parts_of(synsets: Sequence[Synset]) -> Iterator[slice]:
    """Stretches of synsets that are small enough to examine at once."""
    start = load = 0
    for end, synset in enumerate(synsets, 1):
        load += len(synset.literals) ** 2
        if load >= _FELLOWS_PER_PART or end == len(synsets):
            yield slice(start, end)
            start, load = end, 0


def in_two_threads(
    function: Callable[[Part], Result], parts: Sequence[Part], stage: str, progress: Progress
) -> list[Result]:
    """About half of the work is in NumPy, which lets another thread run meanwhile."""
    if len(parts) < 2:
        return list(map(function, parts))
    results: list[Result] = []
    threads = ThreadPoolExecutor(2)
    try:
        for result in threads.map(function, parts):
            progress(stage, len(results), len(parts))
            results.append(result)
    finally:
        threads.shutdown(cancel_futures=True)
    return results


def _given(pairs: Pairs) -> tuple[bool, bool]:
    return bool(pairs.concepts.source_name), bool(pairs.concepts.reference_names)


def first_figures(pairs: Pairs) -> Figures:
    return measure(FIRST_ROUND, Elsewhere(pairs, pairs.survey.counted, np.ones(len(pairs))), *_given(pairs))


def inputs_of(pairs: Pairs, corpus: bool) -> Iterator[tuple[Inputs, Bools]]:
    return inputs_of_concepts(pairs.survey, pairs.concept, corpus)


def inputs_of_concepts(survey: Survey, concepts: Ints, corpus: bool) -> Iterator[tuple[Inputs, Bools]]:
    """Which inputs speak of which of these concepts. A synset that the source lacks is judged without it."""
    in_source = survey.concepts.in_source[concepts]
    in_references = (concepts != survey.concepts.none) & bool(survey.concepts.reference_names)
    for source in (True, False):
        for references in (True, False):
            if (chosen := (in_source == source) & (in_references == references)).any():
                yield Inputs(source, references, corpus, survey.is_whole), chosen


class Examiner:
    """A surveyed wordnet after its first round. It examines any synset, of that wordnet or not, in the same way."""

    def __init__(self, survey: Survey, weights: Weights, progress: Progress = no_progress) -> None:
        self.survey, self.weights = survey, weights
        self.first_rounds = in_two_threads(
            lambda part: self.first_round(Pairs(survey, survey.synsets[part], survey.nodes[part])),
            list(parts_of(survey.synsets)),
            "Weighing the wordnet's own evidence",
            progress,
        )
        nodes = np.concatenate([np.zeros(0, np.int64), *(each.pairs.nodes for each in self.first_rounds)])
        words = np.concatenate([np.zeros(0, np.int64), *(each.pairs.words for each in self.first_rounds)])
        self.trusted = Tally(survey, nodes, words, np.concatenate([[], *(each.trust for each in self.first_rounds)]))
        self._kinship = {name: self._mean_of(name) for name in ("cognates.best", "source_spelling.likeness")}

    def _mean_of(self, name: str) -> float:
        """How usual cognates are in this language, which says what it means to have none."""
        values = np.sort(np.concatenate([[], *(each.figures.get(name, []) for each in self.first_rounds)]))
        values = values[~np.isnan(values)]
        return float(values.mean()) if len(values) >= _FEWEST_FOR_KINSHIP else np.nan

    def first_round(self, pairs: Pairs) -> FirstRound:
        figures = {name: values.astype(np.float32) for name, values in first_figures(pairs).items()}  # they are kept
        trust = np.zeros(len(pairs))
        for inputs, chosen in inputs_of(pairs, corpus=False):
            network = self.weights.for_trust(inputs)
            trust[chosen] = expit(-network.log_odds(network.inputs(figures)[chosen]))
        # Rounded, as the last digits of a matrix product depend on how many rows it has.
        return FirstRound(pairs, figures, np.clip(trust, 0.02, 0.98).round(4))

    def second_round(self, first: FirstRound, usage: Usage | None, witnessed: Sequence[LiteralResult]) -> Findings:
        pairs = first.pairs
        elsewhere = Elsewhere(pairs, self.trusted, first.trust)
        figures = first.figures | measure(SECOND_ROUND, elsewhere, *_given(pairs))
        figures |= {f"{name}_unusual": figures[name] - mean for name, mean in self._kinship.items() if name in figures}
        in_corpus = InCorpus(elsewhere, usage, witnessed) if usage else None
        if in_corpus:
            figures |= measure(FROM_CORPUS, in_corpus, *_given(pairs))
        return Findings(elsewhere, figures, in_corpus)
