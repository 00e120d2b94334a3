"""From a source wordnet and references to `Concepts`."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import count
from typing import Any, NamedTuple

import numpy as np
import regex
from scipy import sparse

from synclean.checking.combined.concept_vectors import graph_vectors, meaning_vectors
from synclean.checking.combined.concepts import SENSE_FACTS, Concepts
from synclean.checking.combined.identifiers import ids_agree, portable_id
from synclean.checking.combined.relations import neighbourhood, undirected, without_loops
from synclean.corpus.strings import pack_searchable_strings, pack_strings
from synclean.numeric.arrays import Bools, Floats, Ints, unit_rows
from synclean.numeric.sparse import Table, binary, incidence, scaled, strongest
from synclean.running.progress import Progress, no_progress
from synclean.text.keys import fold, literal_key, tidy_spelling
from synclean.text.lemmas import lemmatiser_for
from synclean.text.sounds import sounds_of, stem_of
from synclean.wordnet.model import Sense, Synset, Wordnet, canonical_id

_WORD = regex.compile(r"[\p{L}\p{M}]+")
_MOST_RIVALS = 16
_MOST_NEARBY_WORDS = 12
_MOST_OF_A_STEM = 24  # concepts
_MOST_SENSES = 100  # of a source word whose senses still count as rivals
_EXAMPLE_WEIGHT = 0.4
_STAGE = "Studying the source and references"


class _Register:
    """Numbers the concepts: the source's first, then those that only references have."""

    def __init__(self, source: Sequence[Synset]) -> None:
        self.ids = [portable_id(synset.id) for synset in source]
        self.ilis = [synset.ili for synset in source]
        self._by_id = {key: number for number, key in enumerate(self.ids) if key}
        self._by_ili = {key: number for number, key in enumerate(self.ilis) if key}

    def numbers(self, synsets: Sequence[Synset], by_id: bool) -> list[int]:
        return [self._number(portable_id(synset.id) if by_id else "", synset.ili) for synset in synsets]

    def agrees_with(self, synsets: Sequence[Synset]) -> bool:
        return ids_agree(synsets, self._by_id, len(self._by_id))

    def _number(self, key: str, ili: str) -> int:
        number = self._by_ili.get(ili, self._by_id.get(key))
        if number is None:
            number = len(self.ids)
            self.ids.append("")
            self.ilis.append("")
        if key and not self.ids[number] and key not in self._by_id:
            self.ids[number], self._by_id[key] = key, number
        if ili and not self.ilis[number] and ili not in self._by_ili:
            self.ilis[number], self._by_ili[ili] = ili, number
        return number


class _Reference(NamedTuple):
    name: str
    lang: str
    keys: list[str]
    concepts: Ints  # with `words`: a concept and a place in `keys` for each of its pairs
    words: Ints


def build_concepts(source: Wordnet | None, references: Iterable[Wordnet], progress: Progress = no_progress) -> Concepts:
    """References are taken one at a time, so that a generator keeps only one in memory."""
    synsets = sorted(source.synsets, key=lambda synset: synset.id) if source else []
    lang = source.lang if source else ""
    register = _Register(synsets)
    digests = [_digest(reference, register, checks_ids=source is not None) for reference in references]
    size = len(register.ids) + 1
    padding = [""] * (size - len(synsets))

    progress(_STAGE, 0, 4)
    translations, arrays = _translations(digests, size)
    words, word_arrays = _source_words(synsets, lang, size, translations, arrays["reference_of"], arrays["covered"])
    progress(_STAGE, 1, 4)
    word_lemmas, gloss_lemmas, lemmas = _lemmas(synsets, lang, size)
    progress(_STAGE, 2, 4)
    graph = _graph(synsets, size)
    arrays |= word_arrays | neighbourhood(graph).pack("neighbours")
    arrays |= Table.of(word_lemmas).pack("word_lemmas") | Table.of(gloss_lemmas).pack("gloss_lemmas")
    arrays |= strongest(gloss_lemmas, _MOST_NEARBY_WORDS).pack("telling_lemmas")
    arrays |= strongest(graph @ words, _MOST_NEARBY_WORDS).pack("nearby_words")
    progress(_STAGE, 3, 4)
    arrays["vectors"] = meaning_vectors(graph, translations, gloss_lemmas + 0.5 * unit_rows(word_lemmas), binary(words))
    arrays["graph_vectors"] = graph_vectors(graph)
    arrays["pos"] = np.array([ord(synset.part_of_speech or " ") for synset in synsets], np.uint8)
    texts = {
        "id": [*register.ids, ""],
        "ili": [*register.ilis, ""],
        "lemma_sound": sounds_of(lemmas),
        "gloss": [synset.gloss for synset in synsets] + padding,
        "spellings": ["\t".join(map(tidy_spelling, _main_first(synset))) for synset in synsets] + padding,
    }
    for name, strings in texts.items():
        arrays |= _packed(name, [string.replace("\n", " ") for string in strings])
    facts = {
        "source_name": (source.name or "unnamed") if source else "",
        "source_lang": lang,
        "reference_names": [digest.name for digest in digests],
        "reference_langs": [digest.lang for digest in digests],
    }
    return Concepts(facts, arrays)


