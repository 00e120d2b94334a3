"""Word vectors from a corpus: positive PMI with nearby lemmas, reduced by SVD (Levy, Goldberg and Dagan, 2015)."""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np
from scipy import sparse
from threadpoolctl import threadpool_limits

from synclean.corpus.corpus import Corpus
from synclean.io.cache import cached
from synclean.numeric.arrays import Floats, Ints, offsets_of, ranges, run_starts, save_array, unit_rows
from synclean.numeric.sparse import among_greatest, product
from synclean.running.memory import release_unused_memory
from synclean.running.parallel import Workers
from synclean.running.progress import Progress, no_progress
from synclean.running.threads import map_in_two_threads

DIMENSIONS = 192
MOST_LEMMAS = 50_000

_VERSION = "1"
_WINDOW = 4  # tokens on each side, within the sentence
_USES_PER_LEMMA = 10_000  # with the next two, this bounds memory whatever the size of the corpus
_USES_PER_TASK = 500_000
_CONTEXTS_PER_LEMMA = 400
_SMALL_CORPUS = 1_000_000  # words; below it every use is needed
_POWER_ITERATIONS = 3
_SPARE_DIMENSIONS = 16
_STAGE = "Learning word vectors"


class WordVectors:
    """A unit vector for each of the most frequent lemmas. Row 0, which is punctuation's, is zero."""

    def __init__(self, matrix: Floats) -> None:
        self.matrix = matrix

    def of(self, lemmas: Ints) -> Floats:
        """The vectors of these lemma numbers; zero for one that is too rare to have any."""
        return self.matrix[np.where(lemmas < len(self.matrix), lemmas, 0)]


def word_vectors(corpus: Corpus, progress: Progress = no_progress, workers: Workers | None = None) -> WordVectors:
    """From the cache, where the corpus is on disk. Keep the result: loading it verifies the whole file."""
    if corpus.folder is None:
        return WordVectors(_learn(corpus, progress, None))
    return cached(
        "vectors",
        str(corpus.folder),
        f"{_VERSION} {corpus.fingerprint}",
        lambda folder: save_array(folder / "vectors.npy", _learn(corpus, progress, workers)),
        lambda folder: WordVectors(np.asarray(np.load(folder / "vectors.npy", mmap_mode="r"))),
    )


def _learn(corpus: Corpus, progress: Progress, workers: Workers | None) -> Floats:
    tasks = list(_lemma_ranges(corpus))
    steps = len(tasks) + 2 * _POWER_ITERATIONS
    blocks = [sparse.csr_array((1, _vocabulary_size(corpus)), dtype=np.float32)]
    for block in (workers.map if workers else map_in_two_threads)(partial(associations, corpus), tasks):
        progress(_STAGE, len(blocks), steps)
        blocks.append(block)
    with threadpool_limits(1):  # the order of a sum, and so its last digits, depends on the number of threads
        vectors = _reduce(sparse.vstack(blocks, "csr"), lambda done: progress(_STAGE, len(tasks) + done, steps))
    if len(tasks) > 1:
        release_unused_memory()
    return vectors


def _vocabulary_size(corpus: Corpus) -> int:
    fewest_uses = 5 if corpus.word_count >= _SMALL_CORPUS else 2
    return 1 + int(np.count_nonzero(corpus.lemma_counts[1:MOST_LEMMAS] >= fewest_uses))


def _lemma_ranges(corpus: Corpus) -> Iterator[range]:
    size = _vocabulary_size(corpus)
    task_of_lemma = np.minimum(corpus.lemma_counts[1:size], _USES_PER_LEMMA).cumsum() // _USES_PER_TASK
    firsts = (np.flatnonzero(run_starts(task_of_lemma)) + 1).tolist()
    return map(range, firsts, [*firsts[1:], size])


