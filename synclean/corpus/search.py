"""Finding a look-up key: one word, several words, or a verb whose clitic has moved."""

import re
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from itertools import takewhile

import numpy as np

from synclean.corpus.hits import NOWHERE, Hits, PhraseHits, WordHits
from synclean.corpus.indexed import IndexedText
from synclean.numeric.arrays import Bools, Ints, run_starts
from synclean.text.clitics import Reflexive, detach_reflexive, reflexive_for
from synclean.text.languages import written_without_spaces
from synclean.text.lemmas import lemmatiser_for
from synclean.text.tags import TAGS_OF_POS
from synclean.text.tokens import split_tokens

Spans = tuple[Ints, Ints]

_NO_SPANS: Spans = (NOWHERE, NOWHERE)
_MOST_SEGMENTATIONS = 8
_LONGEST_SEGMENT = 12
_LONGEST_CONTRACTION = 5
_REMEMBERED_WORDS = 2**14
_CLAUSE_END, _CLITIC, _PASSABLE = range(3)  # what a token is to the search for a clitic


class Search:
    def __init__(self, corpus: IndexedText, arrays: Mapping[str, Ints]) -> None:
        self._corpus = corpus
        self._lang = corpus.lang
        self._unspaced = written_without_spaces(corpus.lang)
        self._lemma_starts = corpus.lemma_starts.data
        self._form_starts, self._form_members = arrays["form_starts"].data, arrays["form_members"].data
        self._tags = corpus.type_tag.data
        self._tells_pos = corpus.tagged and not corpus.tags_ignore_context
        self._first_word_type = self._lemma_starts[1]
        self._uncontracted = lru_cache(_REMEMBERED_WORDS)(self._words_in_contraction)
        self._inflected = lru_cache(_REMEMBERED_WORDS)(self._any_inflection)
        self._number_of = lru_cache(_REMEMBERED_WORDS)(corpus.keys.number_of)
        self._kinds = cache(self._kinds_of_types)

    def find(self, key: str, pos: str) -> Hits:
        if key.isalpha() and not self._unspaced and detach_reflexive(key, self._lang) == key:
            return self._single_word(key, pos)
        readings = self._segmentations(key.replace(" ", "")) if self._unspaced else self._readings(key, pos)
        if len(readings) == 1 and len(readings[0]) == 1:
            return self._single_word(readings[0][0], pos)
        found = [spans for words in readings if len((spans := self._phrase(words, pos))[0])]
        if not found:
            return PhraseHits(self._corpus, key)
        parts = [self._inflected(word) for words in readings for word in words]
        return PhraseHits(self._corpus, key, parts, *_united(found))

    def _readings(self, key: str, pos: str) -> list[list[str]]:
        """The ways in which the corpus may have cut the key into tokens."""
        readings = [self._words(detach_reflexive(key, self._lang) if pos in ("v", "") else key)]
        if key.isalpha() or self._corpus.keys.number_of(key):  # `vestirsi`; `U.S.` or `học sinh` in a tokenised file
            readings.append([key])
        if self._corpus.tagged:
            readings.append([part for word in readings[0] for part in self._uncontracted(word)])
            readings.append([part for word in readings[0] for part in re.split("(-)", word) if part])
        return [words for place, words in enumerate(readings) if words not in readings[:place]]

    def _words(self, key: str) -> list[str]:
        if key.replace(" ", "").isalpha():
            return key.split()
        return [token.lstrip() for token in split_tokens(key, self._lang)]

    def _words_in_contraction(self, word: str) -> list[str]:
        """`du` as `de le`, if the corpus splits it so. The words after the first have no spelling of their own."""
        corpus = self._corpus
        key = corpus.keys.number_of(word)
        for number in self._form_members[self._form_starts[key] : self._form_starts[key + 1]] if key else ():
            for start in WordHits(corpus, word, [number]).spans(0, 1)[0].tolist():
                following = corpus.tokens[start + 1 : start + _LONGEST_CONTRACTION].tolist()
                if hidden := list(takewhile(lambda other: not corpus.spellings[other], following)):
                    return [corpus.keys[corpus.type_lemma[part]] for part in (number, *hidden)]
        return [word]

    def _segmentations(self, key: str) -> list[list[str]]:
        """The ways to cut a key into the corpus's words, fewest first. Corpora differ in where they cut."""
        ways: dict[int, list[list[str]]] = {0: [[]]}  # by how many characters they cover
        for end in range(1, len(key) + 1):
            found = []
            for start in range(max(0, end - _LONGEST_SEGMENT), end):
                if start in ways and self._number_of(word := key[start:end]):
                    found += [[*words, word] for words in ways[start]]
            if found:
                ways[end] = sorted(found, key=len)[:_MOST_SEGMENTATIONS] if len(found) > 1 else found
        return ways.get(len(key), []) if key else []

    def _types(self, word: str) -> Sequence[int]:
        """The types that have this word as their lemma or as their form."""
        key = self._corpus.keys.number_of(word)
        if not key:
            return ()
        of_lemma = range(self._lemma_starts[key], self._lemma_starts[key + 1])
        of_form = self._form_members[self._form_starts[key] : self._form_starts[key + 1]]
        if not of_form or (of_form[0] in of_lemma and of_form[-1] in of_lemma):
            return of_lemma
        return sorted({*of_lemma, *of_form})

    def _types_of_lemma(self, word: str, guess: bool) -> Sequence[int]:
        lemmatise = lemmatiser_for(self._lang, guess)
        lemma = lemmatise(word) if lemmatise else word
        return self._types(lemma) if lemma != word else ()

    def _single_word(self, word: str, pos: str) -> WordHits:
        # `été` must not find all of `être`, so its lemma is tried only if the corpus lacks the word itself.
        # A literal is nearly always a lemma already, so guessing at its ending would only find other words.
        types = self._types(word) or self._types_of_lemma(word, guess=False)
        if self._tells_pos and pos in TAGS_OF_POS:
            types = [number for number in types if self._tags[number] in TAGS_OF_POS[pos]]
        return WordHits(self._corpus, word, types)

    def _any_inflection(self, word: str) -> WordHits:
        """In a phrase a word agrees with the others, so `osnovna` in `osnovna šola` stands for all of `osnoven`."""
        types, of_lemma = self._types(word), self._types_of_lemma(word, guess=True)
        return WordHits(self._corpus, word, sorted({*types, *of_lemma}) if of_lemma else types)

    def _phrase(self, words: list[str], pos: str) -> Spans:
        if len(words) < 2:
            return self._single_word(words[0], pos).spans() if words else _NO_SPANS
        for place in (0, 1) if pos in ("v", "") else ():
            if clitic := reflexive_for(words[place], self._lang):
                rest = words[:place] + words[place + 1 :]
                moved = self._near_clitic(self._adjacent(rest, "v"), clitic)
                # In `bati se za` the clitic may also stay inside. Both kinds of hit start at the verb.
                return _united([moved, self._adjacent(words, pos)]) if place == 1 and len(rest) > 1 else moved
        return self._adjacent(words, pos)

    def _adjacent(self, words: list[str], pos: str) -> Spans:
        """Start from the rarest word's postings, and test its neighbours."""
        corpus = self._corpus
        parts = []
        for place, word in enumerate(words):
            if not (part := self._inflected(word)).types:
                return _NO_SPANS
            parts.append((part.count or corpus.word_count + 1, place, part))  # punctuation has no postings
        (_, place, rarest), *others = sorted(parts)
        starts = rarest.starts() - place
        for _, place, part in others:
            starts = starts[_among(corpus.tokens.take(starts + place, mode="clip"), part.types)]
            if not len(starts):
                return _NO_SPANS
        starts.sort()
        starts = starts[starts.searchsorted(0) :]
        starts = starts[starts + len(words) <= corpus.sentence_starts.take(corpus.sentences_of(starts) + 1)]
        if self._tells_pos and pos in ("n", "v"):  # adjectives and adverbs are often made of nouns: `de bonne heure`
            tags = corpus.type_tag[corpus.tokens[starts[:, None] + np.arange(len(words))]]
            starts = starts[np.isin(tags, list(TAGS_OF_POS[pos])).any(axis=1)]
        return starts, starts + len(words)

    def _near_clitic(self, spans: Spans, clitic: Reflexive) -> Spans:
        """The spans that have the clitic within reach and in the same clause."""
        corpus = self._corpus
        starts, ends = spans
        if not len(starts):
            return spans
        kinds, sentences = self._kinds(clitic), corpus.sentences_of(starts)
        near = np.zeros(len(starts), bool)
        for nearest, step, reach, room in (
            (starts - 1, -1, clitic.before, starts - corpus.sentence_starts.take(sentences)),
            (ends, 1, clitic.after, corpus.sentence_starts.take(sentences + 1) - ends),
        ):
            steps = np.arange(reach)[:, None]
            found = kinds.take(corpus.tokens.take(nearest + step * steps, mode="clip"))
            ends_search = (found != _PASSABLE) & (steps < room)
            # The nearest token that ends the search has the greatest code, and its kind is the code's last bit.
            codes = (found + (2 * (reach - steps)).astype(np.uint8)) * ends_search
            near |= codes.max(axis=0, initial=0) & 1 == _CLITIC
        return starts[near], ends[near]

    def _kinds_of_types(self, clitic: Reflexive) -> Ints:
        corpus = self._corpus
        kinds = np.full(len(corpus.type_form), _PASSABLE, np.uint8)
        kinds[: self._first_word_type] = _CLAUSE_END
        for form, kind in {"-": _PASSABLE, **dict.fromkeys(clitic.cited + clitic.other_persons, _CLITIC)}.items():
            if key := corpus.keys.number_of(form):
                kinds[self._form_members[self._form_starts[key] : self._form_starts[key + 1]].tolist()] = kind
        return kinds


def _among(values: Ints, wanted: Sequence[int]) -> Bools:
    """`np.isin` for sorted `wanted`, without its cost for each call."""
    if not wanted:
        return np.zeros(values.shape, bool)
    if wanted[-1] - wanted[0] < len(wanted):
        return (values >= wanted[0]) & (values <= wanted[-1])
    table = np.array(wanted, values.dtype)
    return table.take(table.searchsorted(values), mode="clip") == values


def _united(found: list[Spans]) -> Spans:
    if len(found) == 1:
        return found[0]
    starts, ends = (np.concatenate(side) for side in zip(*found, strict=True))
    order = np.lexsort((-ends, starts))
    order = order[run_starts(starts[order])]
    return starts[order], ends[order]