def _packed(name: str, strings: Sequence[str]) -> dict[str, Ints]:
    return pack_strings(name, strings, np.arange(len(strings)))


def _senses(synset: Synset) -> Iterable[tuple[str, Sense]]:
    return zip(synset.literals, synset.senses or [Sense(0, 0)] * len(synset.literals), strict=True)


def _main_first(synset: Synset) -> list[str]:
    return [literal for _, _, literal in sorted((-uses, rank, literal) for literal, (rank, uses) in _senses(synset))]


def _digest(reference: Wordnet, register: _Register, checks_ids: bool) -> _Reference:
    synsets = sorted((synset for synset in reference.synsets if synset.literals), key=lambda synset: synset.id)
    concepts = register.numbers(synsets, by_id=not checks_ids or register.agrees_with(synsets))
    keys = [literal_key(literal, reference.lang) for synset in synsets for literal in synset.literals]
    numbers = {key: number for number, key in enumerate(sorted(set(keys)))}
    return _Reference(
        reference.name or reference.lang or "unnamed",
        reference.lang,
        list(numbers),
        np.array(concepts, np.int32).repeat([len(synset.literals) for synset in synsets]),
        np.fromiter(map(numbers.__getitem__, keys), np.int32),
    )


def _translations(references: list[_Reference], size: int) -> tuple[sparse.csr_array, dict[str, Any]]:
    blocks = [
        binary(sparse.csr_array((np.ones(len(each.words)), (each.concepts, each.words)), (size, len(each.keys))))
        for each in references
    ]
    translations = sparse.hstack([*blocks, sparse.csr_array((size, 0), dtype=np.float32)], "csr")
    keys = [key for each in references for key in each.keys]
    sounds = sounds_of(keys)
    return translations, {
        **_stems(translations, sounds),
        **Table.of(translations).pack("translations"),
        **_packed("translation_key", keys),
        **_packed("translation_sound", sounds),
        "reference_of": np.arange(len(blocks)).repeat([len(each.keys) for each in references]),
        "translation_polysemy": translations.sum(axis=0),
        "covered": np.array([np.diff(block.indptr) > 0 for block in blocks], bool).reshape(-1, size).T.copy(),
    }


def _stems(translations: sparse.csr_array, sounds: Sequence[str]) -> dict[str, Any]:
    numbers: dict[str, int] = defaultdict(count(1).__next__, {"": 0})
    stems = np.fromiter(map(numbers.__getitem__, map(stem_of, sounds)), np.int32)
    concepts, words = translations.tocoo().coords
    counts = sparse.csr_array(
        (np.minimum(stems[words], 1), (stems[words], concepts)), (len(numbers), translations.shape[0])
    )
    counts.eliminate_zeros()
    arrays = strongest(counts, _MOST_OF_A_STEM).pack("stem_concepts")
    return arrays | pack_searchable_strings("stem", list(numbers), np.arange(len(numbers)))


