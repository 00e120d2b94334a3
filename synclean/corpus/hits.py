"""The places where a literal occurs."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Sequence

import numpy as np
import xxhash

from synclean.corpus.indexed import IndexedText
from synclean.numeric.arrays import Ints, run_starts

NOWHERE = np.zeros(0, np.int64)

_LARGEST_REMEMBERED_DRAW = 2**10
_SCRAMBLER = np.uint64(0x9E3779B97F4A7C15)  # odd, so that multiplying by it can be undone
_UNSCRAMBLER = np.uint64(pow(int(_SCRAMBLER), -1, 2**64))


class Hits(ABC):
    __slots__ = ("_corpus", "_draw", "count", "key")

    _corpus: IndexedText
    _draw: tuple[tuple[int, int], Ints] | None
    count: int
    key: str

    @abstractmethod
    def lemmas(self) -> set[int]:
        """The lemmas of the literal's words, if it occurs."""

    @abstractmethod
    def starts(self, numbers: Ints | None = None) -> Ints:
        """Where the hits start, in a fixed order that need not be the corpus's; or only those with these numbers."""

    @abstractmethod
    def spans(self, first: int = 0, last: int | None = None) -> tuple[Ints, Ints]:
        """Where the hits start and end, in corpus order; or a slice of them."""

    @abstractmethod
    def identity(self) -> Hashable:
        """Equal for literals that have the same hits."""

    def draw_sentences(self, most: int, seed: int = 0) -> Ints:
        """Up to `most` of the sentences with a hit, shuffled by the key and seed. Time grows with `most` alone."""
        remembered = self._draw
        if remembered and remembered[0] == (most, seed):
            return remembered[1]
        salt = xxhash.xxh3_64_intdigest(self.key.encode(errors="replace"), seed)
        tried = most + most // 4
        while True:
            # Evenly spaced hits from a seeded start, which reads far less of a frequent word's postings.
            numbers = (
                np.arange(salt % self.count, tried * self.count, self.count) // tried if tried < self.count else None
            )
            sentences = _shuffled_once_each(self._corpus.sentences_of(self.starts(numbers)), salt)
            if numbers is None or len(sentences) >= most:
                break
            tried *= 2
        if most <= _LARGEST_REMEMBERED_DRAW:
            self._draw = (most, seed), sentences[:most]
        return sentences[:most]


def _shuffled_once_each(numbers: Ints, salt: int) -> Ints:
    """One sort by a reversible hash both shuffles and finds repeats. A generator for each literal is far slower."""
    hashes = numbers.view(np.uint64) * _SCRAMBLER
    hashes ^= np.uint64(salt)
    hashes *= _SCRAMBLER
    hashes.sort()
    hashes = hashes[run_starts(hashes)] * _UNSCRAMBLER
    hashes ^= np.uint64(salt)
    hashes *= _UNSCRAMBLER
    return hashes.view(np.int64)


class WordHits(Hits):
    """Every token of some types. They are counted and sampled without reading all their postings."""

    __slots__ = ("types",)

    def __init__(self, corpus: IndexedText, key: str, types: Sequence[int]) -> None:
        self._corpus, self._draw, self.key, self.types = corpus, None, key, types
        self.count = sum([end - start for start, end in self._slices()]) if types else 0

    def _slices(self) -> list[tuple[int, int]]:
        bounds, types = self._corpus.posting_bounds, self.types
        if types and types[-1] - types[0] < len(types):
            return [(bounds[types[0]], bounds[types[-1] + 1])]
        return [(bounds[number], bounds[number + 1]) for number in types]

    def lemmas(self) -> set[int]:
        return set(
            map(self._corpus.type_lemma.data.__getitem__, self.types[:1] if type(self.types) is range else self.types)
        )

    def starts(self, numbers: Ints | None = None) -> Ints:
        postings, slices = self._corpus.postings, self._slices()
        if numbers is None:
            return np.concatenate([NOWHERE, *(postings[start:end] for start, end in slices)])
        if len(slices) == 1:
            return postings.take(numbers + slices[0][0]).astype(np.int64)
        first, last = np.array(slices).T
        ends = (last - first).cumsum()
        return postings.take(numbers + (last - ends).take(ends.searchsorted(numbers, "right"))).astype(np.int64)

    def spans(self, first: int = 0, last: int | None = None) -> tuple[Ints, Ints]:
        postings, bounds = self._corpus.postings, self._corpus.posting_bounds
        heads = (postings[bounds[number] : bounds[number + 1]][:last] for number in self.types)
        starts = np.sort(np.concatenate([NOWHERE, *heads]))[first:last]
        return starts, starts + 1

    def identity(self) -> Hashable:
        return tuple(self.types)


class PhraseHits(Hits):
    """Stretches of tokens, in corpus order."""

    __slots__ = ("_ends", "_starts", "_words")

    def __init__(
        self,
        corpus: IndexedText,
        key: str,
        words: Sequence[WordHits] = (),
        starts: Ints = NOWHERE,
        ends: Ints = NOWHERE,
    ) -> None:
        self._corpus, self._draw, self.key, self.count = corpus, None, key, len(starts)
        self._words, self._starts, self._ends = words, starts, ends

    def lemmas(self) -> set[int]:
        return set().union(*(word.lemmas() for word in self._words))

    def starts(self, numbers: Ints | None = None) -> Ints:
        return self._starts if numbers is None else self._starts[numbers]

    def spans(self, first: int = 0, last: int | None = None) -> tuple[Ints, Ints]:
        return self._starts[first:last], self._ends[first:last]

    def identity(self) -> Hashable:
        return self._starts.tobytes(), self._ends.tobytes()
