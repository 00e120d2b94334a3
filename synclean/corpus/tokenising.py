"""Text and annotated sentences as arrays of token types.

A *type* is a string. For plain text it is the token's spelling with any space before it. An annotated type also
holds the word's form (where that differs, as for the `le` hidden in `du`), lemma and tag, separated by tabs.
The tag is the file's own; the vocabulary maps it once it has seen them all.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import count
from typing import Any, NamedTuple

import numpy as np

from synclean.numeric.arrays import Ints, offsets_of, ranges
from synclean.text.languages import written_without_spaces
from synclean.text.segmenters import Segmenter, segmenter_for
from synclean.text.tokens import split_tokens

_SEGMENTER_WINDOW = 100_000  # characters handed to a segmenter at once


class Tokens(NamedTuple):
    types: list[str]
    ids: Ints  # each token's place in `types`
    breaks: Ints  # the tokens that start a line or a sentence


def annotated_type(spelling: str, lemma: str = "", tag: str = "", form: str = "") -> str:
    return f"{spelling}\t{form}\t{lemma}\t{tag}"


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
    """Number the chunks between spaces in Arrow, and run the slow token pattern only on distinct ones that need it."""
    import pyarrow as pa
    import pyarrow.compute as pc

    data = np.frombuffer(b"\n" + text, np.uint8)
    # A chunk starts at each space or control character, and at `,` and `.`, which leaves far fewer distinct ones.
    is_cut = data <= ord(" ")
    is_cut[1:] |= (data[1:] | 2 == ord(".")) > is_cut[:-1]
    cuts = np.flatnonzero(is_cut)
    offsets = np.concatenate((cuts, [len(data)]), dtype=np.int32)
    chunks = pa.BinaryArray.from_buffers(pa.binary(), len(cuts), [None, *map(pa.py_buffer, (offsets, data))])
    chunks = chunks.dictionary_encode()
    distinct = _with_plain_spaces(chunks.dictionary)

    is_word = pc.utf8_is_alpha(pc.ascii_ltrim(distinct, " ")).to_numpy(zero_copy_only=False)
    words, others = np.flatnonzero(is_word), np.flatnonzero(~is_word)
    joined = pc.binary_join(pa.ListArray.from_arrays([0, len(others)], distinct.take(others)), "\n")[0].as_py()
    pieces = pa.array(split_tokens(f"{joined}\n", lang), pa.string())
    ends = np.flatnonzero(pc.equal(pieces, "\n").to_numpy(zero_copy_only=False))
    types = pa.concat_arrays([pieces, distinct.take(words)]).dictionary_encode()

    first, length = np.empty(len(distinct), np.int64), np.ones(len(distinct), np.int64)
    first[words] = len(pieces) + np.arange(len(words))
    length[others] = np.diff(ends, prepend=-1) - 1
    first[others] = ends - length[others]
    in_order = types.indices.to_numpy()[ranges(first, length)]
    # Each chunk's types as a string of bytes, which Arrow copies faster than a list.
    buffers = (offsets_of(length * in_order.itemsize).astype(np.int32), in_order)
    tokens = pa.BinaryArray.from_buffers(pa.binary(), len(length), [None, *map(pa.py_buffer, buffers)])
    _, token_offsets, ids = tokens.take(chunks.indices).buffers()
    first_token = np.frombuffer(token_offsets, np.int32, len(chunks) + 1)

    breaks = first_token[:-1][data.take(cuts) == ord("\n")].astype(np.int64) // in_order.itemsize
    ids = np.frombuffer(ids, np.int32, first_token[-1] // in_order.itemsize)
    return Tokens(pc.utf8_rtrim(types.dictionary, "\n").to_pylist(), ids, breaks)


def _with_plain_spaces(chunks: Any) -> Any:
    """The chunks as strings that start with a space in place of any line end or tab."""
    import pyarrow as pa

    data = np.maximum(np.frombuffer(chunks.buffers()[2], np.uint8), ord(" "))
    data[: np.frombuffer(chunks.buffers()[1], np.int32)[len(chunks)]].tobytes().decode()  # raises unless it is UTF-8
    return pa.StringArray.from_buffers(len(chunks), chunks.buffers()[1], pa.py_buffer(data))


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
