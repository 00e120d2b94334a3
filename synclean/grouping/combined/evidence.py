"""Everything that the default method knows about each word's lines."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from synclean.concordance.model import Line
from synclean.grouping.combined import profiles
from synclean.grouping.combined.corpus_views import CorpusViews
from synclean.grouping.combined.encoder import Encoder, Encodings
from synclean.grouping.contexts import Contexts, read_contexts
from synclean.grouping.linking.senses import Sense, senses_of
from synclean.grouping.similarity import Matrix
from synclean.grouping.words import WordLines
from synclean.numeric.arrays import Floats, offsets_of
from synclean.running.progress import Progress
from synclean.text.keys import literal_key
from synclean.wordnet.model import Wordnet

_LINES_PER_BATCH = 4_000  # words with few lines are encoded together


class WordEvidence(NamedTuple):
    """`contexts` and `views` cover the word's distinct lines, and after them its senses' lines."""

    word: WordLines
    senses: list[Sense]
    contexts: Contexts
    views: dict[str, Matrix]
    definitions: Floats | None  # by the encoder, each line's cosine with each sense's definition


@dataclass(frozen=True)
class Sources:
    lang: str
    corpus: CorpusViews | None = None
    encoder: Encoder | None = None
    wordnet: Wordnet | None = None

    @property
    def profile(self) -> profiles.Profile:
        return profiles.profile_for(self.corpus, self.encoder)

    def gather(self, words: Sequence[WordLines], progress: Progress) -> Iterator[WordEvidence]:
        total, done = sum(len(word.lines) for word in words), 0
        for batch in _batches(words):
            senses = [senses_of(word, self.wordnet, self.lang) if self.wordnet else [] for word in batch]
            lines = [
                [*word.lines, *(line for sense in own for line in sense.lines)]
                for word, own in zip(batch, senses, strict=True)
            ]
            size = sum(len(word.lines) for word in batch)
            encoded = self._encode(batch, lines, _part_of(progress, done, size, total))
            yield from map(self._evidence, batch, senses, lines, encoded)
            done += size

    def _encode(
        self, words: Sequence[WordLines], lines: Sequence[Sequence[Line]], progress: Progress
    ) -> Sequence[Encodings | None]:
        if self.encoder is None:
            return [None] * len(words)
        # Every line gets the word's usual form, or the lines would be grouped by case, number and tense.
        alike = [line._replace(keyword=word.usual_form) for word, own in zip(words, lines, strict=True) for line in own]
        ends = np.cumsum(list(map(len, lines)))[:-1]
        return list(
            map(Encodings, *(np.split(array, ends) for array in self.encoder.encode(alike, self.lang, progress)))
        )

    def _evidence(
        self, word: WordLines, senses: list[Sense], lines: Sequence[Line], encodings: Encodings | None
    ) -> WordEvidence:
        contexts = read_contexts(lines, self.lang, profiles.REACH)
        views = profiles.line_views(contexts, self.lang, literal_key(word.lemma, self.lang), self.corpus)
        if self.encoder is None or encodings is None:
            return WordEvidence(word, senses, contexts, views, None)
        views |= profiles.encoder_views(encodings, len(word.lines), self.encoder.adapter)
        places = len(word.lines) + offsets_of(np.array([len(sense.lines) for sense in senses], int))[:-1]
        return WordEvidence(
            word, senses, contexts, views, profiles.definition_cosines(encodings, len(word.lines), places)
        )


def _batches(words: Sequence[WordLines]) -> Iterator[list[WordLines]]:
    batch, size = [], 0
    for word in words:
        batch.append(word)
        size += len(word.lines)
        if size >= _LINES_PER_BATCH:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _part_of(progress: Progress, before: int, size: int, total: int) -> Progress:
    return lambda stage, done, steps: progress(stage, before + size * done // steps, total)
