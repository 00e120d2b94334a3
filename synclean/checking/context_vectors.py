"""Steps 2 to 4 of the published method: a vector of context features for each leaf."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from synclean.arrays import Floats, Ints, run_starts
from synclean.checking.settings import CheckSettings
from synclean.corpus.corpus import Corpus
from synclean.corpus.hits import Hits
from synclean.errors import InputError
from synclean.text.tags import TAGS


def _tag_mask(*tags: str) -> np.ndarray:
    return np.isin(TAGS, tags)


_TAGS_OF_CONTEXT = {
    "nouns-verbs": _tag_mask("NOUN", "PROPN", "VERB"),
    "nouns": _tag_mask("NOUN", "PROPN"),
    "verbs": _tag_mask("VERB"),
    "adjective-before": _tag_mask("ADJ"),
    "verb-after": _tag_mask("VERB"),
}


class ContextVectors(NamedTuple):
    weights: Floats  # a row for each leaf that sums to 1, or to 0 where it has no feature
    lemmas: Ints  # of each column
    types: Ints  # of every token that was counted


def require_tags(corpus: Corpus, settings: CheckSettings) -> None:
    if settings.context != "all" and not corpus.tagged:
        raise InputError(
            f"the context '{settings.context}' needs part-of-speech tags, and this corpus has none; tag it (with "
            "UDPipe or Stanza, say) and index the CoNLL-U, vertical text or TEI, or use the context 'all'",
            "settings.context",
        )


def context_vectors(
    corpus: Corpus, leaves: Sequence[Hits], draws: Sequence[Ints], own_lemmas: set[int], settings: CheckSettings
) -> ContextVectors:
    """Weigh the lemmas in each leaf's drawn sentences, leaving out the synset's own."""
    types, per_leaf = _context_tokens(corpus, leaves, draws, settings.context)
    lemmas, counts = _count_lemmas(corpus, types, per_leaf)
    wanted = np.ones(len(lemmas), bool)
    own = np.array([0, *own_lemmas], lemmas.dtype)  # lemma 0 is punctuation
    if len(lemmas):
        places = lemmas.searchsorted(own).clip(max=len(lemmas) - 1)
        wanted[places[lemmas[places] == own]] = False
    columns = wanted.nonzero()[0]
    if settings.max_features is not None:
        columns = np.sort(columns[np.argsort(-counts.sum(axis=0)[columns], kind="stable")[: settings.max_features]])
    lemmas, counts = lemmas.take(columns), counts.take(columns, axis=1)
    weights = counts * corpus.idf.take(lemmas) if settings.weighting == "tfidf" else np.sign(counts)
    weights /= np.maximum(weights.sum(axis=1, keepdims=True), np.finfo(float).tiny)
    return ContextVectors(weights, lemmas, types)


def _context_tokens(corpus: Corpus, leaves: Sequence[Hits], draws: Sequence[Ints], context: str) -> tuple[Ints, Ints]:
    """The types of the context tokens, leaf after leaf, and how many each leaf has."""
    if context in ("adjective-before", "verb-after"):
        places = [_neighbours(corpus, hits, draw, context) for hits, draw in zip(leaves, draws, strict=True)]
        types, per_leaf = corpus.tokens[np.concatenate(places)], np.array([len(place) for place in places])
    else:
        types, lengths = corpus.tokens_in(np.concatenate(draws))
        per_leaf = np.add.reduceat(lengths, np.cumsum([0, *map(len, draws[:-1])]))
    if context == "all":
        return types, per_leaf
    wanted = _TAGS_OF_CONTEXT[context].take(corpus.type_tag.take(types))
    return types[wanted], np.bincount(np.arange(len(leaves)).repeat(per_leaf)[wanted], minlength=len(leaves))


def _neighbours(corpus: Corpus, hits: Hits, draw: Ints, context: str) -> Ints:
    starts, ends = hits.spans()
    sentences = corpus.sentences_of(starts)
    places = starts - 1 if context == "adjective-before" else ends
    return places[np.isin(sentences, draw) & (corpus.sentences_of(places) == sentences)]


def _count_lemmas(corpus: Corpus, types: Ints, per_leaf: Ints) -> tuple[Ints, Floats]:
    """The lemmas that occur, and their counts by leaf. Sorting keeps the cost independent of the vocabulary."""
    bits = (len(per_leaf) - 1).bit_length()
    width = np.int32 if len(corpus.keys) << bits < 2**31 else np.int64
    pairs = np.left_shift(corpus.type_lemma.take(types), bits, dtype=width)
    pairs |= np.arange(len(per_leaf), dtype=width).repeat(per_leaf)
    pairs.sort()
    firsts = run_starts(pairs).nonzero()[0]
    distinct = pairs.take(firsts)
    lemmas = distinct >> bits
    new_lemma = run_starts(lemmas)
    column = new_lemma.cumsum() - 1
    lemmas = lemmas[new_lemma]
    counts = np.zeros((len(per_leaf), len(lemmas)))
    counts.ravel()[(distinct & (2**bits - 1)) * np.int64(len(lemmas)) + column] = np.diff(firsts, append=len(pairs))
    return lemmas, counts


def features_by_pos(corpus: Corpus, vectors: ContextVectors) -> dict[str, int]:
    """How many features have each tag, a feature having the tag that most of its tokens have."""
    if not corpus.tagged:
        return {}
    lemmas = corpus.type_lemma.take(vectors.types)
    counted = np.isin(lemmas, vectors.lemmas)
    cells = vectors.lemmas.searchsorted(lemmas[counted]) * len(TAGS) + corpus.type_tag.take(vectors.types[counted])
    usual = np.bincount(cells, minlength=len(vectors.lemmas) * len(TAGS)).reshape(-1, len(TAGS)).argmax(axis=1)
    return {TAGS[tag] or "untagged": count for tag, count in enumerate(np.bincount(usual).tolist()) if count}


def tying_features(corpus: Corpus, vectors: ContextVectors, members: Sequence[int], most: int) -> list[str]:
    """The lemmas that weigh more in every member than in the other leaves on average."""
    inside = vectors.weights.take(members, axis=0)
    strength = inside.min(axis=0)
    if others := len(vectors.weights) - len(members):
        strength -= (vectors.weights.sum(axis=0) - inside.sum(axis=0)) / others
    floor = np.partition(strength, -most)[-most] if len(strength) > most else 0.0
    strong = (strength >= max(floor, 1e-12)).nonzero()[0]
    strongest = strong[np.argsort(-strength[strong], kind="stable")[:most]]
    return [corpus.keys[lemma] for lemma in vectors.lemmas[strongest].tolist()]
