"""Turning pieces into the corpus-wide token array and postings, in bounded memory.

A *sort key* holds a type in its high bits and a position in its low bits. Each piece sorts its own keys into a run;
then each band of the key range is merged from all runs. Every task writes its own part of a file and may be repeated.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np

from synclean.corpus.pieces import Piece
from synclean.corpus.sentence_map import map_rows, row_count
from synclean.corpus.store import ArrayFile
from synclean.corpus.vocabulary import FinalVocabulary
from synclean.numeric.arrays import Ints, offsets_of, ranges, run_starts, save_array
from synclean.running.parallel import Workers
from synclean.running.progress import Progress

BAND_POSTINGS = 2**22


@dataclass(frozen=True, slots=True)
class _Layout:
    tokens: ArrayFile
    sentence_starts: ArrayFile
    postings: ArrayFile
    position_bits: int
    band_edges: Ints


def write_postings(
    scratch: Path, pieces: Sequence[Piece], vocabulary: FinalVocabulary, workers: Workers, progress: Progress
) -> None:
    """Write `tokens`, `sentence_starts`, `sentence_map`, `postings` and `lemma_sentences` into `scratch`."""
    first_token = offsets_of(np.array([piece.tokens for piece in pieces])).tolist()
    first_sentence = offsets_of(np.array([piece.sentences for piece in pieces])).tolist()
    total, bits = first_token[-1], first_token[-1].bit_length()
    layout = _Layout(
        ArrayFile.create(scratch / "tokens.npy", "int32", total),
        ArrayFile.create(scratch / "sentence_starts.npy", "int64", first_sentence[-1] + 1),
        ArrayFile.create(scratch / "postings.npy", "uint32" if total < 2**32 else "int64", vocabulary.words),
        bits,
        _band_edges(vocabulary.arrays["posting_starts"], total, bits),
    )
    layout.sentence_starts.write(first_sentence[-1], np.array([total]))

    def with_final_numbers(piece: Piece) -> Piece:
        numbers = vocabulary.renumbered[piece.load("numbers")]
        piece.save("final", np.stack((numbers, vocabulary.arrays["type_lemma"][numbers])))
        return piece

    lemma_sentences = np.zeros(len(vocabulary.arrays["lemma_starts"]) - 1, np.int64)
    cuts = np.zeros((len(pieces), len(layout.band_edges)), np.int64)
    placed = zip(map(with_final_numbers, pieces), first_token, first_sentence, strict=False)
    for done, (piece_cuts, lemmas, sentences) in enumerate(workers.map(partial(_sort_piece, layout), placed)):
        cuts[done] = piece_cuts
        lemma_sentences[lemmas] += sentences
        pieces[done].delete("ids", "starts", "numbers", "final")
        progress("Sorting", done + 1, len(pieces))
    save_array(scratch / "lemma_sentences.npy", lemma_sentences)
    sentence_map = ArrayFile.create(scratch / "sentence_map.npy", "int64", 2 * row_count(total))
    for first_row, rows in map_rows(np.load(layout.sentence_starts.path, mmap_mode="r")):
        sentence_map.write(2 * first_row, rows)

    bands = [cuts[:, band : band + 2] for band in range(cuts.shape[1] - 1)]
    for done, _ in enumerate(workers.map(partial(_merge_band, layout, pieces, first_token), bands)):
        progress("Merging", done + 1, len(bands))


def _band_edges(posting_starts: Ints, total: int, bits: int) -> Ints:
    """Sort keys that divide the postings about evenly. An edge may fall inside a very frequent type."""
    wanted = np.arange(0, posting_starts[-1], BAND_POSTINGS)
    types = posting_starts.searchsorted(wanted, "right") - 1
    share = (wanted - posting_starts[types]) / (posting_starts[types + 1] - posting_starts[types])
    return np.append(types << bits | (share * total).astype(np.int64), len(posting_starts) << bits)


def _sort_piece(layout: _Layout, task: tuple[Piece, int, int]) -> tuple[Ints, Ints, Ints]:
    """Returns where the piece's run meets each band edge, its lemmas, and how many of its sentences hold each."""
    piece, first_token, first_sentence = task
    ids, starts, (numbers, lemmas) = piece.load("ids"), piece.load("starts"), piece.load("final")
    tokens = numbers.take(ids, mode="wrap")
    layout.tokens.write(first_token, tokens)
    layout.sentence_starts.write(first_sentence, starts + first_token)

    keys = np.arange(first_token, first_token + len(ids))
    keys |= np.left_shift(tokens, layout.position_bits, dtype=np.int64)
    keys.sort()
    keys = keys[keys.searchsorted(layout.band_edges[0]) :]  # punctuation sorts first, and has no postings
    # Positions within the piece, and how many each type has, take half the disk that the keys would.
    types = np.sort(numbers)
    types = types[run_starts(types)].astype(np.int64)
    piece.save("groups", np.stack((types, keys.searchsorted(types << layout.position_bits))))
    cuts = keys.searchsorted(layout.band_edges)
    keys &= 2**layout.position_bits - 1
    ArrayFile(piece.stem.with_suffix(".run"), "int32", 0).write(0, np.subtract(keys, first_token, out=keys))
    return cuts, *_count_sentences(ids, starts, lemmas)


def _count_sentences(ids: Ints, starts: Ints, lemmas: Ints) -> tuple[Ints, Ints]:
    distinct, local = np.unique(lemmas, return_inverse=True)
    bits = len(distinct).bit_length()
    counts = np.zeros(len(distinct), np.int64)
    bounds = np.append(starts, len(ids))
    step = min(2 ** (31 - bits), 2**12)  # few enough sentences that sentence and lemma fit 32 bits, and the CPU's cache
    local = local.astype(np.int32)
    for first in range(0, len(starts), step):
        part = bounds[first : first + step + 1]
        pairs = (np.arange(len(part) - 1, dtype=np.int32) << bits).repeat(np.diff(part))
        pairs |= local.take(ids[part[0] : part[-1]])
        pairs.sort()
        counts += np.bincount(pairs.compress(run_starts(pairs)) & (2**bits - 1), minlength=len(distinct))
    return distinct, counts


def _merge_band(layout: _Layout, pieces: Sequence[Piece], first_tokens: Sequence[int], cuts: Ints) -> None:
    """The pieces are in corpus order, so a type's postings are its stretches of all runs, one after the other."""
    parts = [
        _read_run(piece, start, end, np.array(first_token, layout.postings.dtype))
        for piece, first_token, (start, end) in zip(pieces, first_tokens, cuts.tolist(), strict=False)
    ]
    types, lengths, positions = map(np.concatenate, zip(*parts, strict=True))
    order = np.argsort(types, kind="stable")
    merged = positions.take(ranges(offsets_of(lengths)[order], lengths[order]), mode="wrap")
    layout.postings.write(int(cuts[:, 0].sum()), merged)


def _read_run(piece: Piece, start: int, end: int, first_token: Ints) -> tuple[Ints, Ints, Ints]:
    """The types in a part of a piece's run, how many positions each has there, and those, as wide as `first_token`."""
    types, firsts = np.load(piece.stem.with_suffix(".groups"), mmap_mode="r")
    low, high = firsts.searchsorted(start, "right") - 1, firsts.searchsorted(end)
    positions = np.fromfile(piece.stem.with_suffix(".run"), np.uint32, end - start, offset=4 * start) + first_token
    return types[low:high], np.diff(np.append(firsts[low:high], end).clip(start)), positions