def associations(corpus: Corpus, lemmas: range) -> sparse.csr_array:
    """A row for each of these lemmas, with its positive PMI with the lemmas that it is most tied to."""
    size = _vocabulary_size(corpus)
    rows, contexts, counts = _count_contexts(corpus, lemmas, size)
    expected = corpus.lemma_counts[:size] ** 0.75  # smoothed, or rare contexts would dominate
    expected[0] = 0
    pmi = np.log(counts / np.bincount(rows, counts)[rows] / (expected[contexts] / max(expected.sum(), 1)))
    # A high PMI that rests on one meeting is less sure than a lower one that rests on many.
    kept = np.flatnonzero(pmi > 0)
    starts = offsets_of(np.bincount(rows[kept]))
    kept = kept[among_greatest(pmi[kept] * np.sqrt(counts[kept]), starts, _CONTEXTS_PER_LEMMA)]
    cells = rows[kept].astype(np.int32), contexts[kept].astype(np.int32)
    return sparse.csr_array((pmi[kept].astype(np.float32), cells), shape=(len(lemmas), size))


def _count_contexts(corpus: Corpus, lemmas: range, size: int) -> tuple[Ints, Ints, Ints]:
    """Each lemma's place in the range, a lemma near it, and how often, over evenly spaced uses."""
    bounds = corpus.posting_starts[corpus.lemma_starts[lemmas.start : lemmas.stop + 1]].astype(np.int64)
    totals = np.diff(bounds)
    drawn = np.minimum(totals, _USES_PER_LEMMA)
    rows = np.arange(len(lemmas)).repeat(drawn)
    uses = bounds[rows] + ranges(np.zeros_like(drawn), drawn) * totals[rows] // drawn[rows]
    in_corpus_order = np.sort(corpus.postings[uses].astype(np.int64) << 16 | rows)
    positions, rows = in_corpus_order >> 16, (in_corpus_order & 0xFFFF).astype(np.uint32)
    sentences = corpus.sentences_of(positions)
    first, last = corpus.sentence_starts[sentences], corpus.sentence_starts[sentences + 1]
    pairs = []
    for step in (*range(-_WINDOW, 0), *range(1, _WINDOW + 1)):
        near = positions + step
        contexts = corpus.type_lemma.take(corpus.tokens.take(near, mode="clip")).astype(np.uint32)
        pairs.append((rows << 16 | contexts)[(near >= first) & (near < last) & (contexts > 0) & (contexts < size)])
    keys, counts = np.unique(np.concatenate(pairs), return_counts=True)
    return (keys >> 16).astype(np.int64), (keys & 0xFFFF).astype(np.int64), counts


def _reduce(matrix: sparse.csr_array, report: Callable[[int], None]) -> Floats:
    """Randomised SVD by subspace iteration (Halko, Martinsson and Tropp, 2011), with singular values damped."""
    lengths = np.sqrt((matrix * matrix).sum(axis=1))
    matrix = sparse.diags_array(1 / np.sqrt(np.maximum(lengths, 1e-6))) @ matrix
    transposed = matrix.T.tocsr()
    width = min(DIMENSIONS + _SPARE_DIMENSIONS, matrix.shape[0])
    basis = np.random.default_rng(0).standard_normal((matrix.shape[0], width), np.float32)
    for iteration in range(_POWER_ITERATIONS):
        basis = product(transposed, basis)
        report(2 * iteration + 1)
        basis = product(matrix, basis).astype(np.float64)
        strengths, rotation = np.linalg.eigh(basis.T @ basis)  # the singular values to the fourth power, rising
        real = strengths > 1e-12 * strengths.max(initial=1e-6)
        strengths = strengths[real]
        basis = (basis @ (rotation[:, real] / np.sqrt(strengths))).astype(np.float32)
        report(2 * iteration + 2)
    vectors = np.zeros((len(basis), DIMENSIONS), np.float32)
    vectors[:, : min(DIMENSIONS, len(strengths))] = (basis * strengths**0.125)[:, ::-1][:, :DIMENSIONS]
    known = lengths > 0
    if known.any():
        vectors = unit_rows(vectors)
        vectors[known] -= vectors[known].mean(axis=0)  # what all words share says nothing of any
    return unit_rows(vectors)
