"""The words that tell some of a word's lines from its others: `river` and `muddy` for one sense of `bank`."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from synclean.corpus.corpus import Corpus
from synclean.grouping.combined.corpus_views import corpus_lemmas
from synclean.grouping.contexts import Contexts
from synclean.grouping.similarity import Matrix, feature_matrix
from synclean.numeric.arrays import Bools, Floats, Ints

COLLOCATES = 10

_NEAR = 8  # words on each side
_FREQUENT = 3e-4  # words with more than this share of a corpus say little
_VERY_FREQUENT = 0.05
_WORDS_IN_LABEL = 3


def collocates(
    words: Contexts, members: Matrix, is_content: Bools, keyword: str, corpus: Corpus | None
) -> list[list[str]]:
    """For each set of lines, the lemmas that are much more frequent near its keyword than in other lines or anywhere.

    Args:
        words: The lines' contexts, without punctuation.
        members: A row for each set, with 1 for its lines. Sets may overlap.
        is_content: For each type, whether it may be shown.
        keyword: The word's lemma, which is no collocate of its own.
        corpus: Tells how frequent the lemmas are elsewhere.
    """
    lemmas, names = words.numbered(words.lemmas)
    is_near = words.distances <= _NEAR
    shape, all_words = (members.shape[1], len(names) + 1), is_near.sum()
    by_line = feature_matrix(words.lines[is_near], lemmas[is_near], np.ones(all_words), shape)
    worth: Floats
    if corpus:
        background = np.zeros(len(names))
        background[lemmas] = (corpus.lemma_counts[corpus_lemmas(words, corpus)] / corpus.word_count)[words.types]
        worth = 1 / (1 + background / _FREQUENT) ** 0.5
    else:
        background = np.bincount(lemmas[~is_near], minlength=len(names)) / max(len(lemmas) - all_words, 1)
        worth = _worth_by_look(lemmas, names)
    # A lemmatiser's slip would puzzle the reader, so a lemma is shown in its most frequent form.
    usual_types = _usual_types(words, lemmas, len(names))
    worth *= is_content[usual_types] & np.array([name != keyword for name in names], bool)

    near = (members @ by_line).tocoo()
    sets, found, counts = near.row, near.col, near.data
    sizes = np.bincount(sets, counts)[sets]
    elsewhere = (by_line.sum(axis=0)[found] - counts) / np.maximum(all_words - sizes, 1)
    expected = sizes * np.maximum(elsewhere, background[found]) + 0.4
    scores = np.sqrt(counts) * np.log(counts / expected) * worth[found]
    order = np.lexsort((found, -scores.round(9), sets))
    order = order[scores[order] > 0]
    bounds, types = sets[order].searchsorted(np.arange(members.shape[0] + 1)).tolist(), usual_types[found[order]]
    return [[words.forms[at] for at in types[start:end][:COLLOCATES].tolist()] for start, end in pairwise(bounds)]


def _worth_by_look(lemmas: Ints, names: Sequence[str]) -> Floats:
    """In any language, the words that say least are short and very frequent."""
    shares = np.bincount(lemmas, minlength=len(names)) / max(len(lemmas), 1)
    lengths = np.array([len(name.encode(errors="replace")) for name in names])
    return np.minimum(lengths / 5, 1) ** 2 / (1 + (shares / _VERY_FREQUENT) ** 4)


def _usual_types(words: Contexts, lemmas: Ints, count: int) -> Ints:
    uses = np.bincount(words.types, minlength=len(words.forms))
    lemma_of_type = np.zeros(len(uses), int)
    lemma_of_type[words.types] = lemmas
    by_uses = sorted(np.flatnonzero(uses).tolist(), key=lambda number: (uses[number], words.forms[number]))
    most_used = dict(zip(lemma_of_type[by_uses].tolist(), by_uses, strict=True))
    return np.array([most_used.get(lemma, 0) for lemma in range(count)], int)


def label_of(collocates: Sequence[str], word: str) -> str:
    return ", ".join(collocates[:_WORDS_IN_LABEL]) or word


def told_apart(labels: Sequence[str]) -> list[str]:
    """The labels of a word's groups, with its number after each that an earlier group has too."""
    chosen: dict[str, None] = {}
    for number, label in enumerate(labels, 1):
        chosen[f"{label} ({number})" if label in chosen else label] = None
    return list(chosen)
