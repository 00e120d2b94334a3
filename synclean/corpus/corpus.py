"""An open index."""

from collections.abc import Mapping
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any

import numpy as np

from synclean.arrays import Floats, Ints, ranges
from synclean.corpus import store
from synclean.corpus.hits import Hits
from synclean.corpus.search import Search
from synclean.corpus.sentence_map import sentences_at
from synclean.corpus.strings import SearchableStrings, Strings
from synclean.corpus.summary import ConcordanceLine, CorpusSummary
from synclean.errors import InputError, SyncleanError
from synclean.files import StrPath
from synclean.languages import same_language
from synclean.text.keys import literal_key

_REMEMBERED_LOOK_UPS = 2**14


class Corpus:
    """A read-only corpus, safe to share between threads.

    `tokens` holds a *type* number for each token, punctuation included. A type has a spelling, a form, a lemma and a
    tag. Forms and lemmas are numbers in `keys`, which are ordered by falling frequency as a lemma; lemma 0 is
    punctuation. Types are ordered by lemma, and `postings` lists each type's positions in that order.
    """

    def __init__(self, facts: Mapping[str, Any], arrays: Mapping[str, Ints], folder: Path | None = None) -> None:
        self.folder = folder  # None for a corpus that lives in memory
        self.fingerprint: str = facts.get("fingerprint", "")  # changes with the content; empty for sent sentences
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
        self.find_key = lru_cache(_REMEMBERED_LOOK_UPS)(Search(self, arrays).find)

    @classmethod
    def open(cls, folder: StrPath) -> "Corpus":
        return cls(*store.load(Path(folder)), Path(folder).resolve())

    def __reduce__(self) -> tuple[Any, ...]:
        """Travels to a worker as its folder."""
        return _reopened, (self.folder, self.fingerprint)

    def find(self, literal: str, pos: str = "") -> Hits:
        """Where a literal occurs, within the part of speech (`n`, `v`, `a` or `r`) if there are tags."""
        return self.find_key(literal_key(literal, self.lang), pos)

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

    def text(self, start: int, end: int) -> str:
        return "".join(map(self.spellings.__getitem__, self.tokens[start:end].tolist()))

    def line(self, start: int, end: int, window: int | None = None) -> ConcordanceLine:
        """The hit from token `start` up to `end`, in its sentence or in `window` tokens on each side."""
        if window is None:
            sentence = int(self.sentences_of(np.array([start]))[0])
            first, last = self.sentence_starts[sentence : sentence + 2].tolist()
        else:
            first, last = max(0, start - window), end + window
        while start > first and not self.spellings[int(self.tokens[start])]:  # `le` is shown as the `du` that holds it
            start -= 1
        keyword = self.text(start, end)
        left = self.text(first, start) + keyword[: len(keyword) - len(keyword.lstrip())]
        return ConcordanceLine(left.lstrip(), keyword.lstrip(), self.text(end, last))

    def concordance(
        self, literal: str, pos: str = "", *, skip: int = 0, limit: int | None = None, window: int | None = None
    ) -> list[ConcordanceLine]:
        """A literal's hits in corpus order."""
        starts, ends = self.find(literal, pos).spans(skip, None if limit is None else skip + limit)
        return [self.line(start, end, window) for start, end in zip(starts.tolist(), ends.tolist(), strict=True)]

    def summary(self, name: str = "") -> CorpusSummary:
        return CorpusSummary(name, self.lang, self.word_count, self.sentence_count, self.tagged, self.units)

    def require_language(self, lang: str) -> None:
        if lang and not same_language(lang, self.lang):
            raise InputError(
                f"the corpus is in '{self.lang}' but the words are in '{lang}'; "
                "use a corpus in their language, or correct theirs with --lang",
                "lang",
            )


@lru_cache(maxsize=1)
def _reopened(folder: Path, fingerprint: str) -> Corpus:
    if (corpus := Corpus.open(folder)).fingerprint != fingerprint:
        raise SyncleanError(f"{folder} was rebuilt while it was in use; run this again")
    return corpus
