"""An open index."""

from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np

from synclean.corpus import store
from synclean.corpus.hits import Hits
from synclean.corpus.indexed import IndexedText
from synclean.corpus.search import Search
from synclean.corpus.summary import ConcordanceLine, CorpusSummary
from synclean.errors import InputError, SyncleanError
from synclean.io.files import StrPath
from synclean.numeric.arrays import Ints
from synclean.text.keys import literal_key
from synclean.text.languages import same_language

_REMEMBERED_LOOK_UPS = 2**14


class Corpus(IndexedText):
    """A read-only corpus in which literals can be looked up. It is safe to share between threads."""

    def __init__(self, facts: Mapping[str, Any], arrays: Mapping[str, Ints], folder: Path | None = None) -> None:
        super().__init__(facts, arrays)
        self.folder = folder  # None for a corpus that lives in memory
        self.fingerprint: str = facts.get("fingerprint", "")  # changes with the content; empty for sent sentences
        self.reading_remarks: tuple[str, ...] = tuple(facts.get("remarks", ()))
        self._files: list[tuple[int, str]] = facts.get("files", [])  # an index of synclean 0.1 does not know them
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

    def files_of(self, positions: Ints) -> list[str]:
        """The file that each of these tokens came from; empty where that is not known."""
        names = ["", *(name for _, name in self._files)]
        return [names[at] for at in np.searchsorted([first for first, _ in self._files], positions, "right").tolist()]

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
        return CorpusSummary(
            name, self.lang, self.word_count, self.sentence_count, self.tagged, self.units, self.reading_remarks
        )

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
