"""What a lexicographer reads about a group: its collocates, label and typical lines, and each line's confidence."""

from collections.abc import Sequence

import numpy as np
from scipy.special import expit

from synclean.corpus.corpus import Corpus
from synclean.grouping.combined.corpus_views import corpus_lemmas
from synclean.grouping.contexts import Contexts
from synclean.grouping.similarity import feature_matrix
from synclean.numeric.arrays import Floats, Ints

COLLOCATES = 10
TYPICAL_LINES = 5

_NEAR = 8  # words on each side
_FREQUENT = 3e-4  # words with more than this share of a corpus say little
_VERY_FREQUENT = 0.05
_WORDS_IN_LABEL = 3


def collocates(contexts: Contexts, groups: Ints, keyword: str, corpus: Corpus | None) -> list[list[str]]:
    """For each group, the lemmas that are much more frequent near its keyword than in other groups or anywhere else."""
    words = contexts.words
    lemmas, names = words.numbered(words.lemmas)
    count = int(groups.max()) + 1
    is_near = words.distances <= _NEAR
    if corpus:
        usual = np.zeros(len(names))
        usual[lemmas] = (corpus.lemma_counts[corpus_lemmas(words, corpus)] / corpus.word_count)[words.types]
        worth = 1 / (1 + usual / _FREQUENT) ** 0.5
    else:  # in any language, function words are short and very frequent
        usual = np.bincount(lemmas, minlength=len(names)) / max(len(lemmas), 1)
        lengths = np.array([len(name.encode(errors="replace")) for name in names])
        worth = np.minimum(lengths / 5, 1) ** 2 / (1 + (usual / _VERY_FREQUENT) ** 4)
    worth *= [name != keyword and _can_be_shown(name) for name in names]

    near = feature_matrix(
        groups[words.lines[is_near]], lemmas[is_near], np.ones(is_near.sum()), (count, len(names) + 1)
    )
    totals, all_words = near.sum(axis=0), is_near.sum()
    far = np.bincount(lemmas[~is_near], minlength=len(names))
    # A lemmatiser's slip would puzzle the reader, so a lemma is shown in its most frequent form.
    usual_type = _usual_types(words, lemmas)
    result = []
    for start, end in zip(near.indptr[:-1].tolist(), near.indptr[1:].tolist(), strict=True):
        found, counts = near.indices[start:end], near.data[start:end]
        size = counts.sum()
        elsewhere = (totals[found] - counts) / max(all_words - size, 1)
        background = usual[found] if corpus else far[found] / max(len(lemmas) - all_words, 1)
        scores = np.sqrt(counts) * np.log(counts / (size * np.maximum(elsewhere, background) + 0.4))
        scores *= worth[found]
        best = np.lexsort((found, -scores.round(9)))[:COLLOCATES]
        result.append([words.forms[usual_type[lemma]] for lemma in found[best[scores[best] > 0]].tolist()])
    return result


def _can_be_shown(lemma: str) -> bool:
    """Not a number, a stray letter, or an elided word such as `l'`."""
    return not (lemma.isdigit() or "'" in (lemma[:1], lemma[-1:]) or (len(lemma) == 1 and lemma.isascii()))


def _usual_types(words: Contexts, lemmas: Ints) -> dict[int, int]:
    uses = np.bincount(words.types, minlength=len(words.forms))
    lemma_of_type = np.zeros(len(uses), int)
    lemma_of_type[words.types] = lemmas
    by_uses = sorted(np.flatnonzero(uses).tolist(), key=lambda number: (uses[number], words.forms[number]))
    return dict(zip(lemma_of_type[by_uses].tolist(), by_uses, strict=True))


def labels(collocates: Sequence[Sequence[str]], word: str) -> list[str]:
    """A different one for each group."""
    chosen: dict[str, None] = {}
    for number, words in enumerate(collocates, 1):
        label = ", ".join(words[:_WORDS_IN_LABEL]) or word
        chosen[f"{label} ({number})" if label in chosen else label] = None
    return list(chosen)


def confidences(own: Floats, rival: Floats) -> Floats:
    """From each line's mean similarity to its group and to the nearest other. 0.5 where they are equal."""
    if not np.isfinite(rival).all():
        return np.ones(len(own))
    margins = own - rival
    return expit(2 * margins / max(np.abs(margins).mean(), 1e-9)).astype(float).round(2)
