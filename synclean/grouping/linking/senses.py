"""A word's senses, from the user's wordnet and from the dictionary: `avocat` is a lawyer and a fruit."""

from collections import defaultdict
from collections.abc import Iterable
from math import log1p
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from synclean.concordance.model import Line
from synclean.grouping.linking.sense_lines import definition_line, example_lines
from synclean.grouping.words import WordLines
from synclean.knowledge.concepts import PARTS_OF_SPEECH, SENSE_FEATURES
from synclean.knowledge.knowledge import Knowledge
from synclean.running.progress import Progress, no_progress
from synclean.text.keys import literal_key, strip_notation
from synclean.text.languages import same_language
from synclean.wordnet.ids import numbering_of
from synclean.wordnet.model import Synset, Wordnet

_BROADER = ("hypernym", "instance_hypernym", "similar")
_MOST_SENSES = 100  # from the dictionary
_MOST_EXAMPLES = 3
_MOST_RELATED_WORDS = 8
_NO_SYNSET = Synset(())


class Commonness(NamedTuple):
    """Signs that a sense is a usual one, before any line is read."""

    examples: float  # log of 1 + the examples that use this very word
    relations: float  # log of 1 + the relations; lexicographers say more about common senses
    listed: float  # 1 if a dictionary that people wrote word by word gives a translated word this sense
    uses: float  # for a translated word, log of 1 + the concept's uses in the source's tagged corpus


class Sense(NamedTuple):
    """A synset of a word, with all that is known of it."""

    id: str
    gloss: str
    literals: list[str]  # the other words for it, or else the source's
    can_be_linked: bool  # not if a wordnet was named and only the dictionary has this sense
    lines: list[Line]  # its definition, then its examples
    is_described: bool  # whether those lines hold a gloss that can be read
    english: str  # its words and gloss in English, if they are known
    commonness: Commonness


class _Index(NamedTuple):
    """A wordnet's synsets by their literals' keys, and the version of WordNet that its ids are in."""

    synsets: dict[str, list[Synset]]
    numbering: str


_INDEXES: WeakKeyDictionary[Wordnet, _Index] = WeakKeyDictionary()


