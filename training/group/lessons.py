"""Lessons from WordNet itself: lines whose keyword has a known synset, and a vector for each synset."""

import random
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import torch
from torch.nn import functional
from transformers import AutoModel, AutoTokenizer

from synclean import Line, Synset, Wordnet
from synclean.grouping.linking.senses import find_literal

GLOSS_MODEL = "sentence-transformers/all-MiniLM-L6-v2"
GLOSSES_PER_WORD = 4
SYNONYM_SHARE, LEMMA_SHARE = 0.25, 0.6  # how often the keyword gives way to a synonym, or else to its own lemma
CLASS_WEIGHT = 0.4  # of the lexicographer's file, beside the gloss


class Lesson(NamedTuple):
    line: Line  # its `word` is the keyword's lemma
    synset: int


class Lessons:
    """Synsets are known by their place in the wordnet."""

    def __init__(self, wordnet: Wordnet) -> None:
        self.wordnet, self.senses = wordnet, defaultdict(list)
        for place, synset in enumerate(wordnet.synsets):
            for literal in synset.literals:
                self.senses[literal.lower()].append(place)
        self.from_examples, self.from_glosses = [], []
        for place, synset in enumerate(wordnet.synsets):
            if self._ambiguous(synset):
                self.from_examples += [Lesson(line, place) for line in _in_examples(synset)]
                self.from_glosses += [Lesson(line, place) for line in self._in_related_glosses(synset)]

    def _ambiguous(self, synset: Synset) -> list[str]:
        return sorted({word for word in map(str.lower, synset.literals) if len(self.senses[word]) > 1})

    def _in_related_glosses(self, synset: Synset) -> Iterator[Line]:
        """Where the gloss of `riverbank` says `bank`, it means the related sense."""
        related = [self.wordnet.get(target) for kind, target in synset.relations if kind != "derivation"]
        for word in self._ambiguous(synset):
            mentions = (each for each in related if each and word in each.gloss and word not in each.literals)
            lines = (_line(each.gloss, word, f"{each.literals[0]}: ") for each in mentions if len(word) > 2)
            yield from list(filter(None, lines))[:GLOSSES_PER_WORD]

    def varied(self, lesson: Lesson, chance: random.Random) -> Lesson:
        word = lesson.line.word
        synonyms = [each for each in self._ambiguous(self.wordnet.synsets[lesson.synset]) if " " not in each]
        if synonyms and (len(self.senses[word]) < 2 or chance.random() < SYNONYM_SHARE):
            word = chance.choice(synonyms)
        elif chance.random() >= LEMMA_SHARE:
            return lesson
        return lesson._replace(line=lesson.line._replace(keyword=word, word=word))

    def rivals(self, lesson: Lesson) -> list[int]:
        """The keyword's synsets in its part of speech, the right one among them."""
        synsets = self.wordnet.synsets
        pos = synsets[lesson.synset].part_of_speech
        return [place for place in self.senses[lesson.line.word] if synsets[place].part_of_speech == pos]

    def meanings(self, lessons: list[Lesson]) -> torch.Tensor:
        """A unit vector for each synset that these lessons ask about."""
        synsets = self.wordnet.synsets
        asked = sorted({place for lesson in lessons for place in self.senses[lesson.line.word]})
        glosses = _embedded([self._described(synsets[place]) for place in asked])
        classes = np.unique([synsets[place].lexfile for place in asked], return_inverse=True)[1]
        classes = functional.one_hot(torch.from_numpy(classes)).float()
        parts = functional.normalize(glosses - glosses.mean(0)), CLASS_WEIGHT * (classes - classes.mean())
        vectors = functional.normalize(torch.cat(parts, 1))
        return torch.zeros(len(synsets), vectors.shape[1]).index_copy(0, torch.tensor(asked), vectors)

    def _described(self, synset: Synset) -> str:
        kinds = "hypernym", "similar", "domain_topic"
        broader = filter(None, (self.wordnet.get(target) for kind, target in synset.relations if kind in kinds))
        return f"{', '.join([*synset.literals[:4], *[each.literals[0] for each in broader][:2]])}: {synset.gloss}"


def _in_examples(synset: Synset) -> Iterator[Line]:
    words = sorted({literal.lower() for literal in synset.literals}, key=lambda word: (-len(word), word))
    for example in synset.examples:
        if line := next(filter(None, (_line(example, word) for word in words)), None):
            yield line


def _line(text: str, word: str, before: str = "") -> Line | None:
    if not (span := find_literal(text, [word], "en")):
        return None
    start, end = span
    return Line((before + text[:start]).strip(' "'), text[start:end], text[end:].strip(' "'), word=word)


def _embedded(texts: list[str]) -> torch.Tensor:
    tokeniser, model = AutoTokenizer.from_pretrained(GLOSS_MODEL), AutoModel.from_pretrained(GLOSS_MODEL).eval()
    vectors = torch.zeros(len(texts), model.config.hidden_size)
    for batch in torch.tensor(list(map(len, texts))).argsort(stable=True).split(128):
        inputs = tokeniser(
            [texts[at] for at in batch], padding=True, truncation=True, max_length=40, return_tensors="pt"
        )
        with torch.no_grad():
            vectors[batch] = (model(**inputs).last_hidden_state * inputs.attention_mask[..., None]).sum(1)
    return functional.normalize(vectors)
