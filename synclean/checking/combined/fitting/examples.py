"""Labelled pairs with their figures."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from synclean.checking.combined.evidence.figures import Figures
from synclean.checking.combined.examination import parts_of
from synclean.checking.combined.pairs import Pairs
from synclean.checking.combined.survey import Survey
from synclean.numeric.arrays import Bools, Floats
from synclean.text.keys import literal_key
from synclean.wordnet.model import Synset, canonical_id


class Label(NamedTuple):
    wrong: bool
    origin: str  # each origin has its own share of errors, which the figures need not explain


class Question(NamedTuple):
    synset: Synset
    labels: dict[str, Label]  # for some of its literals


@dataclass(frozen=True)
class Examples:
    names: list[str]
    matrix: Floats  # by pair and figure
    wrong: Bools
    origins: NDArray[np.str_]
    synsets: NDArray[np.str_]
    literals: NDArray[np.str_]

    def __len__(self) -> int:
        return len(self.wrong)

    def rows(self, chosen: NDArray[Any]) -> "Examples":
        parts = self.matrix, self.wrong, self.origins, self.synsets, self.literals
        return Examples(self.names, *(part[chosen] for part in parts))

    def of(self, *origins: str) -> "Examples":
        """Those whose origin starts with one of these."""
        return self.rows(np.any([np.char.startswith(self.origins, origin) for origin in origins], axis=0))

    def without(self, prefixes: tuple[str, ...]) -> "Examples":
        """With no evidence in the figures whose names begin so."""
        return replace(self, matrix=np.where([name.startswith(prefixes) for name in self.names], np.nan, self.matrix))

    def __add__(self, other: "Examples") -> "Examples":
        return joined([self, other])

    def columns(self, names: Sequence[str]) -> Floats:
        """These figures, with NaN for any that the examples lack."""
        padded = np.pad(self.matrix, ((0, 0), (0, 1)), constant_values=np.nan)
        return padded[:, [self.names.index(name) if name in self.names else -1 for name in names]]

    def folds(self, count: int, seed: int = 0) -> list[tuple[Bools, Bools]]:
        """Which rows to train on and which to test. No synset and no literal is on both sides."""
        synsets = np.unique(self.synsets, return_inverse=True)[1]
        fold_of = (np.random.default_rng(seed).permutation(len(synsets) and synsets.max() + 1) % count)[synsets]
        words = np.unique([literal_key(literal) for literal in self.literals.tolist()], return_inverse=True)[1]
        tests = [fold_of == fold for fold in range(count)]
        return [(~test & ~np.isin(words, words[test]), test) for test in tests if test.any()]


def joined(parts: Sequence[Examples]) -> Examples:
    names = list(dict.fromkeys(name for part in parts for name in part.names))
    columns = zip(*((p.columns(names), p.wrong, p.origins, p.synsets, p.literals) for p in parts), strict=True)
    return Examples(names, *map(np.concatenate, columns))


def examples_of(questions: Sequence[Question], survey: Survey, examine: Callable[[Pairs], Figures]) -> Examples:
    parts = []
    for part in parts_of([question.synset for question in questions]):
        asked = questions[part]
        pairs = Pairs(survey, [question.synset for question in asked])
        figures = examine(pairs)
        listed = [(asked[place], x) for place, x in zip(pairs.synset_of.tolist(), pairs.literals, strict=True)]
        chosen = np.array([literal in question.labels for question, literal in listed])
        rows = [(*q.labels[x], canonical_id(q.synset.id), x) for q, x in listed if x in q.labels]
        matrix = np.array(list(figures.values()), np.float32).T[chosen]
        parts.append(Examples(list(figures), matrix, *map(np.array, zip(*rows, strict=True))))
    return joined(parts)
