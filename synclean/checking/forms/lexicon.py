"""The words that a language is known to have, by its dictionary, its lemmatiser and the wordnet itself."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache

from synclean.knowledge.concepts import PARTS_OF_SPEECH
from synclean.knowledge.selection import Selection
from synclean.text.keys import strip_notation
from synclean.text.languages import shared_code
from synclean.text.lemmas import has_lemmatiser
from synclean.wordnet.model import Synset

TOKEN = re.compile(r"[^\W\d_]+")
MOST_REPEATS = 2  # A spelling that is the literal of more synsets than this was meant.

_ACCENTS = re.compile("[\u0300-\u036f]")
_REMEMBERED_TOKENS = 2**15
_HABITUAL = 3  # A word that so many of the wordnet's literals have is no slip.


def without_accents(word: str) -> str:
    return word if word.isascii() else _ACCENTS.sub("", unicodedata.normalize("NFD", word))


class Lexicon:
    """All spellings here are without notation, and keep their case. Tables are built when a literal needs them."""

    def __init__(self, synsets: Sequence[Synset], knowledge: Selection) -> None:
        self.lang, self.concepts = knowledge.lang, knowledge.concepts
        self.capitalises_nouns = knowledge.capitalises_nouns
        self.listed: dict[int, list[str]] = defaultdict(list)  # The dictionary's words for each concept.
        self.headwords: dict[str, list[int]] = defaultdict(list)  # Its concepts for each word.
        spellings = knowledge.dictionary.spellings()
        places, concepts, _ = knowledge.dictionary.pairs()
        for place, concept in zip(places.tolist(), concepts.tolist(), strict=True):
            self.listed[concept].append(spellings[place])
            self.headwords[spellings[place]].append(concept)
        self.senses: dict[str, list[int]] = defaultdict(list)  # The concepts of each of the wordnet's literals.
        for synset, concept in zip(synsets, knowledge.tied, strict=True):
            for literal in synset.literals:
                self.senses[strip_notation(literal)].append(concept)
        self.is_unknown = lru_cache(_REMEMBERED_TOKENS)(self._is_unknown)
        self._synsets, self._tied = synsets, knowledge.tied
        self._concept_pos: list[int] = self.concepts.pos.tolist()

    def pos_of(self, synset: Synset, concept: int) -> str:
        return PARTS_OF_SPEECH[self._concept_pos[concept]] or synset.part_of_speech

    @cached_property
    def lemma_of(self) -> Callable[[str], str | None]:
        """From a form that the lemmatiser's dictionary has, in just that case, to its lemma."""
        if not self.lang or not has_lemmatiser(self.lang):
            return lambda _: None
        from synclean.text.lemma_tables import lemma_table

        return lemma_table(shared_code(self.lang)).get

    def is_word(self, token: str) -> bool:
        """Whether anything but the wordnet has a token."""
        return token in self.headword_tokens or self.lemma_of(token) is not None

    def is_attested(self, spelling: str) -> bool:
        return spelling in self.senses or spelling in self.headwords

    def translates(self, spelling: str, source_words: Sequence[str]) -> bool:
        """Whether the dictionary or the wordnet has the spelling for any sense of one of these words."""
        concepts = (*self.headwords.get(spelling, ()), *self.senses.get(spelling, ()))
        return any(word in source_words for concept in concepts for word in self.concepts.source_words(concept))

    def _is_unknown(self, token: str) -> bool:
        """Whether a token may be misspelt: nothing else has it in either case, and the wordnet seldom."""
        if self.own_tokens.get(token, 0) >= _HABITUAL or self.is_word(token):
            return False
        return not self.is_word(token.capitalize() if token.islower() else token.lower())

    def uses(self, token: str) -> int:
        """How many literals and headwords have a token."""
        return self.own_tokens[token] + self.headword_tokens[token]

    @cached_property
    def own_tokens(self) -> Counter[str]:
        return Counter(TOKEN.findall("\n".join(self.senses)))

    @cached_property
    def headword_tokens(self) -> Counter[str]:
        return Counter(TOKEN.findall("\n".join(self.headwords)))

    @cached_property
    def headwords_by_part_of_speech(self) -> dict[str, set[str]]:
        words: dict[str, set[str]] = {pos: set() for pos in PARTS_OF_SPEECH}
        for concept, listed in self.listed.items():
            words[PARTS_OF_SPEECH[self._concept_pos[concept]]].update(listed)
        return words

    @cached_property
    def by_part_of_speech(self) -> dict[str, set[str]]:
        """The literals and headwords of each part of speech."""
        words = {pos: set(listed) for pos, listed in self.headwords_by_part_of_speech.items()}
        for synset, concept in zip(self._synsets, self._tied, strict=True):
            words[self.pos_of(synset, concept)].update(synset.literals)
        return words
