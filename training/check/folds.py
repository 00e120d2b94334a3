"""What each fold of the cross-validation holds out."""

from collections.abc import Iterator
from zlib import crc32

import numpy as np

from synclean.numeric.arrays import Bools
from synclean.text.keys import literal_key
from training.check.examples import Examples

# Close relatives are held out together, so that Danish is not scored by a network that has learned Norwegian.
FAMILIES = (
    ("fr", "it", "zh", "ko", "he", "tr"),
    ("sl", "hr", "pl", "cs", "ru", "bg"),
    ("da", "nb", "sv", "is", "ar", "fa"),
    ("nl", "de", "fi", "hu", "ja", "ro"),
    ("es", "ca", "pt", "eu"),
    ("id", "lt", "el"),
)


def fold_of(lang: str) -> int:
    return next((fold for fold, family in enumerate(FAMILIES) if lang in family), len(FAMILIES) - 1)


def by_language(examples: Examples) -> Iterator[tuple[Bools, Bools]]:
    """For each fold, the rows to train on and those to test."""
    folds = np.array(list(map(fold_of, examples.lang)))
    for fold in range(len(FAMILIES)):
        yield folds != fold, folds == fold


def by_synset(examples: Examples, lang: str, count: int) -> Iterator[tuple[Bools, Bools]]:
    """Folds of one language's rows. The rows to train on share no synset and no literal with them in that language."""
    is_own = examples.lang == lang
    folds = np.array([crc32(synset.encode()) % count for synset in examples.synset])
    numbers: dict[str, int] = {}
    word_of = {literal: numbers.setdefault(literal_key(literal), len(numbers)) for literal in set(examples.literal)}
    words = np.array([word_of[literal] for literal in examples.literal])
    for fold in range(count):
        test = is_own & (folds == fold)
        yield ~test & ~(is_own & np.isin(words, words[test & (examples.origin == "judged")])), test
