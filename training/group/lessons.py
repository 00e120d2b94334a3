"""Lessons for an adapter: texts in which some words have a known synset, and the synsets to tell it from."""

import random
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from xopen import xopen

from synclean import Synset, Wordnet
from synclean.grouping.linking.sense_lines import find_literal
from synclean.text.keys import literal_key
from training.group.data import offset_of

LEMMA_SHARE = 0.3  # how often a word gives way to its lemma, as the product gives every line the word's usual form
TRANSLATED_SHARE = 0.8  # of the words of a translated lesson that the dictionaries have
LANGUAGES_PER_LESSON = 3  # a word is taken from the first of them that has it
FULL_WEIGHT_USES = 12  # each use of a more frequent sense counts less, or a few words would fill the course
LONGEST_TEXT = 260  # characters


class Target(NamedTuple):
    """A word of a lesson. Synsets are known by their place in the source wordnet."""

    start: int
    end: int
    synset: int
    rivals: frozenset[int]  # the word's synsets in its part of speech, the right one among them
    weight: float = 1


class Lesson(NamedTuple):
    """A text, and its words whose synsets are known, from left to right."""

    text: str
    targets: Sequence[Target]


class Vocabulary:
    """One language's words for the source's synsets: `banque` for the firm, `rive` for the slope."""

    def __init__(self, wordnet: Wordnet, source: Wordnet) -> None:
        place_of = {offset_of(synset.id): place for place, synset in enumerate(source.synsets)}
        self.lang = wordnet.lang
        self.synsets: dict[int, Synset] = {}
        self._senses: defaultdict[tuple[str, str], set[int]] = defaultdict(set)
        for synset in wordnet.synsets:
            if (place := place_of.get(offset_of(synset.id))) is not None:
                self.synsets[place] = synset
                for literal in synset.literals:
                    self._senses[literal.lower(), synset.part_of_speech].add(place)

    def senses(self, word: str, synset: int) -> frozenset[int]:
        """The word's synsets in the part of speech of this one."""
        return frozenset(self._senses[word.lower(), self.synsets[synset].part_of_speech] | {synset})

    def word_for(self, synset: int, chance: random.Random) -> str:
        """Ambiguous words are likelier, since only they make the model read the context."""
        words = self.synsets[synset].literals
        return chance.choices(words, [min(len(self.senses(word, synset)), 4) ** 2 for word in words])[0]


def from_examples(vocabulary: Vocabulary, held_out: Collection[str] = ()) -> Iterator[Lesson]:
    """A wordnet's example sentences. `held_out` has words such as `line.n`."""
    for place, synset in vocabulary.synsets.items():
        for example in synset.examples:
            for word in sorted(synset.literals, key=len, reverse=True):
                if f"{word}.{synset.part_of_speech}" in held_out or len(example) > LONGEST_TEXT:
                    continue
                if span := find_literal(example, [literal_key(word, vocabulary.lang)], vocabulary.lang):
                    if len(rivals := vocabulary.senses(word, place)) > 1:
                        yield Lesson(example, [Target(*span, place, rivals)])
                    break


def from_running_text(
    path: Path, place_of_key: dict[str, int], english: Vocabulary, held_out: Collection[str], chance: random.Random
) -> list[Lesson]:
    """SemCor's sentences, each with all its tagged words but those held out. One pass teaches them all."""
    tagged = defaultdict(list)
    with xopen(path, encoding="utf-8") as file:
        for key, left, keyword, right in (row.rstrip("\n").split("\t") for row in file):
            lemma, place = key.partition("%")[0].replace("_", " "), place_of_key.get(key)
            if place is None or f"{lemma}.{english.synsets[place].part_of_speech}" in held_out:
                continue
            text, start = f"{left} {keyword} {right}", len(left) + 1
            if start + len(keyword) < LONGEST_TEXT:
                tagged[text.strip()].append((start - (not left), keyword, lemma, place))
    uses = Counter(word[2:] for words in tagged.values() for word in words)
    lessons = []
    for text, words in tagged.items():
        targets, spellings = [], []
        for start, keyword, lemma, place in sorted(set(words)):
            if targets and start < targets[-1].end:
                continue
            weight = min(1, FULL_WEIGHT_USES / uses[lemma, place]) ** 0.5
            targets.append(Target(start, start + len(keyword), place, english.senses(lemma, place), weight))
            spellings.append(lemma if chance.random() < LEMMA_SHARE else keyword)
        lessons.append(_rewritten(text[:LONGEST_TEXT], targets, spellings))
    return lessons


def translated(lesson: Lesson, dictionaries: Sequence[Vocabulary], chance: random.Random) -> Lesson:
    """The lesson with words replaced by translations: `he sat on the Ufer`. Their own senses join the rivals."""
    chosen = chance.choices(dictionaries, [len(each.synsets) for each in dictionaries], k=LANGUAGES_PER_LESSON)
    targets, spellings = [], []
    for target in lesson.targets:
        dictionary = next((each for each in chosen if target.synset in each.synsets), None)
        word = lesson.text[target.start : target.end]
        if dictionary and chance.random() < TRANSLATED_SHARE:
            word = dictionary.word_for(target.synset, chance)
            target = target._replace(rivals=target.rivals | dictionary.senses(word, target.synset))
        targets.append(target)
        spellings.append(word)
    return _rewritten(lesson.text, targets, spellings)


def _rewritten(text: str, targets: Sequence[Target], spellings: Sequence[str]) -> Lesson:
    written, moved, end = "", [], 0
    for target, spelling in zip(targets, spellings, strict=True):
        written += text[end : target.start]
        moved.append(target._replace(start=len(written), end=len(written) + len(spelling)))
        written, end = written + spelling, target.end
    return Lesson(written + text[end:], moved)
