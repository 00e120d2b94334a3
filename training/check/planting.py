"""Gross errors put beside right literals. Real wordnets have few of them, but people try lone synsets with them."""

import random
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from synclean.knowledge.selection import Selection
from training.check.datasets import PLANTED, SAMPLED, Label, Question, Subject

# A word of the same part of speech, any word, a name, an untranslated source word, and a homonym's translation.
_ODDS = (8, 2, 1, 1, 30)
_ALONE = 0.15  # How often the intruder is its synset's only literal.
_UNRELATED = 0.15  # The cosine between two concepts.
_MOST_PLANTED = 600


def planted(subject: Subject, knowledge: Selection) -> Iterator[Question]:
    """Synsets that have a surely right literal, once with an intruder. `knowledge` is selected for the subject."""
    chance, concepts = random.Random(subject.name), knowledge.concepts
    pairs = [(each.part_of_speech, literal) for each in subject.wordnet.synsets for literal in each.literals]
    synset_counts = Counter(literal for _, literal in pairs)
    names = [literal for literal in synset_counts if literal.istitle() and synset_counts[literal] == 1]
    # Half of the everyday words are drawn by their senses in the wordnet, and half from the dictionary.
    everyday = {pos: [word for own, word in pairs if own == pos and synset_counts[word] > 1] for pos in "nvar"}
    in_dictionary = knowledge.dictionary.spellings()

    questions = [each for each in subject.questions if _surely_right(each)]
    for question in chance.sample(questions, min(len(questions), _MOST_PLANTED)):
        synset, right = question.synset, _surely_right(question)
        concept = concepts.find(synset, knowledge.numbering)
        source_words = concepts.source_words(concept)
        is_common = not any(word[:1].isupper() for word in source_words)
        kinds = [
            chance.choice([everyday[synset.part_of_speech] or in_dictionary, in_dictionary]),
            everyday[chance.choice("nvar")],
            names if is_common and knowledge.lang != "de" else [],
            [word for word in source_words if is_common and word not in synset_counts],
            _homonyms(concept, knowledge),
        ]
        odds = [odds * bool(kind) for odds, kind in zip(_ODDS, kinds, strict=True)]
        if not any(odds):
            continue
        intruder = chance.choice(chance.choices(kinds, odds)[0])
        if intruder in synset.literals or concept in knowledge.dictionary.senses(intruder):
            continue
        others = right if subject.is_batch else synset.literals
        wrong, kept = (intruder, Label(1.0, PLANTED)), [(literal, Label(0.0, PLANTED)) for literal in right]
        if chance.random() < _ALONE:
            yield Question(replace(synset, literals=[intruder]), [wrong])
            yield Question(replace(synset, literals=others), kept)
        else:
            yield Question(replace(synset, literals=[*others, intruder]), [wrong, *kept])


def _surely_right(question: Question) -> list[str]:
    return [literal for literal, label in question.labels if label == Label(0.0, SAMPLED)]


def _homonyms(concept: int, knowledge: Selection) -> list[str]:
    """The dictionary's words for the source words' unrelated senses, such as `banque` for a river's bank."""
    concepts, references = knowledge.concepts, knowledge.foreign.references
    rivals = concepts.rivals.cells(np.array([concept])).columns
    sharing = references.colexifying(np.full(len(rivals), concept), rivals) & knowledge.foreign.used_set
    unrelated = rivals[
        (concepts.vectors[rivals] @ concepts.vectors[concept] < _UNRELATED) & (np.bitwise_count(sharing) < 3)
    ]
    return [word for rival in unrelated.tolist() for word in knowledge.dictionary.words(rival)[:2]]
