"""From a source wordnet to the arrays behind `Concepts`."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import count
from typing import Any, NamedTuple

import numpy as np
import regex
from scipy import sparse

from synclean.knowledge.concepts import PARTS_OF_SPEECH, SENSE_FEATURES
from synclean.knowledge.inputs import Input
from synclean.knowledge.register import Register
from synclean.knowledge.relations import neighbourhood, undirected, without_loops
from synclean.knowledge.vectors import graph_vectors, meaning_vectors
from synclean.numeric.arrays import unit_rows
from synclean.numeric.sparse import Table, binary, incidence, scaled, strongest
from synclean.numeric.strings import as_lines, pack_searchable_strings, pack_strings
from synclean.text.keys import fold, literal_key, tidy_spelling
from synclean.text.lemmas import lemmatiser_for
from synclean.text.sounds import sounds_of
from synclean.wordnet.model import Sense, Synset, Wordnet, canonical_id

Arrays = dict[str, Any]
_KeyedSense = tuple[int, str, int, int]  # A concept, a look-up key, and the sense's rank and uses.

_WORD = regex.compile(r"[\p{L}\p{M}]+")
_MOST_RIVALS = 16
_MOST_NEARBY_WORDS = 12
_MOST_SENSES = 100  # The senses of a word with more are not taken for each other's rivals.
_EXAMPLE_WEIGHT = 0.4


class SourceDigest(NamedTuple):
    """What is kept of the source while the references are read. They may add concepts, which get empty rows."""

    name: str
    lang: str
    register: Register
    by_concept: dict[str, Table]
    between_concepts: dict[str, Table]
    spelling_senses: Table
    graph: Table
    pos: list[int]
    texts: dict[str, bytes]  # Each has a line for each synset.
    arrays: Arrays  # These do not depend on the number of concepts.


def digest_source(source: Input | None = None) -> SourceDigest:
    wordnet = source.read() if source else Wordnet([])
    synsets, lang = sorted(wordnet.synsets, key=lambda synset: synset.id), wordnet.lang
    size = len(synsets) + 1
    senses, pos = _keyed_senses(synsets, lang), [synset.part_of_speech for synset in synsets]
    words, between_concepts, arrays = _source_words(senses, pos, size)
    spelling_senses, spellings = _senses_by_spelling(senses, size)
    word_lemmas, gloss_lemmas, lemmas = _lemmas(synsets, lang, size)
    graph = _graph(synsets, size)
    by_concept = {
        "words": Table.of(words),
        "word_lemmas": Table.of(word_lemmas),
        "gloss_lemmas": Table.of(gloss_lemmas),
        "telling_lemmas": strongest(gloss_lemmas, _MOST_NEARBY_WORDS),
        "nearby_words": strongest(graph @ words, _MOST_NEARBY_WORDS),
    }
    texts = {
        "gloss": [synset.gloss for synset in synsets],
        "examples": ["\t".join(synset.examples) for synset in synsets],
        "spellings": ["\t".join(map(tidy_spelling, _main_first(synset))) for synset in synsets],
    }
    return SourceDigest(
        (wordnet.name or "unnamed") if source else "",
        lang,
        Register(synsets),
        by_concept,
        between_concepts | {"neighbours": neighbourhood(graph)},
        spelling_senses,
        Table.of(graph),
        list(map(PARTS_OF_SPEECH.index, pos)),
        {name: as_lines(text.replace("\n", " ") for text in each) for name, each in texts.items()},
        arrays | pack_searchable_strings("spelling_key", as_lines(spellings)) | {"lemma_sounds": sounds_of(lemmas)},
    )


def source_arrays(source: SourceDigest, size: int) -> Arrays:
    """The tables have `size` rows: first one for each synset, then empty ones."""
    tables = {name: table.enlarged(size, table.width) for name, table in source.by_concept.items()}
    tables |= {name: table.enlarged(size, size) for name, table in source.between_concepts.items()}
    tables["spelling_senses"] = source.spelling_senses.enlarged(len(source.spelling_senses.starts) - 1, size)
    arrays = dict(source.arrays)
    for name, table in tables.items():
        arrays |= table.pack(name)

    graph = source.graph.enlarged(size, size).matrix
    lemmas = tables["gloss_lemmas"].matrix + 0.5 * unit_rows(tables["word_lemmas"].matrix)
    arrays["vectors"] = meaning_vectors(graph, lemmas, binary(tables["words"].matrix))
    arrays["graph_vectors"] = graph_vectors(graph)

    padding = size - len(source.pos)
    arrays["pos"] = np.array(source.pos + [PARTS_OF_SPEECH.index("")] * padding, np.int8)
    for name, lines in source.texts.items():
        arrays |= pack_strings(name, lines + b"\n" * padding)
    return arrays


def _senses(synset: Synset) -> Iterable[tuple[str, Sense]]:
    return zip(synset.literals, synset.senses or [Sense(0, 0)] * len(synset.literals), strict=True)


def _main_first(synset: Synset) -> list[str]:
    return [literal for _, _, literal in sorted((-uses, rank, literal) for literal, (rank, uses) in _senses(synset))]


def _keyed_senses(synsets: Sequence[Synset], lang: str) -> list[_KeyedSense]:
    return [
        (concept, literal_key(literal, lang), rank, uses)
        for concept, synset in enumerate(synsets)
        for literal, (rank, uses) in sorted(_senses(synset))
    ]


def _source_words(
    senses: Sequence[_KeyedSense], pos: Sequence[str], size: int
) -> tuple[sparse.csr_array, dict[str, Table], Arrays]:
    """Which concepts each source word names, which concepts share a word, and how usual each sense is."""
    numbers: dict[tuple[str, str], int] = defaultdict(count().__next__)
    cells = [(concept, numbers[key, pos[concept]], rank, uses) for concept, key, rank, uses in senses]
    listed = np.array(cells, np.int32).reshape(-1, 4)[::-1]  # Of `Earth` and `earth` in one synset, the latter counts.
    _, once_each = np.unique(listed[:, 0].astype(np.int64) << 32 | listed[:, 1], return_index=True)
    concepts, words, ranks, uses = listed[once_each].T
    weights = uses + 1 / np.maximum(ranks, 1)  # Where no sense was counted, their order still tells.
    shares = weights / np.bincount(words, weights)[words]
    matrix = sparse.csr_array((shares.astype(np.float32), (concepts, words)), (size, len(numbers)))
    features = {
        "polysemy": np.log(np.bincount(words, minlength=len(numbers))[words]),
        "rank": np.log(np.where(ranks > 0, ranks, np.nan)),
        "share": np.log(shares),
        "uses": np.where(ranks > 0, np.log1p(uses), np.nan),
    }
    keys = [key for key, _ in numbers]
    last_places = {key: place for place, key in enumerate(keys)}
    spellings = np.array([last_places[key] for key in keys], np.int64)
    any_pos = sparse.csr_array((np.ones(len(words), np.float32), (concepts, spellings[words])), matrix.shape)
    rivals = _sharing_a_word(matrix)
    sharing = {
        "rivals": strongest(rivals, _MOST_RIVALS),
        "namesakes": Table.of(binary(rivals).maximum(0.5 * binary(_sharing_a_word(any_pos)))),
    }
    arrays = {
        **pack_strings("word_key", as_lines(keys)),
        "word_sounds": sounds_of(keys),
        "senses": np.stack([features[name] for name in SENSE_FEATURES], axis=1).astype(np.float32),
    }
    return matrix, sharing, arrays


def _senses_by_spelling(senses: Sequence[_KeyedSense], size: int) -> tuple[Table, list[str]]:
    """The concepts of `bank` in any part of speech, each with its share of the uses. The first row is for no word."""
    numbers: dict[str, int] = defaultdict(count(1).__next__, {"": 0})
    cells = [(numbers[key], concept, uses + 1 / max(rank, 1)) for concept, key, rank, uses in senses]
    spellings, concepts, weights = np.array(cells).reshape(-1, 3).T
    matrix = sparse.csr_array((weights, (spellings.astype(int), concepts.astype(int))), (len(numbers), size))
    shares = scaled(matrix, rows=1 / np.maximum(matrix.sum(axis=1), 1e-9))
    return Table.of(shares), list(numbers)


def _sharing_a_word(words: sparse.csr_array) -> sparse.csr_array:
    """For each concept, the others that have one of its words, each with its values for those words."""
    ambiguous = scaled(words, columns=binary(words).sum(axis=0) <= _MOST_SENSES)
    return without_loops(binary(ambiguous) @ ambiguous.T)


def _lemmas(synsets: Sequence[Synset], lang: str, size: int) -> tuple[sparse.csr_array, sparse.csr_array, list[str]]:
    """Each concept's one-word source words; the other lemmas of its gloss and examples by TF-IDF; and the lemmas."""
    lemmatise = (lemmatiser_for(lang) if lang else None) or str
    numbers: dict[str, int] = defaultdict(count().__next__)
    number_of = cache(lambda word: numbers[lemmatise(word)])

    def in_text(text: str) -> Iterable[int]:
        return map(number_of, _WORD.findall(fold(text, lang)))

    own = [[number_of(fold(word, lang)) for word in sorted(each.literals) if word.isalpha()] for each in synsets]
    # The parts of `river bank` describe the concept as the words of its gloss do.
    glosses = [list(in_text(" ".join([synset.gloss, *sorted(synset.literals)]))) for synset in synsets]
    examples = [list(in_text(" ".join(synset.examples))) for synset in synsets]
    words, in_gloss, in_examples = (incidence(rows, (size, len(numbers))) for rows in (own, glosses, examples))
    described = in_gloss.maximum(in_examples * _EXAMPLE_WEIGHT)
    described -= described * words
    rarity = np.log((size + 1) / (1 + binary(described).sum(axis=0)))
    return words, unit_rows(scaled(described, columns=rarity)), list(numbers)


def _graph(synsets: Sequence[Synset], size: int) -> sparse.csr_array:
    numbers = {canonical_id(synset.id): number for number, synset in enumerate(synsets)}
    targets = [
        [numbers.get(target) or numbers.get(canonical_id(target), own) for _, target in synset.relations]
        for own, synset in enumerate(synsets)
    ]
    return undirected(incidence(targets, (size, size)))
