"""Drawing words' lines from a corpus."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from synclean import limits
from synclean.concordance.model import Line, word_and_pos
from synclean.corpus.corpus import Corpus
from synclean.errors import InputError
from synclean.grouping.settings import GroupSettings
from synclean.numeric.arrays import Ints

_SHOWN_TOKENS = 25  # on each side of a hit


class Drawn(NamedTuple):
    """The lines of one word after another, each word's in corpus order."""

    lines: list[Line]
    files: list[str]  # for each line
    runs: list[Ints]  # the token types of each line's left and right context
    hits: dict[str, int]  # how often each word occurs in all


def draw_lines(corpus: Corpus, words: Sequence[str], pos: str, settings: GroupSettings) -> Drawn:
    """A seeded sample of each word's hits. A word gets the same lines whatever other words are asked for."""
    drawn = Drawn([], [], [], {})
    for word in words:
        starts, ends = _spans(corpus, word, pos)
        drawn.hits[word] = len(starts)
        if len(starts) > settings.max_lines:
            kept = np.sort(np.random.default_rng(settings.seed).choice(len(starts), settings.max_lines, replace=False))
            starts, ends = starts[kept], ends[kept]
        limits.enforce(len(drawn.lines) + len(starts), limits.LINES_PER_REQUEST, "lines", "word")
        # The positional method's window counts words, and about one token in five is punctuation.
        window = _SHOWN_TOKENS if settings.method == "combined" else settings.window * 3 // 2 + 1
        if settings.context == "sentence":
            sentences = corpus.sentences_of(starts)
            firsts, lasts = corpus.sentence_starts[sentences], corpus.sentence_starts[sentences + 1]
        else:
            firsts, lasts = np.maximum(starts.astype(np.int64) - window, 0), ends + window
        for first, start, end, last in zip(*(places.tolist() for places in (firsts, starts, ends, lasts)), strict=True):
            hit = corpus.line(start, end, None if settings.context == "sentence" else window)
            drawn.lines.append(Line(hit.left, hit.keyword, hit.right, word=word))
            drawn.runs.extend((corpus.tokens[first:start], corpus.tokens[end:last]))
        drawn.files.extend(corpus.files_of(starts))
    if not drawn.lines:
        narrowed = " with that part of speech" if pos or any(word_and_pos(word)[1] for word in words) else ""
        problem = f"{words[0][:100]!r} does not occur" if len(words) == 1 else "none of the words occurs"
        raise InputError(f"{problem} in the corpus{narrowed}", "word")
    return drawn


def _spans(corpus: Corpus, word: str, pos: str) -> tuple[Ints, Ints]:
    """A word such as `line.n` names its own part of speech, unless the corpus has it as it stands."""
    starts, ends = corpus.find(word, pos).spans()
    lemma, own_pos = word_and_pos(word)
    if own_pos and not len(starts):
        return corpus.find(lemma, own_pos).spans()
    return starts, ends
