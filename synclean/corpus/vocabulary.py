"""Merging the pieces' vocabularies into one, and lemmatising each word once."""

from collections import defaultdict
from itertools import count
from typing import NamedTuple

import numpy as np

from synclean.arrays import Ints, offsets_of
from synclean.corpus.strings import pack_groups, pack_searchable_strings, pack_strings
from synclean.text.keys import fold
from synclean.text.lemmas import lemmatiser_for
from synclean.text.tags import TAGS
from synclean.text.tokens import is_word

NO_LEMMA = 0  # the key "", which is the lemma of punctuation


class FinalVocabulary(NamedTuple):
    arrays: dict[str, Ints]
    renumbered: Ints  # the final number of each type, by the number that `add` gave it
    words: int
    tagged_words: int
    words_with_own_lemma: int


class Vocabulary:
    """Numbers the types, and the *keys*: the folded forms and lemmas that look-ups use."""

    def __init__(self, lang: str) -> None:
        self._lang = lang
        self._lemmatise = lemmatiser_for(lang) or str
        self._types: defaultdict[str, int] = defaultdict(count().__next__)
        self._keys: defaultdict[str, int] = defaultdict(count(1).__next__, {"": NO_LEMMA})
        self._lemma_of_form: dict[str, int] = {}
        self._spellings: list[str] = []
        self._forms: list[int] = []
        self._lemmas: list[int] = []
        self._annotated: dict[int, tuple[int, bool]] = {}  # type: its tag, and whether it came with a lemma
        self._counts = np.zeros(0, np.int64)

    def add(self, types: list[str], counts: Ints) -> Ints:
        """Take in a piece's types, and return their numbers."""
        known = len(self._types)
        numbers = np.fromiter(map(self._types.__getitem__, types), np.int32, len(types))
        if new := list(dict.fromkeys([types[place] for place in np.flatnonzero(numbers >= known).tolist()])):
            self._describe(new)
        self._counts = np.append(self._counts, np.zeros(len(new), np.int64))
        np.add.at(self._counts, numbers, counts)
        return numbers

    def _describe(self, types: list[str]) -> None:
        keys, lemma_of_form = self._keys, self._lemma_of_form
        for token_type, folded in zip(types, fold("\n".join(types), self._lang).split("\n"), strict=True):
            spelling, form, lemma = token_type, folded, ""
            if "\t" in token_type:
                spelling, _, _, tag = token_type.split("\t")
                folded_spelling, form, lemma, _ = folded.split("\t")
                form = form or folded_spelling
                self._annotated[len(self._forms)] = TAGS.index(tag), bool(lemma)
            form = form.strip()
            if lemma and is_word(form):
                lemma_number = keys[lemma]
            elif (lemma_number := lemma_of_form.get(form, -1)) < 0:
                lemma_number = lemma_of_form[form] = keys[self._lemmatise(form)] if is_word(form) else NO_LEMMA
            self._spellings.append(spelling)
            self._forms.append(keys[form])
            self._lemmas.append(lemma_number)

    def finish(self) -> FinalVocabulary:
        """Renumber the keys by falling frequency as a lemma, and the types by their lemma."""
        keys = list(self._keys)
        lemmas, counts = np.array(self._lemmas, np.int64), self._counts
        tags, own_lemma = np.zeros(len(lemmas), np.uint8), np.zeros(len(lemmas), bool)
        if self._annotated:
            tags[list(self._annotated)], own_lemma[list(self._annotated)] = zip(*self._annotated.values(), strict=True)
        word_counts = np.where(lemmas == NO_LEMMA, 0, counts)

        frequency = np.bincount(lemmas, word_counts, len(keys))
        frequency[NO_LEMMA] = np.inf
        key_order = np.argsort(-frequency, kind="stable")
        key_number = _inverse(key_order)
        by_lemma = pack_groups("lemma", key_number[lemmas], len(keys))
        type_order = by_lemma["lemma_members"]
        type_form = key_number[np.array(self._forms, np.int64)[type_order]]
        arrays: dict[str, Ints] = {
            "type_lemma": key_number[lemmas[type_order]],
            "type_form": type_form,
            "type_tag": tags[type_order],
            "lemma_starts": by_lemma["lemma_starts"],
            "posting_starts": offsets_of(word_counts[type_order]),
            **pack_groups("form", type_form, len(keys)),
            **pack_strings("spelling", [self._spellings[number] for number in type_order.tolist()]),
            **pack_searchable_strings("key", [keys[number] for number in key_order.tolist()]),
        }
        words, tagged, lemmatised = word_counts.sum(), word_counts[tags > 0].sum(), word_counts[own_lemma].sum()
        return FinalVocabulary(arrays, _inverse(type_order), int(words), int(tagged), int(lemmatised))


def _inverse(order: Ints) -> Ints:
    places = np.empty(len(order), np.int32)
    places[order] = np.arange(len(order))
    return places
