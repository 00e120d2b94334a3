"""What is kept of a reference once it has been read. It is small, so another process can do the reading."""

from typing import NamedTuple

import numpy as np

from synclean.knowledge.inputs import Input
from synclean.knowledge.references import Reference
from synclean.knowledge.register import Names, names_of
from synclean.numeric.arrays import Ints
from synclean.numeric.strings import as_lines
from synclean.text.keys import fold, strip_notation
from synclean.text.sounds import Sounds, sounds_of
from synclean.wordnet.ids import describe_numbering, is_known_concept


class Digest(NamedTuple):
    """One reference's words and synsets."""

    reference: Reference
    keys: bytes  # A line for each word. One text passes between processes far faster than a list.
    spellings: bytes
    sounds: Sounds
    names: Names
    synsets: Ints  # With `words`, the place of a synset and of a word for each pair.
    words: Ints


def digest(given: Input) -> Digest:
    wordnet = given.read()
    synsets = sorted((synset for synset in wordnet.synsets if synset.literals), key=lambda synset: synset.id)
    literals = [literal for synset in synsets for literal in synset.literals]
    distinct = sorted(set(literals))
    spellings = list(map(strip_notation, distinct))
    keys = fold("\n".join(spellings), wordnet.lang).split("\n") if spellings else []
    # Of `Sucre` and `sucre`, the spelling in lower case comes last and is kept.
    spelling_of = dict(zip(keys, spellings, strict=True))
    numbers = {key: number for number, key in enumerate(sorted(spelling_of))}
    word_of = dict(zip(distinct, map(numbers.__getitem__, keys), strict=True))

    names = names_of(synsets)
    is_tied = 2 * sum(map(is_known_concept, names.first)) >= len(synsets)
    name, why_untied = wordnet.name or wordnet.lang or "unnamed", "" if is_tied else describe_numbering(synsets)
    return Digest(
        Reference(name, wordnet.lang, given.name, given.collection, len(synsets), len(literals), 0, 0, why_untied),
        as_lines(numbers),
        as_lines(map(spelling_of.__getitem__, numbers)),
        sounds_of(list(numbers)),
        names,
        np.arange(len(synsets), dtype=np.int32).repeat([len(synset.literals) for synset in synsets]),
        np.fromiter(map(word_of.__getitem__, literals), np.int32, len(literals)),
    )
