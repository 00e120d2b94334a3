"""What can truly be said for and against each pair. A flag needs a sign about the word itself.

That a synset is a minor sense of `break` raises the score of every literal in it, but accuses none of them.
"""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from synclean.checking.combined.features import GROUP_NAMES
from synclean.checking.combined.features.values import group_of
from synclean.checking.combined.measuring import Measured
from synclean.checking.forms.leftovers import leftover_markup
from synclean.numeric.arrays import Bools, Floats
from synclean.text.sounds import COGNATE

UNLIKE, ALIKE = 0.2, 0.3  # These are cosines in the corpus's space.
_UNRELATED, _RELATED = 0.25, 0.45  # These are cosines in the concepts' space.
_ENCODER_UNLIKE, _ENCODER_ALIKE = 0.55, 0.7
_MANY_SYNSETS = 5
_LARGE_WORDNET = 1_000  # In fewer synsets it says nothing that a word is in no other.


class Signs(NamedTuple):
    """For each kind of reason, the pairs of which it is true."""

    against: dict[str, Bools]
    in_favour: dict[str, Bools]
    is_known: Bools  # Whether there is any evidence about the word.

    @property
    def is_accused(self) -> Bools:
        return np.any(list(self.against.values()), axis=0)


class Values:
    """Features by name. One whose input is missing is NaN, which fails every comparison."""

    def __init__(self, measured: Measured) -> None:
        self._features, self._missing = measured.features, np.full(len(measured.pairs), np.nan)

    def __getitem__(self, name: str) -> Floats:
        """A name that no group has raises `KeyError`, so that renaming a feature cannot switch a reason off."""
        values = self._features.get(name)
        if values is None and group_of(name) not in self._absent_groups:
            raise KeyError(name)
        return self._missing if values is None else values

    @cached_property
    def _absent_groups(self) -> frozenset[str]:
        return GROUP_NAMES - set(map(group_of, self._features))

    def has(self, name: str) -> Bools:
        return ~np.isnan(self[name])


def signs_of(measured: Measured) -> Signs:
    values = Values(measured)
    against, in_favour = _against(measured, values), _in_favour(measured, values)
    is_large = len(measured.pairs.wordnet.synsets) >= _LARGE_WORDNET
    is_known = np.any(
        [
            *against.values(),
            *in_favour.values(),
            values["ambiguity.nowhere_else"] == 0,
            values.has("dictionary_overall.closeness") | values.has("dictionary_overall.closest_synonym"),
            values.has("dictionary_colexification.best") | values.has("bilingual.usual"),
            values.has("contexts.all") | values.has("cluster.score"),
            is_large & (values["pieces.relatives"] > 0),
        ],
        axis=0,
    )
    # An encoder finds any string unlike any meaning, so it cannot tell that a word is known.
    against["unlike_meaning"] = is_known & (values["encoder.source"] < _ENCODER_UNLIKE)
    in_favour["only_sense"] = is_large & (values["ambiguity.nowhere_else"] == 1)
    return Signs(against, in_favour, is_known)


def _against(measured: Measured, values: Values) -> dict[str, Bools]:
    pairs, clues = measured.pairs, measured.clues
    source_words = [pairs.source_spellings[place] for place in pairs.synset_of.tolist()]
    is_tied = pairs.concept != pairs.concepts.none
    in_dictionary, in_wordnet = (clues.in_dictionary.node >= 0) & is_tied, clues.in_wordnet.node >= 0
    has_rival = clues.rival >= 0
    is_source_word = values["source_spelling.same"] == 1
    is_rare = ~(values["frequency.rate"] > 3) & (values["dictionary.known"] != 1)
    is_apart = values["contexts_synonyms.mean"] < np.where(values["cluster.outside_core"] == 1, ALIKE, UNLIKE)
    is_lone_name = (values["shape.only_name"] == 1) & ~values.has("source_spelling.stray_name")
    # Symbols and abbreviations, such as `Gs` and `IUD`, are neither names nor left untranslated.
    is_word = np.array([len(literal) > 3 and not literal[1].isupper() for literal in pairs.literals])
    is_unlike = (values["dictionary_overall.closest_synonym"] < _UNRELATED) | (
        values["dictionary_overall.behind_synonyms"] > _UNRELATED
    )
    return {
        "malformed": np.array(list(map(bool, map(leftover_markup, pairs.literals, source_words)))),
        "other_sense": has_rival,
        "other_part_of_speech": (values["dictionary.pos_share"] == 0) & in_dictionary
        | (values["ambiguity.same_pos"] == 0) & in_wordnet & (values["dictionary.listed"] != 1),
        "other_meaning": ~has_rival & (in_dictionary | in_wordnet),
        "other_translation": values["bilingual.matching_share"] < 1,
        "unlike_synonyms": is_unlike & ~in_dictionary & (values["dictionary.listed"] != 1),
        "stray_name": is_word & ~is_source_word & ((values["source_spelling.stray_name"] == 1) | is_lone_name),
        "untranslated": is_word & is_source_word & is_rare,
        "fragment": (values["shape.fragment"] == 1) & (values["dictionary.listed"] != 1),
        "other_contexts": is_apart | (values["contexts.all"] < UNLIKE),
        "word_for_word": values["translation.rivals"] > 0,
        "overused": values["ambiguity.synsets"] >= np.log1p(_MANY_SYNSETS - 0.5),
    }


def _in_favour(measured: Measured, values: Values) -> dict[str, Bools]:
    is_related = (values["related.direct"] > 0) | (values["meaning.closest"] > _RELATED)
    return {
        "in_dictionary": (values["dictionary.listed"] == 1) | (values["dictionary.listed_in_wordnet"] == 1),
        "translation": values["bilingual.matches"] > 0,
        "cognate": measured.clues.cognate >= 0,
        "like_source": values["source_spelling.likeness"] > COGNATE,
        "languages_agree": (values["colexification.agree"] > 1) | (values["dictionary_colexification.agree"] > 1),
        "related_meaning": is_related | (values["dictionary_meaning.closest"] > _RELATED),
        "like_synonyms": (values["synonyms.together"] > 0.01)
        | (values["dictionary_overall.closest_synonym"] > _RELATED),
        "like_contexts": (values["contexts_synonyms.closest"] > ALIKE) | (values["contexts.all"] > ALIKE),
        "word_family": (values["pieces.closest"] > _RELATED) | (values["dictionary_pieces.closest"] > _RELATED),
        "like_meaning": values["encoder.source"] > _ENCODER_ALIKE,
    }
