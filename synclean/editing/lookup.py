"""Finding the synset and the literal that a decision names, however an editor wrote them."""

from synclean.text.keys import tidy_spelling
from synclean.wordnet.model import Synset, Wordnet, canonical_id

_QUOTATION_MARKS = frozenset('"“”')
_RETYPED_MARKS = str.maketrans("’‘ʼ", "'''", "".join(_QUOTATION_MARKS))


def spelling_key(literal: str) -> str:
    """What is left of a literal after any retyping: `l’eau_douce ` and `l'eau douce` have one key."""
    return tidy_spelling(literal).translate(_RETYPED_MARKS)


class Lookup:
    """A wordnet's synsets by any of their names, and their literals by any spelling."""

    def __init__(self, wordnet: Wordnet) -> None:
        self._wordnet = wordnet
        self._by_name = {synset.ili: synset for synset in wordnet.synsets if synset.ili}
        self._by_name |= {canonical_id(synset.id).lower(): synset for synset in wordnet.synsets}
        self._spellings: dict[int, dict[str, list[str]]] = {}

    def synset(self, name: str) -> Synset | None:
        return self._wordnet.get(name) or self._by_name.get(canonical_id(name).lower())

    def key(self, name: str) -> str:
        """Equal for two names of one synset, also of one that the wordnet lacks."""
        synset = self.synset(name)
        return canonical_id(synset.id if synset else name)

    def literals(self, synset: Synset, written: str) -> list[str]:
        """The literal that is spelt just so, or else those that may have been retyped into this."""
        if id(synset) not in self._spellings:
            spellings = self._spellings[id(synset)] = {}
            for literal in synset.literals:
                spellings.setdefault(spelling_key(literal), []).append(literal)
        alike = self._spellings[id(synset)].get(spelling_key(written), [])
        if written in alike:
            return [written]
        if _QUOTATION_MARKS.isdisjoint(written):
            return alike
        # Quotation marks get lost on the way, not added: once `"rive"` is removed, its decision must spare `rive`.
        return [literal for literal in alike if not _QUOTATION_MARKS.isdisjoint(literal)]
