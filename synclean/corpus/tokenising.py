"""Text and annotated sentences as arrays of token types.

A *type* is a string. For plain text it is the token's spelling with any space before it. An annotated type also
holds the word's form (where that differs, as for `de` in `du`), lemma and tag, separated by tabs.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import count
from typing import NamedTuple

import numpy as np

from synclean.arrays import Ints, offsets_of
from synclean.languages import written_without_spaces
from synclean.text.segmenters import Segmenter, segmenter_for
from synclean.text.tokens import split_tokens

_SEGMENTER_WINDOW = 100_000  # characters handed to a segmenter at once


class Tokens(NamedTuple):
    types: list[str]
    ids: Ints  # each token's place in `types`
    breaks: Ints  # the tokens that start a line or a sentence


def annotated_type(spelling: str, lemma: str = "", tag: str = "", form: str = "") -> str:
    return f"{spelling}\t{form}\t{lemma}\t{tag}"


def spelling_of(token_type: str) -> str:
    return token_type.partition("\t")[0]


class TokenCollector:
    """Gathers lines of types, numbering each distinct type."""

    def __init__(self) -> None:
        self._numbers: defaultdict[str, int] = defaultdict(count().__next__)
        self._ids: list[int] = []
        self._breaks: list[int] = []

    def __len__(self) -> int:
        return len(self._ids)

    def add_line(self, types: Iterable[str]) -> None:
        self._breaks.append(len(self._ids))
        self._ids.extend(map(self._numbers.__getitem__, types))

    def tokens(self) -> Tokens:
        return Tokens(list(self._numbers), np.array(self._ids, np.int32), np.array(self._breaks, np.int64))


def tokenise(text: bytes, lang: str) -> Tokens:
    """The tokens of UTF-8 text, with a break at each line."""
    if not written_without_spaces(lang):
        return _tokenise_spaced(text, lang)
    segmenter = segmenter_for(lang)
    collector = TokenCollector()
    for line in text.decode().split("\n"):
        line = " " + " ".join(line.split())
        collector.add_line(_segmented(line, segmenter) if segmenter else split_tokens(line, lang))
    return collector.tokens()


def _segmented(line: str, segmenter: Segmenter) -> Iterable[str]:
    for start in range(0, len(line), _SEGMENTER_WINDOW):
        for token in segmenter(line[start : start + _SEGMENTER_WINDOW]):
            yield annotated_type(*token)


def _tokenise_spaced(text: bytes, lang: str) -> Tokens:
    """Split at spaces in Arrow, then run the slow token pattern only once for each distinct chunk."""
    import pyarrow as pa
    import pyarrow.compute as pc

    line_ends = np.flatnonzero(np.frombuffer(text, np.uint8) == ord("\n"))
    line_offsets = np.concatenate(([0], line_ends, [len(text)]), dtype=np.int32)
    lines = pa.StringArray.from_buffers(len(line_offsets) - 1, pa.py_buffer(line_offsets), pa.py_buffer(text))
    chunks_of_line = pc.ascii_split_whitespace(lines)
    chunks = chunks_of_line.values.dictionary_encode()

    distinct = pc.binary_join(pa.ListArray.from_arrays([0, len(chunks.dictionary)], chunks.dictionary), "\n ")
    pieces = pa.array(split_tokens(f" {distinct[0].as_py()}\n", lang), pa.string())
    is_end = pc.equal(pieces, "\n")
    ends = np.flatnonzero(is_end.to_numpy(zero_copy_only=False))
    types = pieces.filter(pc.invert(is_end)).dictionary_encode()
    chunk_offsets = np.concatenate(([0], ends - np.arange(len(ends))), dtype=np.int32)
    tokens_of_chunk = pa.ListArray.from_arrays(chunk_offsets, types.indices).take(chunks.indices)

    breaks = tokens_of_chunk.offsets.to_numpy()[chunks_of_line.offsets.to_numpy()[:-1]]
    return Tokens(types.dictionary.to_pylist(), tokens_of_chunk.values.to_numpy(), breaks.astype(np.int64))


def concatenate(parts: Sequence[Tokens]) -> Tokens:
    """One after the other. A type that several parts have is listed several times."""
    if len(parts) == 1:
        return parts[0]
    first_type = offsets_of(np.array([len(part.types) for part in parts]))
    first_token = offsets_of(np.array([len(part.ids) for part in parts]))
    return Tokens(
        [token_type for part in parts for token_type in part.types],
        np.concatenate([part.ids + first for part, first in zip(parts, first_type, strict=False)], dtype=np.int32),
        np.concatenate([part.breaks + first for part, first in zip(parts, first_token, strict=False)]),
    )
