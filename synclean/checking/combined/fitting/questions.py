"""The labelled pairs that the evaluation data yields: judged by people, confirmed by another wordnet, or planted."""

import random
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from synclean.checking.combined.concepts import Concepts
from synclean.checking.combined.fitting.examples import Label, Question
from synclean.editing.decisions import pair_key, read_decisions
from synclean.text.keys import literal_key
from synclean.text.sounds import COGNATE, Words, as_array, likeness, sounds_of
from synclean.wordnet.model import Synset, Wordnet, canonical_id

Judgements = Mapping[tuple[str, str], bool]  # whether each pair of synset id and literal is wrong

ADDED, UNCONFIRMED, PLANTED, UNLABELLED = "added", "unconfirmed", "planted", "unlabelled"

# A random word, one of any part of speech, a name, an untranslated source word, and a homonym's translation.
_ODDS = (5, 1, 3, 1, 15)
_ALONE = 0.3  # how often the intruder is its synset's only literal
_FEWEST_REFERENCES = 3  # that have a synset, for a cognate to be missed there
_UNRELATED = 0.15  # the cosine between concepts


def read_judgements(folder: Path, names: Sequence[str]) -> dict[str, Judgements]:
    """Each gold set, without the pairs on which two sets disagree."""
    sets = {
        name: {pair_key(each.synset, each.literal): each.wrong for each in read_decisions(folder / f"{name}.gold.tsv")}
        for name in names
    }
    verdicts = Counter(pair for pair, _ in {item for judged in sets.values() for item in judged.items()})
    return {name: {p: wrong for p, wrong in judged.items() if verdicts[p] == 1} for name, judged in sets.items()}


def judged(wordnet: Wordnet, judgements: Judgements, origin: str) -> Iterator[Question]:
    wanted = {synset for synset, _ in judgements}
    for synset in wordnet.synsets:
        if canonical_id(synset.id) in wanted:
            keys = {literal: pair_key(synset.id, literal) for literal in synset.literals}
            if labels := {x: Label(judgements[key], origin) for x, key in keys.items() if key in judgements}:
                yield Question(synset, labels)


def added(wordnet: Wordnet, judgements: Judgements, origin: str) -> Iterator[Question]:
    """Each judged pair that the wordnet lacks, as if an editor had just added it."""
    for (synset_id, literal), wrong in judgements.items():
        synset = wordnet.get(synset_id) or Synset((), synset_id)
        if all(pair_key(synset_id, own) != (synset_id, literal) for own in synset.literals):
            yield Question(replace(synset, literals=[*synset.literals, literal]), {literal: Label(wrong, origin)})


def by_agreement(synsets: Sequence[Synset], other: Wordnet, origin: str) -> Iterator[Question]:
    """Labels without a judge: a pair is likelier wrong if another wordnet has its synset and its word but not it."""
    vocabulary = {literal for synset in other.synsets for literal in synset.literals}
    for synset in synsets:
        if (theirs := other.get(synset.id)) and (known := vocabulary.intersection(synset.literals)):
            yield Question(synset, {literal: Label(literal not in theirs.literals, origin) for literal in known})


def _confirmed(synset_id: str, wordnet: Wordnet, other: Wordnet) -> list[str]:
    ours, theirs = wordnet.get(synset_id), other.get(synset_id)
    return [literal for literal in ours.literals if literal in theirs.literals] if ours and theirs else []


def _homonyms(concept: int, wordnet: Wordnet, other: Wordnet, concepts: Concepts) -> list[str]:
    """Sure translations of the source words' unrelated senses."""
    rivals = concepts.rivals.cells(np.array([concept])).columns
    unrelated = rivals[concepts.vectors[rivals] @ concepts.vectors[concept] < _UNRELATED].tolist()
    return [literal for rival in unrelated for literal in _confirmed(concepts.ids[rival], wordnet, other)]


def false_friends(
    synsets: Sequence[Synset], wordnet: Wordnet, other: Wordnet, concepts: Concepts
) -> Iterator[Question]:
    """`banque` for a river's bank: like a source word, but like no reference's. Other cognates are mostly right."""

    def resembles(literal: str, sounds: Words) -> bool:
        return bool((likeness(as_array(sounds_of([literal_key(literal)]) * len(sounds)), sounds) > COGNATE).any())

    for synset in synsets:
        concept, right = concepts.find(synset), _confirmed(synset.id, wordnet, other)
        if not right or concepts.covered[concept].sum() < _FEWEST_REFERENCES:
            continue
        source_sounds = concepts.word_sounds[concepts.words.cells(np.array([concept])).columns]
        reference_sounds = concepts.translation_sounds[concepts.translations.cells(np.array([concept])).columns]
        present = {*synset.literals, *getattr(other.get(synset.id), "literals", ())}
        for literal in _homonyms(concept, wordnet, other, concepts):
            if (
                literal not in present
                and resembles(literal, source_sounds)
                and not resembles(literal, reference_sounds)
            ):
                labels = {literal: Label(True, PLANTED), **dict.fromkeys(right, Label(False, PLANTED))}
                yield Question(replace(synset, literals=[*synset.literals, literal]), labels)
                break


def planted(synsets: Sequence[Synset], wordnet: Wordnet, other: Wordnet, concepts: Concepts) -> Iterator[Question]:
    """Gross errors, of which the judged pairs have few, beside literals that are very probably right."""
    chance = random.Random(0)
    pairs = [(synset.part_of_speech, literal) for synset in wordnet.synsets for literal in synset.literals]
    synset_counts = Counter(literal for _, literal in pairs)
    names = [literal for literal in synset_counts if literal.istitle()]
    common = {pos: [x for own, x in pairs if own == pos and x.islower() and synset_counts[x] > 1] for pos in "nvar"}

    for synset in synsets:
        concept = concepts.find(synset)
        is_common = not any(word.istitle() for word in concepts.source_words(concept))
        untranslated = [word for word in concepts.source_words(concept) if is_common and word not in synset_counts]
        kinds = [
            common[synset.part_of_speech],
            common[chance.choice("nvar")],
            names * is_common,
            untranslated,
            _homonyms(concept, wordnet, other, concepts),
        ]
        intruder = chance.choice(
            chance.choices(kinds, [odds * bool(kind) for odds, kind in zip(_ODDS, kinds, strict=True)])[0]
        )
        if intruder in (*synset.literals, *getattr(other.get(synset.id), "literals", ())):
            continue
        right = [
            x
            for x in synset.literals
            if x in _confirmed(synset.id, wordnet, other) or (synset_counts[x] == 1 and (x.islower() or not is_common))
        ]
        alone = chance.random() < _ALONE
        labels = {intruder: Label(True, PLANTED), **dict.fromkeys(() if alone else right, Label(False, PLANTED))}
        yield Question(replace(synset, literals=[*(() if alone else synset.literals), intruder]), labels)
        if right:  # or a synset's only literal would seem suspect as such
            yield Question(synset, dict.fromkeys(right, Label(False, PLANTED)))


def unlabelled(synsets: Sequence[Synset], origin: str = UNLABELLED) -> Iterator[Question]:
    for synset in synsets:
        yield Question(synset, dict.fromkeys(synset.literals, Label(False, origin)))
