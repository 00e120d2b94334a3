"""Sentence boundaries, found on the token array by punctuation and letter case."""

import numpy as np

from synclean.corpus.tokenising import Tokens
from synclean.numeric.arrays import Bools, Ints, ranges, run_starts

LONGEST_SENTENCE = 500  # tokens; text without punctuation is cut at this length

_UNSPACED_ENDS = "。！？"
_ENDS = ".!?…؟।॥።۔։" + _UNSPACED_ENDS
_CLOSERS = "\"'”’“»«)]」』）"
_CONTINUERS = ",;:"
_CONSONANTS = frozenset("bcdfghjklmnpqrstvwxzбвгджзклмнпрстфхцчшщ")
_LONGEST_ENDING = 8  # marks, as in ?!...»


def split_sentences(tokens: Tokens) -> Tokens:
    """Add a break after each mark that ends a sentence."""
    ids = tokens.ids
    if not len(ids):
        return tokens
    # The first few characters of each type tell all that matters here, and numpy tests them in bulk.
    heads = np.char.partition(np.array(tokens.types, "U6"), "\t")[:, 0]  # np.strings has it from NumPy 2.1
    bare = np.strings.lstrip(heads)
    spaced = bare != heads
    first_characters = bare.astype("U2").view(np.uint64)

    def is_one_of(marks: str) -> Bools:
        return np.isin(first_characters, np.array(list(marks), "U2").view(np.uint64))

    ends, closes = is_one_of(_ENDS), is_one_of(_CLOSERS)
    lower = np.strings.islower(bare.astype("U1"))

    def type_at(positions: Ints) -> Ints:
        return ids.take(positions, mode="clip")

    marks = np.flatnonzero(ends.take(ids))
    marks = marks[~_after_abbreviation(ids, marks, bare, lower)]
    following = marks + 1
    unsettled = np.arange(len(marks))
    for _ in range(_LONGEST_ENDING):
        here, after = type_at(following[unsettled]), type_at(following[unsettled] + 1)
        # A spaced quotation mark closes in `oui. » Il`, but opens in `da. »Ne`.
        unsettled = unsettled[ends[here] | closes[here] & (~spaced[here] | spaced[after])]
        following[unsettled] += 1

    first = type_at(following)
    starts = (spaced[first] | is_one_of(_UNSPACED_ENDS)[ids[marks]]) & ~is_one_of(_CONTINUERS)[first]
    if np.strings.isupper(bare.astype("U1")).any():  # else the text is in lower case throughout
        starts &= ~lower[first]
    return tokens._replace(breaks=np.concatenate((tokens.breaks, following[starts])))


def _after_abbreviation(ids: Ints, marks: Ints, bare: np.ndarray, lower: Bools) -> Bools:
    """Whether each mark is the full stop of an initial or of a few consonants (`Mr.`) that hardly occur without one."""
    before = ids.take(marks - 1, mode="clip")
    full_stop = (bare == ".")[ids[marks]]
    length = np.strings.str_len(bare)
    short = np.strings.isalpha(bare) & (length <= np.where(lower, 2, 3))
    with_stop = np.bincount(before[full_stop], minlength=len(bare))
    abbreviation = short & (with_stop >= 0.9 * np.bincount(ids, minlength=len(bare)))
    for number in np.flatnonzero(abbreviation & (length > 1)):
        abbreviation[number] = _CONSONANTS.issuperset(bare[number].lower())
    return full_stop & abbreviation[before]


def sentence_starts(tokens: Tokens) -> Ints:
    """The breaks in order, each once, with over-long sentences cut."""
    starts = np.sort(tokens.breaks[tokens.breaks < len(tokens.ids)])
    starts = starts[run_starts(starts)]
    parts = -(-np.diff(starts, append=len(tokens.ids)) // LONGEST_SENTENCE)
    return starts.repeat(parts) + ranges(np.zeros_like(parts), parts) * LONGEST_SENTENCE
