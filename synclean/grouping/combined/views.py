"""Views that need nothing but the lines: each function describes every line by one kind of feature."""

import numpy as np

from synclean.grouping.contexts import Contexts
from synclean.grouping.similarity import Matrix, feature_matrix
from synclean.numeric.arrays import Floats, Ints

SLOTS = 2  # tokens on each side that count by their exact place


def bag_of_words(contexts: Contexts) -> Matrix:
    """The lemmas of the line, nearer ones counting more."""
    words = contexts.words
    lemmas, names = words.numbered(words.lemmas)
    return _with_idf(feature_matrix(words.lines, lemmas, nearness(words), (words.line_count, len(names) + 1)))


def slots(contexts: Contexts, by_tag: bool = False) -> Matrix:
    """The tokens next to the keyword, or their tags, each at its exact place."""
    near = contexts.within(SLOTS)
    numbers, names = near.numbered(near.tags if by_tag else near.lemmas)
    features = slot_keys(near, numbers)
    weights = np.float32(2) ** (1 - near.distances).astype(np.float32)
    return _with_idf(feature_matrix(near.lines, features, weights, (near.line_count, 2 * SLOTS * len(names) + 1)))


def slot_keys(near: Contexts, numbers: Ints) -> Ints:
    """One number for a token's own number, side and distance."""
    return (numbers * 2 + near.sides) * SLOTS + near.distances - 1


def nearness(contexts: Contexts) -> Floats:
    return contexts.distances.astype(np.float32) ** np.float32(-0.5)


def _with_idf(matrix: Matrix) -> Matrix:
    lines_with = np.bincount(matrix.indices, minlength=matrix.shape[1])
    matrix.data *= np.log((matrix.shape[0] + 1) / lines_with[matrix.indices]).astype(np.float32)
    return matrix
