"""Choosing words worth grouping, as Lau and Luk do: frequent ones that take many parts of speech."""

from typing import NamedTuple

import numpy as np

from synclean.corpus.corpus import Corpus
from synclean.text.tags import TAGS, tag_numbers

_NO_PART_OF_SPEECH = sorted(tag_numbers("", "PUNCT", "SYM", "X"))
_ENOUGH_LINES = 40  # as many as the paper groups
_SMALLEST_SHARE = 0.01  # a rarer tag is more likely the tagger's slip


class Keyword(NamedTuple):
    """A lemma of the corpus, and the parts of speech that it takes."""

    word: str
    frequency: int
    tag_count: int
    tags: str  # most frequent first, with spaces between


def keywords(
    corpus: Corpus, *, top: int = 100, min_frequency: int | None = None, by_frequency: bool = False
) -> list[Keyword]:
    """The corpus's lemmas by falling number of tags and then frequency, or by frequency alone."""
    fewest = min_frequency or min(_ENOUGH_LINES, 1 + corpus.word_count // 5_000)
    size = int(np.count_nonzero(corpus.lemma_counts[1:] >= fewest)) + 1  # they come by frequency
    types = slice(0, corpus.lemma_starts[size])
    cells = corpus.type_lemma[types].astype(np.int64) * len(TAGS) + corpus.type_tag[types]
    uses = np.bincount(cells, np.diff(corpus.posting_starts)[types], size * len(TAGS)).reshape(size, len(TAGS))
    uses[:, _NO_PART_OF_SPEECH] = 0
    uses[uses < _SMALLEST_SHARE * corpus.lemma_counts[:size, None]] = 0
    tag_counts = np.count_nonzero(uses, axis=1)
    order = np.arange(1, size) if by_frequency else 1 + np.argsort(-tag_counts[1:], kind="stable")
    ranked = []
    for lemma in order[:top].tolist():
        tags = [TAGS[tag] for tag in np.argsort(-uses[lemma], kind="stable")[: tag_counts[lemma]]]
        ranked.append(Keyword(corpus.keys[lemma], int(corpus.lemma_counts[lemma]), len(tags), " ".join(tags)))
    return ranked