class Inventory:
    """Looks up the senses of one language's words. For the source's own language, the source is the dictionary."""

    def __init__(
        self, lang: str, wordnet: Wordnet | None, knowledge: Knowledge, progress: Progress = no_progress
    ) -> None:
        self.lang, self.wordnet = lang, wordnet
        self.concepts = knowledge.tables(progress).concepts
        self._is_source_language = bool(lang and self.concepts.source_lang) and same_language(
            lang, self.concepts.source_lang
        )
        can_translate = lang and self.concepts.source_name and not self._is_source_language
        self._dictionary = knowledge.select((), lang, progress).dictionary if can_translate else None

    @property
    def dictionaries(self) -> list[str]:
        """The names of those that are used."""
        if self._is_source_language:
            return [self.concepts.source_name]
        return self._dictionary.names if self._dictionary else []

    def senses_of(self, word: WordLines, reads_source: bool) -> list[Sense]:
        """In the order of their ids. `reads_source` says if lines in the source's language are of any use."""
        listed = self._listed(word.lemma) or self._listed(word.usual_form)
        found: list[tuple[Synset, int]] = []
        if self.wordnet:
            synsets, numbering = _index(self.wordnet)
            keys = literal_key(word.lemma, self.wordnet.lang), literal_key(word.usual_form, self.wordnet.lang)
            own = synsets.get(keys[0]) or synsets.get(keys[1]) or []
            fitting = [synset for synset in own if not word.pos or synset.part_of_speech in ("", word.pos)]
            found = [(synset, self.concepts.find(synset, numbering)) for synset in fitting]
        # A wordnet that is tied to no concept may have the dictionary's senses under other names.
        if all(concept != self.concepts.none for _, concept in found):
            others = sorted(listed.keys() - {concept for _, concept in found}, key=lambda at: (-listed[at], at))
            found += [(_NO_SYNSET, concept) for concept in others if self._fits(concept, word.pos)][:_MOST_SENSES]
        senses = [self._sense(word, *pair, listed.get(pair[1], 0) == 1, reads_source) for pair in found]
        return sorted(senses, key=lambda sense: sense.id)

    def _listed(self, word: str) -> dict[int, float]:
        if self._is_source_language:
            return dict.fromkeys(self.concepts.senses_of([word]), 0)
        return self._dictionary.senses(word) if self._dictionary else {}

    def _fits(self, concept: int, pos: str) -> bool:
        return self.concepts.in_source[concept] and (
            not pos or PARTS_OF_SPEECH[self.concepts.pos[concept]] in ("", pos)
        )

    def _sense(self, word: WordLines, synset: Synset, concept: int, is_listed: bool, reads_source: bool) -> Sense:
        concepts, neighbours = self.concepts, self._neighbours(concept)
        source_words, source_gloss = concepts.source_words(concept), concepts.glosses[concept]
        broader = [near for near in neighbours if concepts.pos[near] == concepts.pos[concept]][:2]
        source_names = [
            *source_words[:4],
            *(name for near in broader for name in concepts.source_words(near)[:1]),
        ]
        synonyms = _others([*sorted(synset.literals), *self._words(concept)], word)
        related = [*synonyms, *self._broader_literals(synset)]
        lines = example_lines(word.usual_form, synset.examples, synset.literals, self.lang)
        gloss, examples = synset.gloss, synset.examples
        if reads_source or self._is_source_language:
            related, gloss = [*related[:3], *source_names] if source_names else related, gloss or source_gloss
            borrowed = [example for example in concepts.examples(concept) if example not in examples]
            lines += example_lines(word.usual_form, borrowed, source_words, concepts.source_lang)
            examples = [*examples, *borrowed] if self._is_source_language else examples
        else:
            related += [name for near in neighbours for name in self._words(near)[:1]]
        definition = definition_line(word.usual_form, _others(related, word)[:_MOST_RELATED_WORDS], gloss)

        english = ""
        if source_words and same_language(concepts.source_lang or "und", "en"):
            english = f"{', '.join(source_names)}: {source_gloss}"
        elif same_language(self.lang or "und", "en"):
            english = f"{', '.join([word.lemma, *related[:5]])}: {gloss}"
        stem = word.lemma.lower()[: max(3, len(word.lemma) - 1)]
        commonness = Commonness(
            log1p(sum(stem in example.lower() for example in examples)),
            log1p(len(neighbours) or len(synset.relations)),
            is_listed,
            0 if self._is_source_language else self._uses(concept),
        )
        return Sense(
            concepts.ids[concept] if synset is _NO_SYNSET else synset.id,
            synset.gloss or source_gloss,
            synonyms[:_MOST_RELATED_WORDS] or _others(source_words, word),
            synset is not _NO_SYNSET or self.wordnet is None,
            [definition, *lines[:_MOST_EXAMPLES]],
            bool(gloss),
            english,
            commonness,
        )

    def _words(self, concept: int) -> list[str]:
        """The language's words for a concept."""
        if self._is_source_language:
            return self.concepts.source_words(concept)
        return self._dictionary.words(concept) if self._dictionary else []

    def _neighbours(self, concept: int) -> list[int]:
        """The directly related concepts. The broadest, which has most relations of its own, comes first."""
        table = self.concepts.neighbours
        cells = slice(*table.starts[concept : concept + 2])
        direct = table.columns[cells][table.values[cells] == 1]
        breadth = [np.count_nonzero(table.values[table.starts[near] : table.starts[near + 1]] == 1) for near in direct]
        return direct[np.argsort(-np.array(breadth, int), kind="stable")].tolist()

    def _broader_literals(self, synset: Synset) -> list[str]:
        if self.wordnet is None:
            return []
        broader = [self.wordnet.get(target) for kind, target in sorted(synset.relations) if kind in _BROADER][:2]
        return [literal for near in broader if near for literal in sorted(near.literals)]

    def _uses(self, concept: int) -> float:
        cells = slice(*self.concepts.words.starts[concept : concept + 2])
        return float(np.nan_to_num(self.concepts.senses[cells, SENSE_FEATURES.index("uses")]).max(initial=0))


def _others(names: Iterable[str], word: WordLines) -> list[str]:
    """Each name once and without a wordnet's notation, but not the word itself."""
    return [name for name in dict.fromkeys(map(strip_notation, names)) if name.lower() != word.lemma.lower()]


def _index(wordnet: Wordnet) -> _Index:
    if (known := _INDEXES.get(wordnet)) is not None:
        return known
    synsets = defaultdict(list)
    for synset in wordnet.synsets:
        for key in {literal_key(literal, wordnet.lang) for literal in synset.literals}:
            synsets[key].append(synset)
    return _INDEXES.setdefault(wordnet, _Index(dict(synsets), numbering_of(wordnet.synsets)))
