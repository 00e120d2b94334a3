"""Needless capitals, as in `Salle de cinéma`, and missing ones, as in `horace mann`."""

from collections.abc import Sequence
from functools import cached_property

from synclean.checking.forms.lexicon import TOKEN, Lexicon
from synclean.checking.forms.meaning import Meaning, is_written_as_name, resembles
from synclean.text.keys import fold


def _has_capital(word: str) -> bool:
    return word[:1].isupper()


class Capitals:
    """Tells a common word with a capital from a name. `Dracula` among the accountants is a name in the wrong place."""

    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon

    def lowered(self, word: str) -> str:
        """The word without its first capital, as in `encre de Chine`; or, from `Nature Morte`, without any."""
        lexicon = self._lexicon
        if lexicon.capitalises_nouns:
            return word[0].lower() + word[1:]
        words = [fold(each, lexicon.lang) if each.istitle() else each for each in word.split(" ")]
        if word.istitle() and (all(map(lexicon.is_word, words)) or lexicon.is_attested(" ".join(words))):
            return " ".join(words)
        return fold(word[0], lexicon.lang) + word[1:]

    def is_needless(self, word: str, lowered: str, meaning: Meaning) -> bool:
        """`lowered` is the word in lower case, with any other fault corrected."""
        lexicon = self._lexicon
        first = TOKEN.match(word)
        if not first or not first[0][1:].islower() or word in meaning.source_words or word in meaning.listed:
            return False
        if lexicon.capitalises_nouns and (meaning.pos in ("n", "") or " " in word):
            return False
        if not meaning.source_words:
            # Any common word could be a name here, so the synset or the dictionary must have it in lower case.
            is_common = meaning.has(lowered) or (lowered in lexicon.headwords and word[1:].islower())
            return is_common and not self._is_name(first[0])
        names = [each for spelling in meaning.source_words for each in TOKEN.findall(spelling) if _has_capital(each)]
        if first[0] in names:
            return False
        if all(map(is_written_as_name, meaning.source_words)):
            return self._is_needless_for_name(first[0], lowered, meaning)
        return self._is_needless_for_common_word(word, lowered, names, meaning)

    def _is_needless_for_name(self, first: str, lowered: str, meaning: Meaning) -> bool:
        """Each language has its own rules for peoples, languages and creeds, so those are left alone."""
        if meaning.pos in ("v", "a", "r"):  # Most languages have `saoudien` for `Saudi`.
            return meaning.has(lowered)
        # A genus has a Latin name, as in `genus Lamium`, but the language's own word for it is a common one.
        is_taxon = any(
            each[:1].islower() and each.partition(" ")[2] in meaning.source_words for each in meaning.source_words
        )
        is_common = meaning.has(lowered) or self._lexicon.is_word(first.lower())
        return is_taxon and is_common and not self._is_source_name(first) and first not in self._lexicon.headwords

    def _is_needless_for_common_word(self, word: str, lowered: str, names: Sequence[str], meaning: Meaning) -> bool:
        """`names` are the capitalised words among the source's, such as a plant's Latin name."""
        lexicon, first, is_phrase = self._lexicon, TOKEN.findall(word)[0], " " in word
        common = [each for each in meaning.source_words if not _has_capital(each)]
        second = TOKEN.findall(lowered)[1:2]
        if any(_has_capital(each) and each not in names for each in second) and not meaning.has(lowered):
            return False  # It is a name of several words, whose first is also a common one.
        is_common = self._is_common(lowered)
        if resembles(first, names) and not (common and is_common and (is_phrase or meaning.has(lowered))):
            return False
        if meaning.has(lowered) or lexicon.translates(lowered, common):
            return lexicon.is_word(first.lower()) or not self._is_source_name(first)
        if self._is_name(word) or self._is_name(first):
            return False
        return (is_common and bool(common or is_phrase)) or resembles(word, common)

    def _is_common(self, lowered: str) -> bool:
        lexicon, first = self._lexicon, TOKEN.findall(lowered)[0]
        return lexicon.is_attested(lowered) or lexicon.is_word(first) or lexicon.own_tokens[first] > 1

    def _is_name(self, word: str) -> bool:
        """Whether the word is known as a name. That a wordnet capitalises a common word somewhere is not enough."""
        lexicon = self._lexicon
        if word in lexicon.headwords or (lexicon.lemma_of(word) == word and lexicon.lemma_of(word.lower()) is None):
            return True
        if lexicon.lemma_of(word) is None and word.lower() in lexicon.headwords:
            return False
        return self._is_source_name(word) or any(self._is_named(concept) for concept in lexicon.senses.get(word, ()))

    def _is_source_name(self, word: str) -> bool:
        """Names, and above all those of genera, are much the same in every language."""
        concepts = self._lexicon.concepts
        senses = concepts.senses_of([word]) if concepts.spelling_number(word) else ()
        return any(word in concepts.source_words(concept) for concept in senses)

    def _is_named(self, concept: int) -> bool:
        words = self._lexicon.concepts.source_words(concept)
        return bool(words) and all(map(_has_capital, words))

    def restored(self, word: str, meaning: Meaning) -> str:
        """The name that a word in lower case stands for, or an empty string."""
        if meaning.pos != "n" or word in meaning.listed or not meaning.source_words:
            return ""
        if not all(map(_has_capital, meaning.source_words)) or not self._capitalises_names:
            return ""
        if listed := [each for each in meaning.listed if each.lower() == word]:
            return min(listed)
        # The source also capitalises peoples and genera, which many languages do not. A person has several capitals.
        is_person = any(" " in each and each.istitle() for each in meaning.source_words)
        same = [each for each in meaning.source_words if each.lower() == word and each.istitle()]
        return same[0] if same and is_person and (" " in word or not self._lexicon.is_word(word)) else ""

    @cached_property
    def _capitalises_names(self) -> bool:
        """A wordnet that writes most names in lower case does so on purpose."""
        lexicon = self._lexicon
        names = [each for each in lexicon.headwords if _has_capital(each)]
        return sum(each in lexicon.senses for each in names) >= sum(each.lower() in lexicon.senses for each in names)
