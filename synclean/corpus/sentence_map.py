"""From a position to its sentence in constant time, where a binary search would miss the CPU's cache at each step.

The map has a row for every 64 tokens: a bit for each that starts a sentence, and how many sentences start earlier.
"""

from collections.abc import Iterator

import numpy as np

from synclean.numeric.arrays import Ints, run_starts

_ROWS_AT_ONCE = 2**20


def row_count(tokens: int) -> int:
    return tokens // 64 + 1


def map_rows(sentence_starts: Ints) -> Iterator[tuple[int, Ints]]:
    """The map in parts, each with the number of its first row. `sentence_starts` ends with the number of tokens."""
    rows = row_count(int(sentence_starts[-1]))
    for first in range(0, rows, _ROWS_AT_ONCE):
        part = np.zeros((min(_ROWS_AT_ONCE, rows - first), 2), np.uint64)
        earlier, end = sentence_starts.searchsorted([64 * first, 64 * (first + len(part))])
        starts = sentence_starts[earlier:end]
        row = (starts >> 6) - first
        first_in_row = np.flatnonzero(run_starts(row))
        part[row[first_in_row], 0] = np.add.reduceat(np.uint64(1) << (starts & 63).astype(np.uint64), first_in_row)
        in_row = np.bitwise_count(part[:, 0])
        part[:, 1] = in_row.cumsum() - in_row + np.uint64(earlier)
        yield first, part.view(np.int64)


def sentences_at(sentence_map: Ints, positions: Ints) -> Ints:
    positions = positions.astype(np.int64, copy=False)
    rows = sentence_map.take(positions >> 6, axis=0)
    up_to_here = rows[:, 0] << (~positions & 63)
    return rows[:, 1] + np.bitwise_count(up_to_here.view(np.uint64)) - 1
