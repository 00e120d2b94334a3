"""Inflected forms where a dictionary has another headword: `primates` for `primate`."""

from bisect import bisect_left
from functools import cached_property, lru_cache
from typing import NamedTuple

from rapidfuzz.distance import Prefix

from synclean.checking.forms.lexicon import MOST_REPEATS, Lexicon
from synclean.checking.forms.meaning import Meaning, is_written_as_name, resembles_more

_MOST_MODELS = 200  # An ending is tried on so many headwords.
_FEWEST_MODELS = 5
# From these shares of its results on, in the dictionary and with the wordnet, an ending makes words of their own.
# Dictionaries list many feminine adjectives, which are no headwords for all that.
_MOST_LEXICALISED, _MOST_LEXICALISED_ADJECTIVES = (0.1, 0.15), (0.3, 0.4)
_REGULAR = 0.3  # So large a share of the words that could take an ending must be known to take it.
_SHORTEST_STEM = 4
_LONGEST_ENDING = 2
_TELLING_LETTERS = 3  # So many last letters show which of two spellings is at home in a language.


class _Change(NamedTuple):
    """What the other words of a part of speech say about one ending in the place of another."""

    is_regular: bool  # Many of them inflect so.
    makes_words: bool  # The results are often headwords, as `chanteuse` is beside `chanteur`.


