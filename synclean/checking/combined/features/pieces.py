"""Features of what other words with the literal's pieces mean: `nageur` speaks for `nager`, `Ufer` for `Flussufer`."""

import numpy as np

from synclean.checking.combined.features.values import Features
from synclean.checking.combined.tables.other_senses import OtherSenses, remainder
from synclean.numeric.arrays import Floats, row_dots
from synclean.numeric.sparse import small_slices


def meaning(others: OtherSenses) -> Features:
    """Only other words in other synsets count, since the words here may have come by the literal's own mistake."""
    pairs, counts, pieces = others.pairs, others.counts, others.pairs.pieces
    owners = pieces.owners
    words, nodes = pairs.words[owners], pairs.nodes[owners]
    in_synonyms = counts.node_pieces.at(nodes, pieces.columns) - others.own[owners]
    relatives = remainder(counts.piece_totals[pieces.columns], counts.totals[words] + in_synonyms)

    concepts, with_relatives = pairs.concept[owners], relatives.nonzero()[0]
    product, length = np.zeros(len(owners)), np.zeros(len(owners))
    for part in small_slices(len(with_relatives)):
        found = with_relatives[part]
        here = pairs.concepts.vectors.take(concepts[found], axis=0)
        rest = counts.piece_meanings(pieces.columns[found])
        rest -= counts.meanings[words[found]]
        in_part = in_synonyms[found].astype(np.float32)
        shared = in_part.nonzero()[0]
        rest[shared] -= in_part[shared, None] * here[shared]
        product[found], length[found] = row_dots(rest, here), np.sqrt(row_dots(rest, rest))
    closeness = product / np.where(length > 1e-3, length, np.inf)  # What is shorter is rounding error.
    coherence = length / (relatives + 1)
    is_known = (relatives > 0) & pairs.concepts.in_source[concepts]
    return {
        "relatives": np.log1p(pieces.sum(relatives)),
        "closest": pieces.max(closeness, is_known),
        "farthest": -pieces.max(-closeness, is_known),
        "mean": pieces.mean(closeness, coherence**2),
        "surest": pieces.max(closeness * coherence, is_known),
        **_source_words(others, relatives, in_synonyms),
    }


def _source_words(others: OtherSenses, relatives: Floats, in_synonyms: Floats) -> Features:
    """Whether a piece elsewhere translates one of the source words, or a word of the gloss."""
    pairs, counts, pieces = others.pairs, others.counts, others.pairs.pieces
    asked = np.where(relatives > 0, pairs.concept[pieces.owners], pairs.concepts.none)
    features = {}
    for name, table in (("translates", pairs.concepts.word_lemmas), ("in_gloss", pairs.concepts.telling_lemmas)):
        lemmas = table.cells(asked)
        piece = lemmas.owners
        together = counts.piece_lemmas.together.at(pieces.columns[piece], lemmas.columns)
        own = counts.word_lemmas.together.at(pairs.words[pieces.owners[piece]], lemmas.columns)
        with_lemma = counts.piece_lemmas.totals[lemmas.columns]
        if name == "translates":
            own += in_synonyms[piece]
            with_lemma = remainder(with_lemma, counts.filled[pairs.nodes[pieces.owners[piece]]])
        dice = np.sqrt(remainder(together, own) / (with_lemma + relatives[piece] + 1))
        best = np.fmax(lemmas.max(dice), 0)
        features[name] = pieces.max(best, pairs.concepts.in_source[asked])
        features[f"mean_{name}"] = pieces.mean(best, pairs.concepts.in_source[asked])
    return features
