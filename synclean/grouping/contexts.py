"""The tokens around each line's keyword, as arrays."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from synclean.concordance.model import Line
from synclean.corpus.tokenising import tokenise
from synclean.numeric.arrays import Bools, Ints, offsets_of, ranges
from synclean.text.keys import fold
from synclean.text.lemmas import capitalises_nouns, remembering_lemmatiser
from synclean.text.tokens import is_word

LEFT, RIGHT = 0, 1

_CHARACTERS_PER_TOKEN = 12  # generous; text further than this many times the reach is never looked at


@dataclass(frozen=True)
class Contexts:
    """The tokens of some lines, apart from their keywords.

    A *run* is one side of one line, numbered `2 * line + side`. Its tokens go outward from the keyword.
    """

    line_count: int
    runs: Ints  # for each token, rising
    types: Ints  # for each token, its place in the three lists below
    forms: Sequence[str]
    lemmas: Sequence[str]
    tags: Sequence[str]

    @property
    def lines(self) -> Ints:
        return self.runs >> 1

    @property
    def sides(self) -> Ints:
        return self.runs & 1

    @cached_property
    def distances(self) -> Ints:
        """1 for the token next to the keyword."""
        lengths = np.bincount(self.runs, minlength=2 * self.line_count)
        return ranges(np.ones_like(lengths), lengths).astype(np.int32)

    def keep(self, wanted: Bools) -> "Contexts":
        """Only these tokens, moved together."""
        return self if wanted.all() else replace(self, runs=self.runs[wanted], types=self.types[wanted])

    def within(self, reach: int) -> "Contexts":
        return self.keep(self.distances <= reach)

    @cached_property
    def words(self) -> "Contexts":
        """Without punctuation."""
        return self.keep(np.array(list(map(is_word, self.forms)), bool)[self.types])

    def characters(self) -> "Contexts":
        """Each token as its characters, which keep its tag."""
        lengths = np.array(list(map(len, self.forms)), np.int32)
        offsets, own_lengths = offsets_of(lengths).astype(np.int32), lengths[self.types]
        types = ranges(offsets[self.types], own_lengths).astype(np.int32)
        runs = self.runs.repeat(own_lengths)
        # On the left, a token's last character is its nearest.
        mirrored = (offsets[:-1] + offsets[1:] - 1)[self.types].repeat(own_lengths) - types
        characters = list("".join(self.forms))
        tags = [tag for tag, form in zip(self.tags, self.forms, strict=True) for _ in form]
        return Contexts(self.line_count, runs, np.where(runs & 1, types, mirrored), characters, characters, tags)

    def numbered(self, names: Sequence[str]) -> tuple[Ints, list[str]]:
        """For each token the number of its type's name, and the names in sorted order."""
        distinct = sorted(set(names))
        number = {name: at for at, name in enumerate(distinct)}
        return np.array([number[name] for name in names], np.int32)[self.types], distinct


def from_runs(types: Sequence[tuple[str, str, str]], tokens: Ints, lengths: Ints) -> Contexts:
    """From types as (form, lemma, tag), and each run's tokens in reading order."""
    runs = np.arange(len(lengths), dtype=np.int32).repeat(lengths)  # half the memory, which 100,000 lines need
    places, offsets = np.arange(len(tokens), dtype=np.int32), offsets_of(lengths).astype(np.int32)
    outward = np.where(runs & 1, places, (offsets[:-1] + offsets[1:] - 1)[runs] - places)
    forms, lemmas, tags = zip(*types, strict=True) if types else ((), (), ())
    return Contexts(len(lengths) // 2, runs, tokens[outward], forms, lemmas, tags)


def spelling_lemmatiser(lang: str) -> Callable[[str], str]:
    """From a word as it is written to its folded lemma. In German, `Schloss` is no form of `schließen`."""
    lemmatise = remembering_lemmatiser(lang)
    if capitalises_nouns(lang):
        return lambda word: lemmatise(fold(word, lang).capitalize() if word[:1].isupper() else fold(word, lang))
    return lambda word: lemmatise(fold(word, lang))


def read_contexts(lines: Sequence[Line], lang: str, reach: int) -> Contexts:
    """The contexts of these lines, with at least `reach` words a side where they have as many."""
    width = reach * _CHARACTERS_PER_TOKEN
    sides = (side.replace("\n", " ") for line in lines for side in (line.left[-width:], line.right[:width]))
    tokens = tokenise("\n".join(sides).encode(errors="replace"), lang)
    lemmatise = spelling_lemmatiser(lang)
    types = []
    for token_type in tokens.types:
        spelling, _, lemma, tag = token_type.split("\t") if "\t" in token_type else (token_type, "", "", "")
        form = fold(spelling.strip(), lang)
        types.append((form, fold(lemma, lang) if lemma else lemmatise(spelling.strip()), tag))
    return from_runs(types, tokens.ids, np.diff(tokens.breaks, append=len(tokens.ids)))
