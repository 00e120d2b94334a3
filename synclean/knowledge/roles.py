"""What each reference is to one wordnet: a copy of it, a dictionary of its language, or a witness from another."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from synclean.knowledge.concepts import Concepts
from synclean.knowledge.references import Reference, References
from synclean.numeric.arrays import Ints
from synclean.text.languages import same_language
from synclean.text.sounds import sounds_of

MOST_COMPARED = 16  # These references are compared word by word. Others only say which concepts share a word.
FEWEST_TO_TELL_A_COPY = 30  # A batch with fewer pairs may agree with a large wordnet just by being right.

_SAMPLED_PAIRS = 4_000
_MANY_PAIRS = 1_000
_COGNATE_WORTH = 8  # A reference with a cognate for a pair is worth so many that merely have a word for its concept.


class Sample(NamedTuple):
    """Whole synsets of the wordnet, as a concept and a look-up key for each pair."""

    concepts: Ints
    keys: Sequence[str]
    pair_count: int  # In the whole wordnet.


class Roles(NamedTuple):
    """Places in `References.listed`."""

    copies: list[int]
    own_language: list[int]
    foreign: list[int]
    compared: list[int]  # The most useful of the foreign ones.


def guess_language(keys: Sequence[str], concepts: Concepts, references: References) -> str:
    """The language whose references know most of these words, if they know enough of them and no other's do as well."""
    keys = [key for key in sorted(set(keys)) if not concepts.spelling_number(key)] or list(keys)
    words, places = references.words_spelt(keys)
    known: dict[str, set[int]] = {}
    for reference, place in zip(references.reference_of[words].tolist(), places.tolist(), strict=True):
        known.setdefault(references.listed[reference].lang, set()).add(place)
    ranked = sorted(((len(found), lang) for lang, found in known.items() if lang), reverse=True)
    if not ranked or ranked[0][0] < (len(keys) / 2 if len(keys) < 20 else len(keys) / 10):
        return ""
    most, lang = ranked[0]
    is_tie = any(count == most and not same_language(other, lang) for count, other in ranked[1:])
    return "" if is_tie else lang


def roles_of(sample: Sample, lang: str, concepts: Concepts, references: References, usable: Sequence[int]) -> Roles:
    copies = _copies(sample, concepts, references, usable)
    own_language: list[int] = []
    foreign: list[int] = []
    for place in usable:
        theirs = references.listed[place].lang
        if place in copies or _are_same(theirs, concepts.source_lang):  # The source already speaks for its language.
            continue
        (own_language if _are_same(theirs, lang) else foreign).append(place)
    return Roles(copies, own_language, foreign, _most_useful(sample, references, own_language, foreign))


def _are_same(one: str, other: str) -> bool:
    return bool(one and other) and same_language(one, other)


def _copies(sample: Sample, concepts: Concepts, references: References, usable: Sequence[int]) -> list[int]:
    """Compare the pairs of each reference with the wordnet's, in the synsets that both have."""
    pairs = set(zip(sample.concepts.tolist(), sample.keys, strict=True))
    # Names and Latin terms are the same in every language, so they show nothing.
    telling = sorted(pair for pair in pairs if pair[0] not in concepts.senses_of([pair[1]]))
    if 2 * len(telling) < len(pairs):
        telling = sorted(pairs)
    own_concepts = np.array([concept for concept, _ in telling], np.int64)
    words, places = references.words_spelt([key for _, key in telling])
    is_shared = references.senses.at(words, own_concepts[places]) > 0
    shared = np.bincount(references.reference_of[words], is_shared, len(references.listed))

    distinct, own_counts = np.unique(own_concepts, return_counts=True)
    cells = references.translations.cells(distinct)
    copies = []
    for place in usable:
        if shared[place]:
            their_counts = cells.sum(references.reference_of[cells.columns] == place)
            ours, theirs = own_counts[their_counts > 0].sum(), their_counts.sum()
            overlap = _Overlap(shared[place], ours, theirs, len(telling))
            if _is_copy(references.listed[place], overlap, sample.pair_count):
                copies.append(place)
    return copies


class _Overlap(NamedTuple):
    shared: float  # The pairs that both have.
    ours: float  # The wordnet's pairs, in synsets that both have.
    theirs: float  # The reference's pairs, in those synsets.
    sampled: int


def _is_copy(reference: Reference, overlap: _Overlap, pair_count: int) -> bool:
    """Independent work agrees on some words of a synset. Only a copy also agrees on which words to leave out."""
    alike = overlap.shared / (overlap.ours + overlap.theirs - overlap.shared)
    is_comparable = 3 * pair_count >= reference.pairs or pair_count >= _MANY_PAIRS
    if reference.is_dictionary:
        # Many wordnets have taken words from Wiktionary, which is no copy of them for that.
        has_little_else = overlap.ours >= 0.9 * overlap.sampled and pair_count <= 2 * reference.pairs
        return is_comparable and alike >= 0.9 and has_little_else
    if not is_comparable:
        return overlap.shared >= FEWEST_TO_TELL_A_COPY and alike >= 0.85
    if overlap.shared < min(FEWEST_TO_TELL_A_COPY, overlap.sampled / 2, reference.pairs / 2):
        return False
    # Another release may have many more words, or many fewer.
    return alike >= 0.5 or overlap.shared >= 0.8 * min(overlap.ours, overlap.theirs)


def _most_useful(sample: Sample, references: References, own_language: list[int], foreign: list[int]) -> list[int]:
    """Large references, and those in related languages. The own language's dictionaries show which are related."""
    if len(foreign) <= MOST_COMPARED:
        return foreign
    concepts, sounds = sample.concepts, sounds_of(sample.keys)
    if own_language:
        largest = max(own_language, key=lambda place: references.listed[place].pairs)
        words = references.words_of(largest)
        words = words[:: len(words) // _SAMPLED_PAIRS + 1]
        concepts, sounds = references.senses.columns[references.senses.starts[words]], references.sounds[words]
    cells = references.stem_concepts.cells(references.stem_numbers(sounds))
    with_cognate = references.stem_references[cells.places[cells.columns == concepts[cells.owners]]]
    with_word = references.covering[concepts]

    def usefulness(place: int) -> tuple[int, int]:
        bit = references.set_of([place])
        worth = _COGNATE_WORTH * np.count_nonzero(with_cognate & bit) + np.count_nonzero(with_word & bit)
        return int(worth), references.listed[place].pairs

    return sorted(sorted(foreign, key=usefulness, reverse=True)[:MOST_COMPARED])
