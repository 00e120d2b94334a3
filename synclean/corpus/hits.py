"""The places where a literal occurs."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Sequence
from typing import TYPE_CHECKING
from zlib import crc32

import numpy as np

from synclean.arrays import Ints, run_starts

if TYPE_CHECKING:
    from synclean.corpus.corpus import Corpus

_NOWHERE = np.zeros(0, np.int64)


class Hits(ABC):
    __slots__ = ("_corpus", "_draw", "count", "key", "types")

    def __init__(self, corpus: "Corpus", key: str, types: Sequence[int], count: int) -> None:
        self._corpus = corpus
        self._draw: tuple[tuple[int, int], Ints] | None = None
        self.key = key
        self.types = types  # those of the literal's words, whether or not they occur together
        self.count = count

    @abstractmethod
    def starts(self, numbers: Ints | None = None) -> Ints:
        """Where the hits start, in a fixed order that need not be the corpus's; or only those with these numbers."""

    @abstractmethod
    def spans(self, first: int = 0, last: int | None = None) -> tuple[Ints, Ints]:
        """Where the hits start and end, in corpus order; or a slice of them."""

    @abstractmethod
    def identity(self) -> Hashable:
        """Equal for literals that have the same hits."""

    def lemmas(self) -> set[int]:
        """The lemmas of the literal's words."""
        return set(map(self._corpus.type_lemma.data.__getitem__, self.types))

    def draw_sentences(self, most: int, seed: int = 0) -> Ints:
        """Up to `most` of the sentences with a hit, shuffled by the key and seed. Time grows with `most` alone."""
        remembered = self._draw
        if remembered and remembered[0] == (most, seed):
            return remembered[1]
        random = np.random.Generator(np.random.SFC64(seed << 32 | crc32(self.key.encode(errors="replace"))))
        tried = most + most // 4
        while True:
            numbers = random.choice(self.count, tried, replace=False, shuffle=False) if tried < self.count else None
            sentences = self._corpus.sentences_of(np.sort(self.starts(numbers)))
            sentences = sentences[run_starts(sentences)]
            if numbers is None or len(sentences) >= most:
                break
            tried *= 2
        random.shuffle(sentences)
        if most <= 2**11:
            self._draw = (most, seed), sentences[:most]
        return sentences[:most]


class WordHits(Hits):
    """Every token of some types. They are counted and sampled without reading all their postings."""

    __slots__ = ("_slices",)

    def __init__(self, corpus: "Corpus", key: str, types: Sequence[int]) -> None:
        starts = corpus.posting_starts.data
        if isinstance(types, range):
            self._slices = [(starts[types.start], starts[types.stop])]
        else:
            self._slices = [(starts[number], starts[number + 1]) for number in types]
        super().__init__(corpus, key, types, sum(end - start for start, end in self._slices))

    def starts(self, numbers: Ints | None = None) -> Ints:
        postings = self._corpus.postings
        if numbers is None:
            return np.concatenate([_NOWHERE, *(postings[start:end] for start, end in self._slices)])
        first, last = np.array(self._slices).T
        ends = (last - first).cumsum()
        return postings.take(numbers + (last - ends).take(ends.searchsorted(numbers, "right"))).astype(np.int64)

    def spans(self, first: int = 0, last: int | None = None) -> tuple[Ints, Ints]:
        postings, bounds = self._corpus.postings, self._corpus.posting_starts.data
        heads = (postings[bounds[number] : bounds[number + 1]][:last] for number in self.types)
        starts = np.sort(np.concatenate([_NOWHERE, *heads]))[first:last]
        return starts, starts + 1

    def identity(self) -> Hashable:
        return tuple(self.types)


class PhraseHits(Hits):
    """Stretches of tokens, in corpus order."""

    __slots__ = ("_ends", "_starts")

    def __init__(
        self, corpus: "Corpus", key: str, types: Sequence[int], starts: Ints = _NOWHERE, ends: Ints = _NOWHERE
    ) -> None:
        super().__init__(corpus, key, types, len(starts))
        self._starts, self._ends = starts, ends

    def starts(self, numbers: Ints | None = None) -> Ints:
        return self._starts if numbers is None else self._starts[numbers]

    def spans(self, first: int = 0, last: int | None = None) -> tuple[Ints, Ints]:
        return self._starts[first:last], self._ends[first:last]

    def identity(self) -> Hashable:
        return self._starts.tobytes(), self._ends.tobytes()
