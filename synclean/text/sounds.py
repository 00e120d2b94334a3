"""Cognates: how alike two words are in any two scripts."""

import re
from collections.abc import Sequence
from typing import Any

import numpy as np
from anyascii import anyascii
from numpy.typing import NDArray
from rapidfuzz import process
from rapidfuzz.distance import Indel, Prefix

from synclean.numeric.arrays import Floats

Words = NDArray[np.object_]

CHANCE = 0.4375  # a lower likeness depends on the language and not on the word
COGNATE = 0.7  # the likeness from which two words are taken to be related

# Spellings that languages choose differently for one sound, in the order in which they are levelled.
_DIGRAPHS = (("ph", "f"), ("qu", "k"), ("kh", ""), ("ts", "k"), ("x", "ks"))
_LETTERS = str.maketrans("cyjwz", "kiivs", "h'`")
_DOUBLED = re.compile(r"(.)(?=\1)")
_LONGEST = 64
_STEM = 6
_FAMILY_STEM = 5


def sounds_of(keys: Sequence[str]) -> list[str]:
    """A rough sound of each look-up key in ASCII: `physique` is `fisike` and `физика` is `fisika`."""
    text = "\n".join([key if key.isascii() else anyascii(key).replace("\n", " ") for key in keys]).lower()
    for spelling, sound in _DIGRAPHS:
        text = text.replace(spelling, sound)
    return [sound[:_LONGEST] for sound in _DOUBLED.sub("", text.translate(_LETTERS)).split("\n")][: len(keys)]


def stem_of(sound: str) -> str:
    """What related languages tend to share of a word: `banke`, `banko` and `banka` all give `bank`."""
    return sound[:_STEM].rstrip("aeiou") if len(sound) > 3 else ""


def family_stem(sound: str) -> str:
    """What a word tends to share with those derived from it."""
    return sound[:_FAMILY_STEM] if len(sound) > 3 and " " not in sound else ""


def as_array(words: Sequence[str]) -> Words:
    return np.array(words, object)


def likeness(one: Words, other: Words) -> Floats:
    """For each pair of sounds, the share of their letters that they have in the same order, or else `CHANCE`."""
    return np.maximum(_compare(one, other, Indel.normalized_similarity), CHANCE)


def shared_start(one: Words, other: Words) -> Floats:
    return _compare(one, other, Prefix.similarity)


def _compare(one: Words, other: Words, scorer: Any) -> Floats:
    return process.cpdist(one.tolist(), other.tolist(), scorer=scorer, dtype=np.float32)
