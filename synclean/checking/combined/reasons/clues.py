"""The words and synsets behind the features, which reasons name: that `banque` means a firm, and `riva` a shore."""

from typing import NamedTuple

import numpy as np

from synclean.checking.combined.features.corpus import InCorpus
from synclean.checking.combined.features.source import alignment
from synclean.checking.combined.tables.other_senses import OtherSenses
from synclean.checking.combined.tables.pairs import Pairs
from synclean.numeric.arrays import Bools, Floats, Ints, offsets_of
from synclean.numeric.sparse import Cells, Table
from synclean.text.keys import has_attached_ending
from synclean.text.sounds import COGNATE

_TRUSTED = 0.55
_CLEARLY_MORE = 0.1
_RELATED = 0.4  # The cosine between two concepts.


class OtherSense(NamedTuple):
    """For each pair, the node that its literal more probably belongs to, or -1."""

    node: Ints
    is_rival: Bools  # Whether that is another sense of a source word.
    is_related: Bools  # Whether it is close to the pair's synset in meaning.


class Clues(NamedTuple):
    """Arrays have an item for each pair, and -1 where there is none."""

    source_word: Ints  # The column of `Concepts.words` that the literal most probably translates.
    cognate: Ints  # The references' word for the concept that is most like the literal.
    in_dictionary: OtherSense
    in_wordnet: OtherSense
    rival: Ints  # Another sense of a source word: by the dictionary, else the wordnet, else the literal's cognates.
    synonym_cosines: Table  # By pair and pair: how alike two literals of a synset are used in the corpus.


class Cognates(NamedTuple):
    """What words like the literal in other languages suggest. Arrays are as in `Clues`."""

    word: Ints
    rival: Ints


def cognates_of(pairs: Pairs) -> Cognates:
    alike = pairs.translation_likeness
    return Cognates(_best(pairs.translations, alike, alike > COGNATE), _by_cognates(pairs))


def clues_of(
    in_wordnet: OtherSenses, in_dictionary: OtherSenses | None, in_corpus: InCorpus | None, cognates: Cognates
) -> Clues:
    pairs = in_wordnet.pairs
    by_dictionary, by_wordnet = _in_dictionary(in_dictionary, in_wordnet), _in_wordnet(in_wordnet, in_corpus)
    rival = np.where(by_wordnet.is_rival, by_wordnet.node, cognates.rival)
    return Clues(
        _best(pairs.source_words, alignment(in_wordnet), None),
        cognates.word,
        by_dictionary,
        by_wordnet,
        np.where(by_dictionary.is_rival, by_dictionary.node, rival),
        _synonym_cosines(pairs, in_corpus),
    )


def _best(cells: Cells, values: Floats, among: Bools | None) -> Ints:
    return np.append(cells.columns, -1)[cells.best(values, among)]


def _likeliest(others: OtherSenses, aptness: Floats, among: Bools) -> OtherSense:
    """Another sense of a source word goes first, since it explains how the literal came here."""
    pairs, senses = others.pairs, others.senses
    is_same_pos = pairs.wordnet.pos[senses.columns] == pairs.pos[senses.owners]
    # The attached ending of `対話+する` makes it a verb, so what the bare noun means is no clue.
    has_ending = np.array(list(map(has_attached_ending, pairs.literals)))[senses.owners]
    cell = senses.best(aptness + 10 * others.is_rival + 2 * is_same_pos, among & (is_same_pos | ~has_ending))
    return OtherSense(
        np.append(others.senses.columns, -1)[cell],
        np.append(others.is_rival, False)[cell],
        np.append((others.ties == 1) | (others.closeness > _RELATED), False)[cell],
    )


def _in_dictionary(others: OtherSenses | None, in_wordnet: OtherSenses) -> OtherSense:
    if others is None:
        size = len(in_wordnet.pairs)
        return OtherSense(np.full(size, -1), np.zeros(size, bool), np.zeros(size, bool))
    senses, pairs = others.senses, others.pairs
    # Of several senses, the one that most languages have a word for is the everyday one.
    languages = np.bitwise_count(pairs.references.covering[others.sense_concepts] & pairs.foreign.used_set)
    trust_there = in_wordnet.counts.literals.at(senses.columns, pairs.words[senses.owners])
    aptness = 3 * others.weights + trust_there + languages / 64
    return _likeliest(others, aptness, (others.weights > 0) & (others.own[senses.owners] < others.weights))


def _in_wordnet(others: OtherSenses, in_corpus: InCorpus | None) -> OtherSense:
    # Trust favours a source word's main sense, so the corpus helps to choose among the trusted synsets.
    aptness = others.weights + (in_corpus.in_senses if in_corpus else 0)
    least = np.clip(others.trust[others.senses.owners] + _CLEARLY_MORE, _TRUSTED, 0.9)
    return _likeliest(others, aptness, others.weights >= least)


def _by_cognates(pairs: Pairs) -> Ints:
    cells, languages = pairs.stem_senses
    own = pairs.concept[cells.owners]
    here = cells.sum(languages * (cells.columns == own))
    is_rival = pairs.concepts.namesakes.at(own, cells.columns) > 0
    return _best(cells, languages, is_rival & (languages > 2 * here[cells.owners]))


def _synonym_cosines(pairs: Pairs, in_corpus: InCorpus | None) -> Table:
    cells = pairs.synonyms
    if in_corpus is None:
        return Table(np.zeros(len(pairs) + 1, np.int64), cells.columns[:0], cells.values[:0], len(pairs))
    kept = in_corpus.synonym_weights > 0
    starts = offsets_of(cells.sum(kept).astype(np.int64))
    return Table(starts, cells.columns[kept], in_corpus.to_synonyms[kept], len(pairs))
