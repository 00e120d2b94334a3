"""Labelled pairs with their features, measured by the product's own calls."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, fields, replace
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from synclean import CheckSettings, Corpus, open_corpus
from synclean.checking.combined import measuring, preparing
from synclean.checking.combined.context import Counted
from synclean.checking.combined.features.encoder import MODEL
from synclean.checking.combined.features.values import Features
from synclean.checking.combined.measuring import Measured, measure_all
from synclean.checking.combined.model.weights import Weights
from synclean.checking.combined.reasons.signs import signs_of
from synclean.checking.combined.tables.pairs import Pairs, in_parts
from synclean.checking.combined.tables.wordnet import WordnetTable
from synclean.corpus.vectors import WordVectors, word_vectors
from synclean.running.progress import no_progress
from synclean.text.text_vectors import TextVectors
from synclean.wordnet.model import canonical_id
from training.check.datasets import CORPORA, Question, Subject
from training.check.scenarios import Run, Scenario

Column = NDArray[Any]


@dataclass(frozen=True)
class Examples:
    """A row for each label in each scenario."""

    names: list[str]
    matrix: Column  # By row and feature, in half precision, since there are over a million rows.
    wrong: Column  # The chance that the label stands for.
    origin: Column
    subject: Column
    lang: Column
    scenario: Column
    synset: Column
    literal: Column
    is_known: Column  # These are from `signs_of`, without and with the encoder.
    is_accused: Column
    is_known_encoded: Column
    is_accused_encoded: Column

    def __len__(self) -> int:
        return len(self.wrong)

    def rows(self, chosen: Column) -> "Examples":
        return Examples(self.names, *(getattr(self, field.name)[chosen] for field in fields(self)[1:]))

    def columns(self, names: Sequence[str]) -> Column:
        """These features, with NaN for any that the examples lack."""
        places = [self.names.index(name) if name in self.names else -1 for name in names]
        matrix = self.matrix.take(places, axis=1).astype(np.float16, copy=False)
        matrix[:, np.array(places) < 0] = np.nan
        return matrix


def joined(parts: Sequence[Examples]) -> Examples:
    names = sorted({name for part in parts for name in part.names})
    matrix = np.concatenate([part.columns(names) for part in parts])
    others = (np.concatenate([getattr(part, field.name) for part in parts]) for field in fields(Examples)[2:])
    return Examples(names, matrix, *others)


class Measurer:
    """Measures the labelled pairs of any run."""

    def __init__(self, data: Path, encoder: bool) -> None:
        self._data, self._text_vectors = data, TextVectors(MODEL) if encoder else None
        self._corpus = cache(self._open_corpus)

    def _open_corpus(self, lang: str) -> tuple[Corpus, WordVectors] | None:
        if lang not in CORPORA or not (path := self._data / "corpora" / CORPORA[lang]).exists():
            return None
        corpus = open_corpus(path, lang)
        return corpus, word_vectors(corpus)

    def first_round(self, subject: Subject, scenario: Scenario, run: Run) -> Iterator[Examples]:
        wordnet = WordnetTable(run.synsets, run.knowledge)
        counted = Counted.of(wordnet)
        for part in in_parts([question.synset for question in run.questions]):
            pairs = Pairs(wordnet, [question.synset for question in run.questions[part]])
            features = measuring.first_features(pairs, counted)
            yield _examples(
                subject, scenario.name, run.questions[part], pairs, features, np.ones((4, len(pairs)), bool)
            )

    def both_rounds(self, subject: Subject, scenario: Scenario, run: Run, weights: Weights) -> Iterator[Examples]:
        """Only the network for trust is taken from `weights`. Where there is a corpus, pairs come with and without."""
        context, _ = preparing.prepare(run.synsets, run.knowledge, weights, no_progress)
        context = replace(context, text_vectors=self._text_vectors)
        contexts = {scenario.name: context}
        if corpus := self._corpus(subject.wordnet.lang):
            contexts[f"{scenario.name} corpus"] = preparing.with_corpus(context, *corpus)
        synsets = [question.synset for question in run.questions]
        rounds = preparing.first_rounds(context, synsets)
        for name, each in contexts.items():
            parts, _ = measure_all(each, rounds, CheckSettings(tie_features=0), no_progress)
            for part, measured in zip(in_parts(synsets), parts, strict=True):
                pairs, features, clues = measured
                plain = {name: values for name, values in features.items() if not name.startswith("encoder.")}
                without, with_encoder = signs_of(Measured(pairs, plain, clues)), signs_of(measured)
                signs = np.array([without.is_known, without.is_accused, with_encoder.is_known, with_encoder.is_accused])
                yield _examples(subject, name, run.questions[part], pairs, features, signs)


def _examples(
    subject: Subject,
    scenario: str,
    questions: Sequence[Question],
    pairs: Pairs,
    features: Features,
    signs: Column,
) -> Examples:
    place_of = {pair: place for place, pair in enumerate(zip(pairs.synset_of.tolist(), pairs.literals, strict=True))}
    rows = [
        (place_of[place, literal], *label, subject.name, subject.wordnet.lang, scenario, _offset(question), literal)
        for place, question in enumerate(questions)
        for literal, label in question.labels
    ]
    places, wrong, *texts = zip(*rows, strict=True)
    chosen = list(places)
    matrix = np.array(list(features.values()), np.float16).T[chosen]
    columns = [np.array(column, object) for column in texts]
    return Examples(list(features), matrix, np.array(wrong), *columns, *signs[:, chosen])


def _offset(question: Question) -> str:
    return canonical_id(question.synset.id.removeprefix("synset ").removesuffix(" as asked"))
