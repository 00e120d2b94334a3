"""Lost spaces, as in Romanian `celmairău` for `cel mai rău`."""

from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise
from math import inf, log

from synclean.checking.forms.lexicon import Lexicon
from synclean.checking.forms.meaning import Meaning, resembles

_FEWEST_JOINED = 20
_LONGEST_WORD = 20
_LONGEST_PHRASE = 60
_FEWEST_USES = {1: 10, 2: 5, 3: 1}  # By a piece's length.
_FUNCTION_WORD = 10  # So many phrases have one.
_SHORTEST_BESIDE_UNKNOWN = 5
_UNKNOWN_LETTER_COST = 2.0
_WORD_COST = 9.0  # A cut must pay for itself: each piece costs this, less the logarithm of its uses.


class Spaces:
    """Most languages have compounds, so a word is cut up only in a wordnet that is seen to have lost its spaces."""

    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon

    @cached_property
    def _phrases(self) -> dict[str, str]:
        """The dictionary's phrases by their letters."""
        return {each.replace(" ", ""): each for each in sorted(x for x in self._lexicon.headwords if " " in x)}

    @cached_property
    def are_lost(self) -> bool:
        """Whether the wordnet has more of the dictionary's phrases without their spaces than with them."""
        lexicon = self._lexicon
        joined = sum(each in lexicon.senses and each not in lexicon.headwords for each in self._phrases)
        return joined >= max(_FEWEST_JOINED, sum(each in lexicon.senses for each in self._phrases.values()))

    def restored(self, word: str, meaning: Meaning) -> str:
        """The phrase that an unknown word was, or an empty string."""
        if " " in word or len(word) > _LONGEST_PHRASE:
            return ""
        for phrase in (self._phrases.get(word), *(x for x in meaning.source_words if x.replace(" ", "") == word)):
            if phrase:
                return phrase
        expects_phrase = any(" " in each for each in meaning.source_words)
        if not expects_phrase and resembles(word, meaning.source_words):
            return ""
        parts = "".join(f" {b}" if a.islower() and b.isupper() else b for a, b in pairwise(f" {word}")).split(" ")
        phrase = " ".join("-".join(self._cut(each, expects_phrase) for each in part.split("-")) for part in parts)
        return phrase if " " in phrase else ""

    def _cut(self, letters: str, expects_phrase: bool) -> str:
        """The likeliest words that make up these letters. Where a phrase is expected, the last may be unknown."""
        if not self._lexicon.is_unknown(letters):
            return letters
        best: list[tuple[float, str]] = [(0.0, "")]  # For each length, the cheapest words that begin the letters.
        for end in range(1, len(letters) + 1):
            starts = (start for start in range(max(0, end - _LONGEST_WORD), end) if best[start][0] < inf)
            options = ((best[at][0] + self._cost(letters[at:end]), f"{best[at][1]} {letters[at:end]}") for at in starts)
            best.append(min(options, default=(inf, "")))
        cost, phrase = best[-1]
        if expects_phrase:
            starts_of_last = range(_SHORTEST_BESIDE_UNKNOWN, len(letters) - _SHORTEST_BESIDE_UNKNOWN + 1)
            for at in starts_of_last:
                unknown_cost = _WORD_COST + _UNKNOWN_LETTER_COST * (len(letters) - at)
                cost, phrase = min((cost, phrase), (best[at][0] + unknown_cost, f"{best[at][1]} {letters[at:]}"))
        words = phrase.split()
        # Otherwise a word that ends in a short one has rather a suffix.
        is_likely = cost < inf and (expects_phrase or (len(words[-1]) > 3 and self._has_function_word(words)))
        return " ".join(words) if is_likely else letters

    def _has_function_word(self, words: Sequence[str]) -> bool:
        return any(self._lexicon.uses(each) >= _FUNCTION_WORD for each in words[:-1])

    def _cost(self, piece: str) -> float:
        lexicon = self._lexicon
        if lexicon.own_tokens.get(piece, 0) < 2 and not lexicon.is_word(piece):
            return inf
        # Nearly any three letters are some abbreviation, so a short piece must be a word that phrases have.
        uses = lexicon.uses(piece)
        return _WORD_COST - log(1 + uses) if uses >= _FEWEST_USES.get(len(piece), 0) else inf
