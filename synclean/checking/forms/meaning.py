"""What a synset tells about the spelling of its literals."""

from collections.abc import Sequence
from typing import NamedTuple

from synclean.numeric.arrays import Floats
from synclean.text.sounds import COGNATE, likeness, sounds_of


class Meaning(NamedTuple):
    """The words that stand for the same thing as a literal. A misspelling lies close to one of them."""

    pos: str
    source_words: Sequence[str]
    synonyms: Sequence[str]  # The synset's literals, without notation.
    listed: Sequence[str]  # The dictionary's words for the concept.

    def has(self, word: str) -> bool:
        return word in self.synonyms or word in self.listed


def is_written_as_name(word: str) -> bool:
    """`Red Sea` and `genus Lamium` are, but `Tyndall effect` is not."""
    return any(map(str.isupper, word.rpartition(" ")[2]))


def resembles(word: str, others: Sequence[str]) -> bool:
    """Whether a word is a cognate of any of the others."""
    return bool(others) and bool((_likeness(word, others) >= COGNATE).any())


def resembles_more(correction: str, word: str, others: Sequence[str]) -> bool:
    """Whether a correction is a cognate of any of the others, and a closer one than the word was."""
    if not others:
        return False
    best = _likeness(correction, others).max()
    return bool(best >= COGNATE and best > _likeness(word, others).max())


def _likeness(word: str, others: Sequence[str]) -> Floats:
    sounds = sounds_of([word, *others])
    return likeness(sounds[:1].repeat(len(others)), sounds[1:])
