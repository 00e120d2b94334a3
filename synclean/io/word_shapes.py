"""Telling by the shapes of its words that a text was decoded wrongly: `mŠre`, `h“pital` and `…glise` are no words."""

import re
import unicodedata
from functools import lru_cache
from itertools import islice

_SAMPLED_WORDS = 1000
_PAST_ASCII = re.compile(rb"[A-Za-z]?[\x80-\xff]{1,50}[A-Za-z]?")
# In a shape, `a` and `A` are letters, `(` may stand before a word, `)` after one, and `?` only alone.
_ODD_SHAPE = re.compile(r"aA|[aA]\(|\)[aA]|\S\?|\?\S")
_DOTS_AFTER_WORD = re.compile(r"(?<=\w)…")


def words_past_ascii(data: bytes) -> list[bytes]:
    """The first runs of bytes past ASCII, each with the letters on its sides."""
    return [found[0] for found in islice(_PAST_ASCII.finditer(data), _SAMPLED_WORDS)]


@lru_cache(maxsize=4096)
def is_odd(word: str) -> bool:
    """Whether a capital or a sign stands where no word has one."""
    # Three dots may join two words, but they start none.
    return bool(_ODD_SHAPE.search("".join(map(_shape, _DOTS_AFTER_WORD.sub(" ", word)))))


@lru_cache(maxsize=1024)
def _shape(character: str) -> str:
    if character.isalpha():
        return "A" if character.isupper() else "a"
    if character.isascii() or character in "’´–—·°\xa0\xad" or unicodedata.combining(character):
        return " "
    if character in "«“„‘¿¡•£€§©":
        return "("
    return ")" if character in "»”…²³®™" else "?"
