"""From wordnets in other languages to the arrays behind `References`."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse

from synclean.knowledge.digests import Digest
from synclean.knowledge.references import Reference, Sets, pair_numbers
from synclean.numeric.arrays import Bools, Ints, offsets_of, run_starts
from synclean.numeric.sparse import Table, binary, strongest
from synclean.numeric.strings import pack_groups, pack_searchable_strings, pack_strings
from synclean.text.sounds import Sounds, sounds_of, stem_codes

Arrays = dict[str, Any]

_BITS = 64
_MOST_OF_A_STEM = 24  # concepts
_MOST_SENSES = 24  # A word with more says little about any two of them.


def reference_arrays(
    digests: Sequence[Digest], concepts: Sequence[Ints], source_size: int, size: int
) -> tuple[list[Reference], Arrays]:
    """The references with their bits, and tables that have `size` concepts.

    `concepts` has those of each digest's synsets. The first `source_size` concepts are the source's.
    """
    listed = [_beside_source(each.reference, tied < source_size) for each, tied in zip(digests, concepts, strict=True)]
    for bit, place in enumerate(sorted(range(len(listed)), key=lambda place: -listed[place].pairs)[:_BITS]):
        listed[place] = listed[place]._replace(bit=1 << bit)
    word_counts = np.array([len(each.sounds) for each in digests], np.int64)
    reference_of = np.arange(len(digests), dtype=np.int32).repeat(word_counts)
    bits = np.array([each.bit for each in listed], np.uint64)[reference_of]

    blocks = [
        sparse.csr_array((np.ones(len(each.words)), (each.words, tied[each.synsets])), (len(each.sounds), size))
        for each, tied in zip(digests, concepts, strict=True)
    ]
    senses = Table.of(binary(sparse.vstack([*blocks, sparse.csr_array((0, size))], "csr")))
    cells = senses.cells(np.arange(len(reference_of)))
    covering = np.zeros(size, np.uint64)
    np.bitwise_or.at(covering, cells.columns, bits[cells.owners])

    keys = b"".join(each.keys for each in digests)
    sounds = np.concatenate([sounds_of([]), *(each.sounds for each in digests)])
    return listed, {
        "first_words": offsets_of(word_counts),
        "reference_of": reference_of,
        **senses.pack("translation_senses"),
        **Table.of(senses.matrix.T).pack("translations"),
        **pack_strings("translation_key", keys),
        **pack_strings("translation_spelling", b"".join(each.spellings for each in digests)),
        "translation_sounds": sounds,
        "translation_polysemy": cells.counts.astype(np.float32),
        "covering": covering,
        **_words_by_key(keys),
        **_stems(senses, sounds, bits),
        **_colexifications(senses, bits),
    }


def _beside_source(reference: Reference, is_in_source: Bools) -> Reference:
    """Ids that tie to no concept of WordNet 3.0 are no fault where the source has the same ones."""
    in_source = int(np.count_nonzero(is_in_source))
    why_untied = reference.numbering if 2 * in_source < len(is_in_source) else ""
    return reference._replace(in_source=in_source, numbering=why_untied)


def _words_by_key(keys: bytes) -> Arrays:
    """The distinct keys, with the empty one first, and the words that have each."""
    encoded = pc.split_pattern(pa.array([b"\n" + keys], pa.large_binary()), "\n").values.dictionary_encode()
    distinct, numbers = encoded.dictionary.to_pylist(), encoded.indices.to_numpy()[1:-1]
    arrays = pack_searchable_strings("distinct_key", b"\n".join([*distinct, b""]))
    return arrays | pack_groups("key_words", numbers, len(distinct))


def _united(numbers: Ints, sets: Sets) -> tuple[Ints, Sets]:
    """Each number once and in order, with the union of its sets."""
    order = np.argsort(numbers)
    starts = np.flatnonzero(run_starts(numbers[order]))
    return numbers[order[starts]], np.bitwise_or.reduceat(sets[order], starts)


def _stems(senses: Table, sounds: Sounds, bits: Sets) -> Arrays:
    """The concepts for which most references have a word with each stem."""
    distinct, stems = np.unique(np.append(stem_codes(sounds), 0), return_inverse=True)
    stems = stems[:-1]
    words = np.flatnonzero((stems > 0) & (bits > 0))
    cells = senses.cells(words)
    numbers, sets = _united(stems[words][cells.owners] << 32 | cells.columns, bits[words][cells.owners])
    counts = sparse.csr_array(
        (np.bitwise_count(sets), (numbers >> 32, numbers & 0xFFFFFFFF)), (len(distinct), senses.width)
    )
    table = strongest(counts, _MOST_OF_A_STEM)
    kept = table.cells(np.arange(len(distinct)))
    return {
        **table.pack("stem_concepts"),
        "stem_references": sets[numbers.searchsorted(kept.owners << 32 | kept.columns)],
        "stems": distinct,
    }


def _colexifications(senses: Table, bits: Sets) -> Arrays:
    """Every two concepts that share a word in some reference. The last pair is none, and ends any search."""
    polysemy = np.diff(senses.starts)
    numbers, sets = [np.array([np.iinfo(np.int64).max])], [np.zeros(1, np.uint64)]
    for sense_count in range(2, _MOST_SENSES + 1):
        words = np.flatnonzero((polysemy == sense_count) & (bits > 0))
        concepts = senses.cells(words).columns.reshape(-1, sense_count)
        one, other = np.triu_indices(sense_count, 1)
        numbers.append(pair_numbers(concepts[:, one], concepts[:, other]).ravel())
        sets.append(bits[words].repeat(len(one)))
    pairs, colexifying = _united(np.concatenate(numbers), np.concatenate(sets))
    return {"colexified_pairs": pairs, "colexifying": colexifying}
