"""Lemmas of single words, without context."""

from collections.abc import Callable
from functools import lru_cache

from synclean.text.keys import fold
from synclean.text.languages import shared_code

_REMEMBERED_WORDS = 2**15
_LONGEST_WORD = 64  # anything longer is a web address or a gene, and slow to take apart


def capitalises_nouns(lang: str) -> bool:
    """Whether the lemmatiser should be given a word's initial capital."""
    return lang in ("de", "lb")


def has_lemmatiser(lang: str) -> bool:
    from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

    return shared_code(lang) in SUPPORTED_LANGUAGES


@lru_cache(maxsize=64)
def lemmatiser_for(lang: str, guess: bool = True) -> Callable[[str], str] | None:
    """A function from a folded word to its folded lemma, or None for a language that simplemma lacks.

    Without `guess`, a word that is not in the dictionary is its own lemma.
    """
    from simplemma.strategies import DefaultStrategy, DictionaryLookupStrategy

    from synclean.text.lemma_tables import LemmaTables

    if not has_lemmatiser(lang):
        return None
    strategy = DefaultStrategy if guess else DictionaryLookupStrategy
    code, look_up = shared_code(lang), strategy(dictionary_factory=LemmaTables()).get_lemma

    def lemmatise(word: str) -> str:
        lemma = look_up(word, code) if 0 < len(word) <= _LONGEST_WORD else None
        return fold(lemma, lang) if lemma and lemma != word else word.lower()

    return lemmatise


@lru_cache(maxsize=8)
def remembering_lemmatiser(lang: str) -> Callable[[str], str]:
    """For callers that meet the same words call after call. Without a lemmatiser, a word is its own lemma."""
    return lru_cache(_REMEMBERED_WORDS)(lemmatiser_for(lang) or str)
