"""Everything that the default method knows about each word's lines."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from synclean.concordance.model import Line
from synclean.grouping.combined import line_views
from synclean.grouping.combined.corpus_views import CorpusViews
from synclean.grouping.combined.encoder import Encoder, Encodings
from synclean.grouping.combined.profiles import Profile, profile_for
from synclean.grouping.contexts import Contexts, read_contexts
from synclean.grouping.linking.senses import Inventory, Sense
from synclean.grouping.similarity import Matrix
from synclean.grouping.words import WordLines
from synclean.numeric.arrays import Floats, offsets_of, unit_rows
from synclean.running.progress import Progress
from synclean.text.keys import literal_key
from synclean.wordnet.model import Wordnet

_LINES_PER_BATCH = 4_000  # words with few lines are encoded together


class WordEvidence(NamedTuple):
    """One word's lines, described. `contexts` and `views` cover its distinct lines, and then its senses' lines."""

    word: WordLines
    senses: list[Sense]
    contexts: Contexts
    views: dict[str, Matrix]
    definitions: Floats | None  # by the encoder, each line's cosine with each sense's definition


@dataclass(frozen=True)
class Sources:
    """What there is to learn from besides the lines."""

    lang: str
    corpus: CorpusViews | None = None
    encoder: Encoder | None = None
    inventory: Inventory | None = None

    @property
    def profile(self) -> Profile:
        return profile_for(self.corpus, self.encoder)

    @property
    def wordnet(self) -> Wordnet | None:
        """The one that the user named."""
        return self.inventory.wordnet if self.inventory else None

    def gather(self, words: Sequence[WordLines], progress: Progress) -> Iterator[WordEvidence]:
        total, done = sum(len(word.lines) for word in words), 0
        for batch in _batches(words):
            senses = list(map(self._senses, batch))
            lines = [
                [*word.lines, *(line for sense in own for line in sense.lines)]
                for word, own in zip(batch, senses, strict=True)
            ]
            size = sum(len(word.lines) for word in batch)
            encoded = self._encode(batch, lines, _part_of(progress, done, size, total))
            yield from map(self._evidence, batch, senses, lines, encoded)
            done += size

    def _senses(self, word: WordLines) -> list[Sense]:
        reads_source = self.encoder is not None and self.encoder.is_multilingual
        return self.inventory.senses_of(word, reads_source) if self.inventory else []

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
        contexts = read_contexts(lines, self.lang, line_views.REACH)
        views = line_views.plain_views(contexts, self.lang, literal_key(word.lemma, self.lang), self.corpus)
        if self.encoder is None or encodings is None:
            return WordEvidence(word, senses, contexts, views, None)
        own = len(word.lines)
        views |= line_views.encoder_views(encodings, own, self.encoder.adapter)
        places = own + offsets_of(np.array([len(sense.lines) for sense in senses], int))[:-1]
        definitions: Floats | None
        if self.encoder.adapter is None:
            definitions = _cosines(encodings.keywords[:own], encodings.contexts[places])
        else:
            definitions = _gloss_cosines(views["encoded meaning"][:own], senses, self.encoder)
        return WordEvidence(word, senses, contexts, views, definitions)


def _gloss_cosines(meanings: Floats, senses: Sequence[Sense], encoder: Encoder) -> Floats | None:
    """A sense without an English gloss fits a line as well as the average of the others."""
    is_known = np.array([bool(sense.english) for sense in senses], bool)
    if not is_known.any() or (glosses := encoder.gloss_vectors([s.english for s in senses if s.english])) is None:
        return None
    known = unit_rows(meanings)[:, : glosses.shape[1]] @ glosses.T
    cosines = known.mean(axis=1, keepdims=True).repeat(len(senses), axis=1)
    cosines[:, is_known] = known
    return cosines


def _cosines(ones: Floats, others: Floats) -> Floats:
    return unit_rows(ones.astype(np.float32)) @ unit_rows(others.astype(np.float32)).T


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