class Inflections:
    """The lemmatiser knows no parts of speech and no plural-only nouns, so its word alone is not enough."""

    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._change = lru_cache(4096)(self._measure_change)

    def headword(self, word: str, meaning: Meaning) -> str:
        """The headword that a word should be, or an empty string."""
        lexicon = self._lexicon
        may_be_name = not word[:1].islower() and not (lexicon.capitalises_nouns and word.istitle())
        if may_be_name or word in meaning.listed or (meaning.pos == "n" and word in meaning.source_words):
            return ""
        if " " in word:
            return self._of_phrase(word, meaning)
        lemma = lexicon.lemma_of(word)
        if lemma is None:
            return self._by_analogy(word, meaning)
        if lemma == word or lemma.islower() != word.islower() or _is_derived(word, lemma) or _is_plural(meaning):
            return ""
        if word in lexicon.headwords and self._is_headword_as(word, meaning.pos):
            return ""
        change = self._change_between(word, lemma, meaning.pos)
        if change.makes_words:
            return ""
        is_attested = meaning.has(lemma) or lemma in lexicon.by_part_of_speech[meaning.pos]
        if meaning.pos in ("v", "a"):
            return lemma if is_attested and self._has_meaning(lemma, word, meaning) else ""
        if word in lexicon.headwords or (not is_attested and lexicon.is_attested(lemma)):
            return ""  # The lemma is of another part of speech, as `ocupar` is for the noun `ocupant`.
        if not change.is_regular:
            return lemma if meaning.has(lemma) and word.startswith(lemma) and len(word) == len(lemma) + 1 else ""
        if self._change_between(lemma, word, meaning.pos).is_regular and lemma not in meaning.listed:
            return ""  # Either could be a form of the other, as Slovene `politik` and `politika` can.
        return lemma if self._has_meaning(lemma, word, meaning) else ""

    def _has_meaning(self, lemma: str, word: str, meaning: Meaning) -> bool:
        """A plural, a participle or a comparative may have a meaning of its own, so its lemma must show this one."""
        lexicon, source_words = self._lexicon, meaning.source_words
        if meaning.has(lemma) or lexicon.translates(lemma, source_words):
            return True
        if len(lexicon.senses.get(word, ())) > max(MOST_REPEATS, len(lexicon.senses.get(lemma, ()))):
            return False  # The wordnet keeps using it, so it only looks like another word's form.
        return resembles_more(lemma, word, source_words)

    def _is_headword_as(self, word: str, pos: str) -> bool:
        return not pos or word in self._lexicon.headwords_by_part_of_speech[pos]

    def _by_analogy(self, word: str, meaning: Meaning) -> str:
        """For a word that the lemmatiser lacks: `glikozidi` beside `glikozid`."""
        stem = word[: max(_SHORTEST_STEM, len(word) - _LONGEST_ENDING)]
        near = (*meaning.listed, *meaning.synonyms, *(meaning.source_words if meaning.pos == "n" else ()))
        twins = [each for each in near if each.startswith(stem) and each != word]
        if not twins or word in self._lexicon.headwords or _is_plural(meaning):
            return ""
        for twin in sorted(twins):
            if self._may_be_headword(twin, word, meaning):
                change = self._change_between(word, twin, meaning.pos)
                is_mutual = self._change_between(twin, word, meaning.pos).is_regular
                if change.is_regular and not change.makes_words and (not is_mutual or self._lexicon.is_word(twin)):
                    return twin
        return ""

    def _may_be_headword(self, twin: str, word: str, meaning: Meaning) -> bool:
        """A twin that is only a source word must be shorter, and end as more of the language's words do."""
        if meaning.has(twin):
            return len(twin) <= len(word)
        if len(twin) >= len(word):
            return False
        # Finnish `egotismi` is no form of the English `egotism`.
        start, pos = max(0, len(twin) - _TELLING_LETTERS), meaning.pos
        return len(self._ending_in(twin[start:], pos)) > len(self._ending_in(word[start:], pos))

    def _of_phrase(self, phrase: str, meaning: Meaning) -> str:
        """`calculs rénaux` beside `calcul rénal`. Agreement is hard to restore, so the synset must have the result."""
        lemma_of, words = self._lexicon.lemma_of, phrase.split(" ")
        twins = [
            each
            for each in (*meaning.listed, *meaning.synonyms)
            if each[:2] == phrase[:2] and each != phrase and each.count(" ") == len(words) - 1
        ]
        if not twins or phrase in self._lexicon.headwords or _is_plural(meaning):
            return ""
        lemmas = [lemma_of(each) or each for each in words]
        for twin in sorted(twins):
            theirs = twin.split(" ")
            are_lemmas = [lemma == their != own for own, lemma, their in zip(words, lemmas, theirs, strict=True)]
            if (
                are_lemmas[0]
                and not _is_derived(words[0], theirs[0])
                and [lemma_of(each) or each for each in theirs] == lemmas
            ):
                return twin
        return ""

    def _change_between(self, word: str, lemma: str, pos: str) -> _Change:
        shared = max(Prefix.similarity(word, lemma) - 1, 0)  # The stem's last letter often decides the ending.
        return self._change(word[shared:], lemma[shared:], pos)

    def _measure_change(self, ending: str, lemma_ending: str, pos: str) -> _Change:
        lexicon, places = self._lexicon, self._ending_in(lemma_ending, pos)
        models = [self._backwards[pos][at][::-1] for at in places[:: len(places) // _MOST_MODELS + 1]]
        models = [each for each in models if lexicon.lemma_of(each) == each]
        changed = {each.removesuffix(lemma_ending) + ending: each for each in models}
        inflected = [form for form, model in changed.items() if lexicon.lemma_of(form) == model]
        # A noun that has become a word of its own may also have become its own lemma.
        forms = list(filter(lexicon.lemma_of, changed)) if pos == "n" else inflected
        most_listed, most_attested = _MOST_LEXICALISED_ADJECTIVES if pos == "a" else _MOST_LEXICALISED
        listed, anywhere = lexicon.headwords_by_part_of_speech[pos], lexicon.by_part_of_speech[pos]
        return _Change(
            len(inflected) >= max(_FEWEST_MODELS, _REGULAR * len(models)),
            sum(form in listed for form in forms) > max(1, most_listed * len(forms))
            or sum(form in anywhere for form in forms) > max(1, most_attested * len(forms)),
        )

    def _ending_in(self, ending: str, pos: str) -> range:
        """The places in `_backwards` of the words with this ending."""
        backwards, wanted = self._backwards[pos], ending[::-1]
        return range(bisect_left(backwards, wanted), bisect_left(backwards, wanted + "\U0010ffff"))

    @cached_property
    def _backwards(self) -> dict[str, list[str]]:
        """The words of each part of speech from their ends, so that those with one ending lie together."""
        lexicon = self._lexicon
        return {
            pos: sorted(each[::-1] for each in lexicon.headwords_by_part_of_speech[pos] or words if each.isalpha())
            for pos, words in lexicon.by_part_of_speech.items()
        }


def _is_derived(word: str, lemma: str) -> bool:
    """Lemmatisers also take a word to its root or its other aspect: `menipu` to `tipu`, `primati` to `primiti`."""
    return word[-2:] == lemma[-2:] or (len(word) > _SHORTEST_STEM and word[:2] != lemma[:2])


def _is_plural(meaning: Meaning) -> bool:
    """Whether the meaning may call for a plural: the source has one, as for `scissors`, or names a taxon or people."""
    return meaning.pos in ("n", "") and (
        any(each.endswith("s") and not each.endswith(("ss", "us", "is")) for each in meaning.source_words)
        or any(map(is_written_as_name, meaning.source_words[:1]))
    )
