"""Features from how the literal is written."""

import numpy as np

from synclean.checking.combined.features.values import Features
from synclean.checking.combined.tables.other_senses import OtherSenses
from synclean.checking.combined.tables.pairs import Pairs
from synclean.knowledge.concepts import PARTS_OF_SPEECH
from synclean.numeric.arrays import Bools, offsets_of
from synclean.numeric.sparse import Table
from synclean.text.keys import literal_key
from synclean.text.sounds import COGNATE, likeness, sounds_of

_MOST_SOURCE_WORDS = 100
_NEVER_NOUNS = [PARTS_OF_SPEECH.index(pos) for pos in "var"]


def _looks_like_name(word: str) -> bool:
    return word[:1].isupper() and not word.isupper()


def _names(pairs: Pairs) -> Bools:
    """Which literals are written as names only: not `Sucre` beside `sucre`, nor a German noun."""
    synonyms = pairs.synonyms
    is_name = np.array(list(map(_looks_like_name, pairs.literals)))
    if pairs.wordnet.knowledge.capitalises_nouns:
        is_name &= np.isin(pairs.pos, _NEVER_NOUNS)
    return is_name & (synonyms.sum(~is_name[synonyms.columns] & ~pairs.is_synonym) == 0)


def shape(others: OtherSenses) -> Features:
    pairs = others.pairs
    synonyms = pairs.synonyms
    is_name = _names(pairs)
    padded = np.array([f" {key} " for key in pairs.keys], object)
    inside = np.fromiter(map(str.__contains__, padded[synonyms.columns], padded[synonyms.owners]), bool)
    return {
        **{f"is_{pos}": pairs.pos == number for number, pos in enumerate(PARTS_OF_SPEECH) if pos},
        "spaces": np.minimum([key.count(" ") for key in pairs.keys], 3),
        "length": np.log1p(np.strings.str_len(pairs.sounds)),
        "name": is_name,
        "only_name": is_name & (synonyms.max(is_name[synonyms.columns], pairs.is_synonym) == 0),
        "fragment": synonyms.sum(inside & pairs.is_synonym) > 0,
        "like_synonym": synonyms.max(
            likeness(pairs.sounds[synonyms.owners], pairs.sounds[synonyms.columns]), pairs.is_synonym
        ),
    }


def ending(others: OtherSenses) -> Features:
    """Whether other words with this ending have this part of speech: `-ement` makes an adverb, and no verb."""
    pairs = others.pairs
    counts = others.counts.endings[pairs.endings]
    same = np.maximum(counts[np.arange(len(pairs)), pairs.pos] - others.own, 0)
    share = (same + 1) / (np.maximum(counts.sum(axis=1) - others.own, 0) + 2)
    return {"share": np.where(pairs.pos == PARTS_OF_SPEECH.index(""), np.nan, np.log(share))}


def beside_source_words(others: OtherSenses) -> Features:
    """Cognates, words left untranslated, and names where the source has none. A request may bring the source words."""
    pairs = others.pairs
    listed = [sorted(words)[:_MOST_SOURCE_WORDS] for words in pairs.source_spellings]
    words = [word for words in listed for word in words]
    keys = [literal_key(word) for word in words]
    table = Table(offsets_of(np.array(list(map(len, listed)))), np.arange(len(words)), np.ones(len(words)), len(words))
    cells = table.cells(pairs.synset_of)
    source_has_name = cells.max(np.array(list(map(_looks_like_name, words)), bool)[cells.columns])
    stray_name = _names(pairs) * (1 - source_has_name)
    alike = cells.max(pairs.likeness_to(cells, sounds_of(keys)))
    spaces = np.array([key.count(" ") for key in keys], float)
    return {
        "likeness": alike,
        "same": cells.max(pairs.keys[cells.owners] == np.array(keys, object)[cells.columns]),
        "source_name": source_has_name,
        "stray_name": stray_name,
        "foreign_name": stray_name * (alike < COGNATE),
        "spaces": cells.mean(spaces[cells.columns]),
        "length": np.log1p(np.strings.str_len(pairs.sounds))
        - cells.mean(np.log1p(list(map(len, keys)))[cells.columns]),
    }