def _source_words(
    synsets: Sequence[Synset], lang: str, size: int, translations: sparse.csr_array, reference_of: Ints, covered: Bools
) -> tuple[sparse.csr_array, dict[str, Any]]:
    """Which concepts each source word names, and how usual each of those senses is."""
    numbers: dict[tuple[str, str], int] = defaultdict(count().__next__)
    cells = {
        (concept, numbers[literal_key(literal, lang), synset.part_of_speech]): sense
        for concept, synset in enumerate(synsets)
        for literal, sense in sorted(_senses(synset))
    }
    listed = np.array([(*cell, *sense) for cell, sense in sorted(cells.items())], np.int32).reshape(-1, 4)
    concepts, words, ranks, uses = listed.T
    weights = uses + 1 / np.maximum(ranks, 1)  # where no sense was counted, their order still tells
    shares = weights / np.bincount(words, weights)[words]
    matrix = sparse.csr_array((shares.astype(np.float32), (concepts, words)), (size, len(numbers)))
    polysemy = np.bincount(words, minlength=len(numbers))
    attention = covered.sum(axis=1)[concepts] ** 2 + 0.5  # wordnets take up a word's main senses first
    facts = {
        "polysemy": np.log(polysemy[words]),
        "rank": np.log(np.where(ranks > 0, ranks, np.nan)),
        "share": np.log(shares),
        "uses": np.where(ranks > 0, np.log1p(uses), np.nan),
        "translated": np.log(attention / np.bincount(words, attention)[words]),
        **_usual_translation(matrix, Table.of(translations), reference_of, covered),
    }
    keys = [key for key, _ in numbers]
    spellings = np.unique(np.array(keys, object), return_inverse=True)[1]
    any_pos = sparse.csr_array((np.ones(len(words), np.float32), (concepts, spellings[words])), matrix.shape)
    rivals = _sharing_a_word(matrix)
    return matrix, {
        **Table.of(matrix).pack("words"),
        **strongest(rivals, _MOST_RIVALS).pack("rivals"),
        **Table.of(binary(rivals).maximum(0.5 * binary(_sharing_a_word(any_pos)))).pack("namesakes"),
        **_packed("word_key", keys),
        **_packed("word_sound", sounds_of(keys)),
        "senses": np.stack([facts[name] for name in SENSE_FACTS], axis=1).astype(np.float32),
    }


def _sharing_a_word(words: sparse.csr_array) -> sparse.csr_array:
    """For each concept, the others that have one of its words, each with its values for those words."""
    ambiguous = scaled(words, columns=binary(words).sum(axis=0) <= _MOST_SENSES)
    return without_loops(binary(ambiguous) @ ambiguous.T)


def _usual_translation(
    shares: sparse.csr_array, translations: Table, reference_of: Ints, covered: Bools
) -> dict[str, Floats]:
    """For each sense of a source word: do the references render it as they render the word's other senses?"""
    concepts, words = shares.tocoo().coords
    cells = translations.cells(concepts)
    is_covered = covered[concepts]

    def best_in_each_reference(senses: sparse.csr_array) -> Floats:
        best = np.zeros(is_covered.shape)
        together = Table.of(senses.T @ translations.matrix).at(words[cells.owners], cells.columns)
        np.maximum.at(best, (cells.owners, reference_of[cells.columns]), together)
        return best.sum(axis=1)

    other_senses = (((binary(shares).T @ covered.astype(np.float32))[words] - 1) * is_covered).sum(axis=1)
    languages = is_covered.sum(axis=1)
    return {
        "usual": (best_in_each_reference(binary(shares)) - languages + 0.3) / (other_senses + 1),
        "dominant": (best_in_each_reference(shares) + 0.3) / (languages + 1),
    }


def _lemmas(synsets: Sequence[Synset], lang: str, size: int) -> tuple[sparse.csr_array, sparse.csr_array, list[str]]:
    """Each concept's one-word source words; the other lemmas of its gloss and examples by TF-IDF; and the lemmas."""
    lemmatise = (lemmatiser_for(lang) if lang else None) or str
    numbers: dict[str, int] = defaultdict(count().__next__)
    number_of = cache(lambda word: numbers[lemmatise(word)])

    def in_text(text: str) -> Iterable[int]:
        return map(number_of, _WORD.findall(fold(text, lang)))

    own = [[number_of(fold(word, lang)) for word in sorted(each.literals) if word.isalpha()] for each in synsets]
    glosses = [list(in_text(synset.gloss)) for synset in synsets]
    examples = [list(in_text(" ".join(synset.examples))) for synset in synsets]
    words, in_gloss, in_examples = (incidence(rows, (size, len(numbers))) for rows in (own, glosses, examples))
    described = in_gloss.maximum(in_examples * _EXAMPLE_WEIGHT)
    described -= described * words
    rarity = np.log((size + 1) / (1 + binary(described).sum(axis=0)))
    return words, unit_rows(scaled(described, columns=rarity)), list(numbers)


def _graph(synsets: Sequence[Synset], size: int) -> sparse.csr_array:
    numbers = {canonical_id(synset.id): number for number, synset in enumerate(synsets)}
    targets = [
        [numbers.get(canonical_id(target), own) for _, target in synset.relations] for own, synset in enumerate(synsets)
    ]
    return undirected(incidence(targets, (size, size)))
