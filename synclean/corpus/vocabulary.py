"""Merging the pieces' vocabularies into one, in which each word is lemmatised once."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import count
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from synclean.numeric.arrays import Ints, offsets_of
from synclean.numeric.strings import as_lines, pack_groups, pack_searchable_strings, pack_strings
from synclean.text.keys import fold
from synclean.text.lemmas import capitalises_nouns, lemmatiser_for
from synclean.text.tags import TAGS, universal_tags
from synclean.text.tokens import is_word

NO_LEMMA = 0  # the key "", which is the lemma of punctuation
_BOUNDARY = re.compile(r"(?<=[^\W_])[#_=](?=[^\W\d_])")


class FinalVocabulary(NamedTuple):
    arrays: dict[str, Ints]
    renumbered: Ints  # the final number of each type, by the number that `add` gave it
    words: int
    tagged_words: int
    words_with_own_lemma: int


def lemmatise_forms(lang: str, forms: list[str]) -> list[str]:
    lemmatise = lemmatiser_for(lang) or str
    return [lemmatise(form) if is_word(form) else "" for form in forms]


class _Numbering(defaultdict[str, int]):
    """Numbers strings in order of appearance."""

    def __init__(self) -> None:
        super().__init__(count().__next__)

    def number(self, strings: list[str]) -> Ints:
        return np.fromiter(map(self.__getitem__, strings), np.int32, len(strings))

    def number_and_find_new(self, strings: list[str]) -> tuple[Ints, list[str]]:
        known = len(self)
        numbers = self.number(strings)
        is_first = np.diff(np.maximum.accumulate(np.maximum(numbers, known - 1)), prepend=known - 1)
        return numbers, list(map(strings.__getitem__, np.flatnonzero(is_first).tolist()))


class Vocabulary:
    """Numbers the types, and the *keys*: the folded forms and lemmas that look-ups use."""

    def __init__(self, lang: str) -> None:
        self._lang = lang
        self._types = pa.array([], pa.large_string())
        self._keys = _Numbering()
        self._keys.number([""])
        # What is lemmatised: the keys, or where `Spiele` and `spiele` differ, the keys with their capital.
        self._words = _Numbering() if capitalises_nouns(lang) else self._keys
        self._words.number([""])
        self._spellings: list[str] = []
        self._forms: list[Ints] = []  # of each type, as are the next
        self._word_numbers: list[Ints] = []
        self._annotations: dict[int, tuple[str, str]] = {}  # the tag and lemma that a type came with
        self._lemmas: list[str] = [""]  # of each word
        self._counts = np.zeros(0, np.int64)

    def __len__(self) -> int:
        return len(self._types)

    def add(self, types: Sequence[bytes], counts: Ints) -> tuple[Ints, list[str]]:
        """Take in some pieces' types, a line for each. It takes as long as all the types so far would.

        Returns their numbers, and the new forms, whose lemmas `add_lemmas` awaits.
        """
        known = len(self._types)
        lines = pc.split_pattern(pa.array(types, pa.large_binary()), "\n").values.view(pa.large_string())
        numbered = pa.concat_arrays([self._types, lines]).dictionary_encode()
        self._types = numbered.dictionary
        numbers, new = numbered.indices.to_numpy()[known:], self._types[known:].to_pylist()
        self._counts = np.append(self._counts, np.zeros(len(new), np.int64))
        np.add.at(self._counts, numbers, counts)
        if not new:
            return numbers, []
        joined = "\n".join(new)
        forms = fold(joined, self._lang).split("\n")
        for place, token_type in enumerate(new) if "\t" in joined else ():
            if "\t" in token_type:
                new[place], _, _, tag = token_type.split("\t")
                spelling, form, lemma, _ = forms[place].split("\t")
                forms[place] = form or spelling
                self._annotations[len(self._spellings) + place] = tag, _without_boundaries(lemma, forms[place].strip())
        self._spellings += new
        forms = list(map(str.strip, forms))
        word_numbers, new_words = self._keys.number_and_find_new(forms)
        self._forms.append(word_numbers)
        if self._words is not self._keys:
            cased = [f.capitalize() if s.lstrip()[:1].isupper() else f for f, s in zip(forms, new, strict=True)]
            word_numbers, new_words = self._words.number_and_find_new(cased)
        self._word_numbers.append(word_numbers)
        return numbers, new_words

    def add_lemmas(self, lemmas: list[str]) -> None:
        self._lemmas += lemmas

    def finish(self) -> FinalVocabulary:
        """Renumber the keys by falling frequency as a lemma, and the types by their lemma."""
        forms = np.concatenate(self._forms)
        lemmas = self._keys.number(self._lemmas)[np.concatenate(self._word_numbers)]
        tags, has_own_lemma = np.zeros(len(forms), np.uint8), np.zeros(len(forms), bool)
        tag_numbers = self._tag_numbers()
        for number, (tag, lemma) in self._annotations.items():
            tags[number] = tag_numbers[tag]
            if lemma and lemmas[number] != NO_LEMMA:
                lemmas[number], has_own_lemma[number] = self._keys[lemma], True
        keys = list(self._keys)
        counts = np.where(lemmas == NO_LEMMA, 0, self._counts)

        frequency = np.bincount(lemmas, counts, len(keys))
        frequency[NO_LEMMA] = np.inf
        key_order = np.argsort(-frequency, kind="stable")
        key_number = _inverse(key_order)
        by_lemma = pack_groups("lemma", key_number[lemmas], len(keys))
        type_order = by_lemma["lemma_members"]
        type_form = key_number[forms[type_order]]
        arrays: dict[str, Ints] = {
            "type_lemma": key_number[lemmas[type_order]],
            "type_form": type_form,
            "type_tag": tags[type_order],
            "lemma_starts": by_lemma["lemma_starts"],
            "posting_starts": offsets_of(counts[type_order]),
            **pack_groups("form", type_form, len(keys)),
            **pack_strings("spelling", as_lines(map(self._spellings.__getitem__, type_order.tolist()))),
            **pack_searchable_strings("key", as_lines(map(keys.__getitem__, key_order.tolist()))),
        }
        words, tagged, lemmatised = counts.sum(), counts[tags > 0].sum(), counts[has_own_lemma].sum()
        return FinalVocabulary(arrays, _inverse(type_order), int(words), int(tagged), int(lemmatised))

    def _tag_numbers(self) -> dict[str, int]:
        """The place in `TAGS` for each of the corpus's own tags."""
        uses: Counter[str] = Counter()
        for (tag, _), tokens in zip(
            self._annotations.values(), self._counts[list(self._annotations)].tolist(), strict=True
        ):
            uses[tag] += tokens
        return {tag: TAGS.index(universal) for tag, universal in universal_tags(uses, self._lang).items()}


def _without_boundaries(lemma: str, form: str) -> str:
    """The lemma as it is written. Treebanks mark the parts of a word: Finnish `kirja#kauppa`, Estonian `kiire=lt`."""

    def as_written(mark: re.Match[str]) -> str:
        if mark[0] in form:
            return mark[0]
        if " " in form:
            return " "
        part = _BOUNDARY.split(lemma[: mark.start()])[-1]
        return "-" if f"{part}-" in form else ""  # `tv#ohjelma` is the lemma of `tv-ohjelman`.

    return _BOUNDARY.sub(as_written, lemma)


def _inverse(order: Ints) -> Ints:
    places = np.empty(len(order), np.int32)
    places[order] = np.arange(len(order))
    return places
