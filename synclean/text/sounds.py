"""Cognates: how alike two words are in any two scripts."""

import re
from collections.abc import Sequence
from typing import Any

import numpy as np
from anyascii import anyascii
from numpy.typing import NDArray
from rapidfuzz import process
from rapidfuzz.distance import Indel, Prefix

from synclean.numeric.arrays import Floats, Ints

Sounds = NDArray[np.bytes_]  # They have a fixed width, so that millions can be memory-mapped.

CHANCE = 0.4375  # A lower likeness depends on the language and not on the word.
COGNATE = 0.7  # From this likeness on, two words are taken to be related.

# Spellings that languages choose differently for one sound, in the order in which they are levelled.
_DIGRAPHS = (("ph", "f"), ("qu", "k"), ("kh", ""), ("ts", "k"), ("x", "ks"))
_LETTERS = str.maketrans("cyjwz", "kiivs", "h'`")
_DOUBLED = re.compile(r"(.)(?=\1)")
_STEM = 6


class _Transliterations(dict[int, str]):
    """anyascii's spelling of each character that has been met, for `str.translate` to apply in one call."""

    def __missing__(self, code: int) -> str:
        self[code] = spelling = anyascii(chr(code)).replace("\n", " ")
        return spelling


_IN_ASCII = _Transliterations()


def without_doubles(text: str) -> str:
    """Each run of one letter as that letter: `camminata` gives `caminata`."""
    return _DOUBLED.sub("", text)


def sounds_of(keys: Sequence[str]) -> Sounds:
    """A rough sound of each look-up key in ASCII: `physique` is `fisike` and `физика` is `fisika`."""
    text = "\n".join([key if key.isascii() else key.translate(_IN_ASCII) for key in keys]).lower()
    for spelling, sound in _DIGRAPHS:
        text = text.replace(spelling, sound)
    return np.array(without_doubles(text.translate(_LETTERS)).encode().split(b"\n")[: len(keys)], "S28")


def stem_codes(sounds: Sounds) -> Ints:
    """What related languages tend to share of each word, as a number. It is 0 for a word that is too short.

    `banke`, `banko` and `banka` all give the number whose bytes spell `bank`.
    """
    stems = np.strings.rstrip(sounds.astype(f"S{_STEM}"), b"aeiou")
    return stems.astype("S8").view("<i8") * (np.strings.str_len(sounds) > 3)


def likeness(one: Sounds, other: Sounds) -> Floats:
    """For each pair of sounds, the share of their letters that they have in the same order, or else `CHANCE`."""
    return np.maximum(_compare(one, other, Indel.normalized_similarity), CHANCE)


def shared_start(one: Sounds, other: Sounds) -> Floats:
    return _compare(one, other, Prefix.similarity)


def _compare(one: Sounds, other: Sounds, scorer: Any) -> Floats:
    return process.cpdist(one.tolist(), other.tolist(), scorer=scorer, dtype=np.float32)
