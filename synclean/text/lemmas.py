"""Lemmas of single words, without context."""

from collections.abc import Callable
from functools import lru_cache

from synclean.languages import shared_code
from synclean.text.keys import fold

_LONGEST_WORD = 64  # anything longer is a web address or a gene, and slow to take apart


@lru_cache(maxsize=64)
def lemmatiser_for(lang: str) -> Callable[[str], str] | None:
    """A function from a folded word to its folded lemma, or None for a language that simplemma lacks."""
    from simplemma.strategies import DefaultStrategy
    from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

    code = shared_code(lang)
    if code not in SUPPORTED_LANGUAGES:
        return None
    look_up = DefaultStrategy().get_lemma

    def lemmatise(word: str) -> str:
        lemma = look_up(word, code) if 0 < len(word) <= _LONGEST_WORD else None
        return fold(lemma, lang) if lemma and lemma != word else word

    return lemmatise
