"""From wordnets in other languages to the arrays behind `References`."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import count
from typing import Any, NamedTuple

import numpy as np
from scipy import sparse

from synclean.corpus.strings import pack_groups, pack_searchable_strings, pack_strings
from synclean.knowledge.inputs import Input
from synclean.knowledge.references import Reference, Sets, pair_numbers
from synclean.knowledge.register import Register
from synclean.numeric.arrays import Ints, offsets_of, run_starts
from synclean.numeric.sparse import Table, binary, strongest
from synclean.text.keys import literal_key, strip_notation
from synclean.text.sounds import Sounds, sounds_of, stem_of
from synclean.wordnet.ids import describe_numbering
from synclean.wordnet.model import Wordnet

Arrays = dict[str, Any]

_BITS = 64
_MOST_OF_A_STEM = 24  # concepts
_MOST_SENSES = 24  # A word with more says little about any two of them.


class Digest(NamedTuple):
    """What is kept of a reference while the next ones are read."""

    reference: Reference
    keys: list[str]
    spellings: list[str]
    concepts: Ints  # With `words`, a concept and a place in `keys` for each of its pairs.
    words: Ints


def digest(wordnet: Wordnet, given: Input, register: Register, source_size: int) -> Digest:
    synsets = sorted((synset for synset in wordnet.synsets if synset.literals), key=lambda synset: synset.id)
    concepts = np.array(register.numbers(synsets), np.int32)
    literals = [literal for synset in synsets for literal in synset.literals]
    # Of `Sucre` and `sucre`, the spelling in lower case comes last and is kept.
    key_of = {literal: literal_key(literal, wordnet.lang) for literal in sorted(set(literals))}
    spelling_of = dict(sorted({key: literal for literal, key in key_of.items()}.items()))
    numbers = {key: number for number, key in enumerate(spelling_of)}
    in_source = int(np.count_nonzero(concepts < source_size))
    name = wordnet.name or wordnet.lang or "unnamed"
    why_untied = describe_numbering(synsets) if 2 * in_source < len(synsets) else ""
    return Digest(
        Reference(
            name, wordnet.lang, given.name, given.collection, len(synsets), len(literals), in_source, 0, why_untied
        ),
        list(numbers),
        list(map(strip_notation, spelling_of.values())),
        concepts.repeat([len(synset.literals) for synset in synsets]),
        np.array([numbers[key_of[literal]] for literal in literals], np.int32),
    )


def reference_arrays(digests: Sequence[Digest], size: int) -> tuple[list[Reference], Arrays]:
    """The references with their bits, and tables that have `size` concepts."""
    listed = [each.reference for each in digests]
    for bit, place in enumerate(sorted(range(len(listed)), key=lambda place: -listed[place].pairs)[:_BITS]):
        listed[place] = listed[place]._replace(bit=1 << bit)
    word_counts = np.array([len(each.keys) for each in digests], np.int64)
    reference_of = np.arange(len(digests), dtype=np.int32).repeat(word_counts)
    bits = np.array([each.bit for each in listed], np.uint64)[reference_of]

    blocks = [
        sparse.csr_array((np.ones(len(each.words)), (each.words, each.concepts)), (len(each.keys), size))
        for each in digests
    ]
    senses = Table.of(binary(sparse.vstack([*blocks, sparse.csr_array((0, size))], "csr")))
    cells = senses.cells(np.arange(len(reference_of)))
    covering = np.zeros(size, np.uint64)
    np.bitwise_or.at(covering, cells.columns, bits[cells.owners])

    keys = [key for each in digests for key in each.keys]
    sounds = sounds_of(keys)
    order = np.arange(len(keys))
    return listed, {
        "first_words": offsets_of(word_counts),
        "reference_of": reference_of,
        **senses.pack("translation_senses"),
        **Table.of(senses.matrix.T).pack("translations"),
        **pack_strings("translation_key", keys, order),
        **pack_strings("translation_spelling", [word for each in digests for word in each.spellings], order),
        "translation_sounds": sounds,
        "translation_polysemy": cells.counts.astype(np.float32),
        "covering": covering,
        **_words_by_key(keys),
        **_stems(senses, sounds, bits),
        **_colexifications(senses, bits),
    }


def _numbered(strings: Sequence[str]) -> tuple[list[str], Ints]:
    """The distinct strings, with the empty one first, and the number of each given one."""
    numbers: dict[str, int] = defaultdict(count(1).__next__, {"": 0})
    found = np.fromiter(map(numbers.__getitem__, strings), np.int64, len(strings))
    return list(numbers), found


def _words_by_key(keys: Sequence[str]) -> Arrays:
    distinct, numbers = _numbered(keys)
    arrays = pack_searchable_strings("distinct_key", distinct, np.arange(len(distinct)))
    return arrays | pack_groups("key_words", numbers, len(distinct))


def _united(numbers: Ints, sets: Sets) -> tuple[Ints, Sets]:
    """Each number once and in order, with the union of its sets."""
    order = np.argsort(numbers)
    starts = np.flatnonzero(run_starts(numbers[order]))
    return numbers[order[starts]], np.bitwise_or.reduceat(sets[order], starts)


def _stems(senses: Table, sounds: Sounds, bits: Sets) -> Arrays:
    """The concepts for which most references have a word with each stem."""
    distinct, stems = _numbered(list(map(stem_of, sounds.tolist())))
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
        **pack_searchable_strings("stem", distinct, np.arange(len(distinct))),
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
