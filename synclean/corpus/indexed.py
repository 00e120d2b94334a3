"""The arrays of an index, on which searching and concordances are built."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any

import numpy as np

from synclean.corpus.sentence_map import sentences_at
from synclean.numeric.arrays import Floats, Ints, ranges
from synclean.numeric.strings import SearchableStrings, Strings


class IndexedText:
    """A text as numbers.

    `tokens` holds a *type* number for each token, punctuation included. A type has a spelling, a form, a lemma and a
    tag. Forms and lemmas are numbers in `keys`, which are ordered by falling frequency as a lemma; lemma 0 is
    punctuation. Types are ordered by lemma, and `postings` lists each type's positions in that order.
    """

    def __init__(self, facts: Mapping[str, Any], arrays: Mapping[str, Ints]) -> None:
        self.lang: str = facts["lang"]
        self.word_count: int = facts["words"]
        self.tagged: bool = facts["tagged"]
        self.tags_ignore_context: bool = facts.get("tags_ignore_context", False)
        self.units: str = facts["units"]
        self.tokens = arrays["tokens"]
        self.sentence_starts = arrays["sentence_starts"]
        self.sentence_count = len(self.sentence_starts) - 1
        self.type_lemma, self.type_form, self.type_tag = arrays["type_lemma"], arrays["type_form"], arrays["type_tag"]
        self.lemma_starts = arrays["lemma_starts"]
        self.lemma_sentences = arrays["lemma_sentences"]
        self.postings, self.posting_starts = arrays["postings"], arrays["posting_starts"]
        self.posting_bounds = self.posting_starts.data  # the same, for single numbers
        self._sentence_map = arrays["sentence_map"].reshape(-1, 2)
        self.keys = SearchableStrings("key", arrays)
        self.spellings = Strings("spelling", arrays)

    def sentences_of(self, positions: Ints) -> Ints:
        return sentences_at(self._sentence_map, positions)

    def tokens_in(self, sentences: Ints) -> tuple[Ints, Ints]:
        """The types of these sentences' tokens, one sentence after the other, and each sentence's length."""
        starts = self.sentence_starts.take(sentences)
        lengths = self.sentence_starts.take(sentences + 1) - starts
        return self.tokens.take(ranges(starts, lengths), mode="wrap"), lengths

    @cached_property
    def lemma_counts(self) -> Ints:
        return np.diff(self.posting_starts[self.lemma_starts])

    @cached_property
    def idf(self) -> Floats:
        """Each lemma's inverse document frequency, a sentence being a document."""
        return np.log(self.sentence_count / np.maximum(self.lemma_sentences, 1))
