"""Lost and wrong accents: `numero` for `numéro`."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cached_property, lru_cache

from synclean.checking.forms.lexicon import TOKEN, Lexicon, without_accents
from synclean.checking.forms.meaning import Meaning, resembles

_REMEMBERED_TOKENS = 2**14
_DISTINCTIVE = 7  # Among shorter words, many differ by an accent alone.
_FEWEST_LOST = 20  # A careful wordnet has fewer than so many words that have plainly lost their accents.
_USUAL_LETTER = 0.002  # So large a share of a language's words have each of its own letters.


class Accents:
    """Accents tell words apart, so a spelling that the dictionary or the lemmatiser has is never changed."""

    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._accented = lru_cache(_REMEMBERED_TOKENS)(self._with_accents)

    def twin(self, word: str, meaning: Meaning) -> str:
        """The same letters with better accents among the words for the meaning, or an empty string."""
        near = (*meaning.listed, *meaning.synonyms)
        twins = [each for each in near if len(each) == len(word) and each != word]
        if not twins:
            return ""
        bare = without_accents(word)
        for twin in sorted(each for each in twins if without_accents(each) == bare):
            changed = [
                (own, new) for own, new in zip(TOKEN.findall(word), TOKEN.findall(twin), strict=False) if own != new
            ]
            is_meant = word in meaning.source_words and twin not in meaning.listed and not word.islower()
            if changed and not is_meant and all(self._is_better(new, own) for own, new in changed):
                return twin
        return ""

    def _is_better(self, new: str, own: str) -> bool:
        """Accents are lost far more often than they are added. But dictionaries also have marks of stress and tone."""
        lexicon = self._lexicon
        if lexicon.is_word(own) or not self._has_usual_letters(new):
            return False
        return own.isascii() or lexicon.is_word(new)

    def _has_usual_letters(self, token: str) -> bool:
        accents = self._accents
        return all(each in (bare := without_accents(each)) + accents.get(bare, "") for each in token.lower())

    def restored(self, word: str, unknown: Sequence[str], meaning: Meaning) -> str:
        """The word with other accents on its `unknown` tokens, or an empty string."""
        corrected = {token: accented for token in unknown if (accented := self._accented(token))}
        if not corrected:
            return ""
        result = TOKEN.sub(lambda found: corrected.get(found[0], found[0]), word)
        if self._lexicon.translates(result, meaning.source_words):
            return result
        # A Latin name or an English word is not misspelt, though the language may have a word much like it.
        if any(token.lower() in each.lower() for token in corrected for each in meaning.source_words):
            return ""
        # An accent that is there was meant.
        if not "".join(corrected).isascii() or len(corrected) < len(unknown):
            return ""
        return result if self._is_same_word(result, meaning) else ""

    def _is_same_word(self, accented: str, meaning: Meaning) -> bool:
        """Whether a spelling that is not known with this meaning is still the literal's word, and not a look-alike."""
        lexicon, source_words = self._lexicon, meaning.source_words
        if len(accented) >= _DISTINCTIVE:
            # A rare word may look like another's case form: Croatian `mladica`, a sapling, and `mladića`.
            return lexicon.lemma_of(accented) == accented or resembles(accented, source_words) or self._are_lost
        # A known twin has other meanings only, as Icelandic `tönn`, a tooth, has beside `tonn`.
        return resembles(accented, source_words) and (not lexicon.is_attested(accented) or self._are_lost)

    @cached_property
    def _are_lost(self) -> bool:
        """Whether the wordnet often has the dictionary's word for a meaning without its accents."""
        lexicon = self._lexicon
        lost = 0
        for headword, concepts in lexicon.headwords.items():
            bare = without_accents(headword)
            if bare in lexicon.senses and bare not in lexicon.headwords and not lexicon.is_word(bare):
                lost += any(concept in concepts for concept in lexicon.senses[bare])
        return lost >= _FEWEST_LOST

    def _with_accents(self, token: str) -> str:
        lexicon, bare = self._lexicon, without_accents(token)
        twins = (bare, *self._by_bare_letters.get(bare, ()))
        if better := [each for each in twins if each != token and self._is_better(each, token)]:
            return max(better, key=lambda each: (lexicon.is_word(each), lexicon.uses(each), each))
        if not token.islower():
            return ""
        accents, lemma_of = self._accents, lexicon.lemma_of
        for at, letter in enumerate(token):
            for accented in accents.get(letter, ""):
                if lemma_of(twin := token[:at] + accented + token[at + 1 :]):
                    return twin
        return ""

    @cached_property
    def _tokens(self) -> list[str]:
        return sorted(self._lexicon.own_tokens.keys() | self._lexicon.headword_tokens.keys())

    @cached_property
    def _accents(self) -> dict[str, str]:
        """The language's usual accented letters by their bare ones, the commonest first."""
        common = [each for each in self._tokens if each.islower()]
        accents: dict[str, str] = defaultdict(str)
        for letter, count in Counter("".join(each for each in common if not each.isascii())).most_common():
            if count > _USUAL_LETTER * len(common) and (bare := without_accents(letter)) != letter:
                accents[bare] += letter
        return accents

    @cached_property
    def _by_bare_letters(self) -> dict[str, list[str]]:
        accented = [each for each in self._tokens if not each.isascii()]
        table = defaultdict(list)
        for token, bare in zip(accented, without_accents("\n".join(accented)).split("\n"), strict=False):
            table[bare].append(token)
        return table
