"""The words of a wordnet and of its language's dictionary, numbered by their look-up keys."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import count

import numpy as np

from synclean.numeric.arrays import Ints
from synclean.numeric.sparse import Table, incidence
from synclean.text.keys import literal_key
from synclean.text.pieces import ending_of, pieces_of
from synclean.text.sounds import sounds_of


class Vocabulary:
    """`Rive` and `rive` are one *word*. The wordnet's words come first, and the last, `no_word`, is any unknown one."""

    def __init__(self, literals: Sequence[str], dictionary_keys: Sequence[str], lang: str) -> None:
        self._lang = lang
        self._keys = {literal: literal_key(literal, lang) for literal in set(literals)}
        own = set(self._keys.values())
        self.own_count = len(own)
        self.keys = sorted(own) + sorted(set(dictionary_keys) - own)
        self.no_word = len(self.keys)
        self._numbers = {key: word for word, key in enumerate(self.keys)}
        self.sounds = sounds_of([*self.keys, ""])

        pieces: dict[str, int] = defaultdict(count().__next__)
        listed = [[pieces[piece] for piece in pieces_of(key)] for key in self.keys]
        self.pieces = Table.of(incidence(listed, (self.no_word + 1, len(pieces) + 1)))  # By word and piece.
        endings: dict[str, int] = defaultdict(count(1).__next__)
        self.endings = np.array([*(endings[ending_of(key)] for key in self.keys), 0])  # 0 is any unknown ending.
        self._pieces, self._endings = dict(pieces), dict(endings)

    def key_of(self, literal: str) -> str:
        return self._keys.get(literal) or literal_key(literal, self._lang)

    def numbers(self, keys: Sequence[str]) -> Ints:
        return np.array([self._numbers.get(key, self.no_word) for key in keys], np.int64)

    def endings_of(self, keys: Sequence[str]) -> Ints:
        return np.array([self._endings.get(ending_of(key), 0) for key in keys], np.int64)

    def pieces_of(self, keys: Sequence[str], words: Ints) -> Table:
        """A row for each key, with those of its pieces that the vocabulary has."""
        if (words != self.no_word).all():
            return self.pieces.take(words)
        known = [[self._pieces[piece] for piece in pieces_of(key) if piece in self._pieces] for key in keys]
        return Table.of(incidence(known, (len(keys), self.pieces.width)))
