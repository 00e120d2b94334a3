"""The ways in which people check a wordnet: whole or in part, and with any of the inputs."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np

from synclean import Synset
from synclean.knowledge.knowledge import Knowledge
from synclean.knowledge.selection import Selection
from training.check.datasets import Question, Subject
from training.check.planting import planted


class Scenario(NamedTuple):
    scope: str  # `whole`, `batch`, `picked` (with the rivals of each synset), `lone`, or `untied` (lone, without id).
    references: str  # `all`, `more` (every wordnet), `wordnets` (no Wiktionary), `few`, `one`, `random` or `none`.
    source: bool = True
    bilingual: bool = False

    @property
    def name(self) -> str:
        return f"{self.scope} {self.references}{'' if self.source else ' no-source'}{' bilingual' * self.bilingual}"


SCENARIOS = (
    Scenario("whole", "all"),
    Scenario("whole", "more"),
    Scenario("whole", "wordnets"),
    Scenario("whole", "few", bilingual=True),
    Scenario("whole", "one"),
    Scenario("whole", "none"),
    Scenario("whole", "random", source=False),
    Scenario("batch", "all"),
    Scenario("picked", "random"),
    Scenario("batch", "none", source=False),
    Scenario("lone", "all"),
    Scenario("lone", "wordnets"),
    Scenario("lone", "random"),
    Scenario("lone", "none", bilingual=True),
    Scenario("untied", "more"),
    Scenario("untied", "none", source=False),
)

_BATCH_SHARES = (0.03, 0.25, 1)  # Where the labelled synsets are cut into a tiny, a small and a larger batch.


class Run(NamedTuple):
    """One check: the wordnet as the user gives it, the knowledge for it, and the synsets that are asked about."""

    synsets: Sequence[Synset]
    knowledge: Selection
    questions: Sequence[Question]


class Stage:
    """Sets up any scenario for any subject, from the data folder."""

    def __init__(self, data: Path) -> None:
        folders = [path for name in ("references", "wiktionary") if (path := data / "wordnets" / name).exists()]
        further = [*data.glob("wordnets/wn-data-*"), *data.glob("literals/wolf.tab*"), *data.glob("literals/pawn.tab*")]
        self._knowledge = {
            True: Knowledge(next(data.glob("wordnets/omw-en.*")), [*folders, *further]),
            False: Knowledge("none", [*folders, *further]),
        }
        self._further = {path.resolve() for path in further}

    def runs(self, subject: Subject, scenarios: Sequence[Scenario]) -> Iterator[tuple[Scenario, Run]]:
        lang = subject.wordnet.lang
        everything = self._knowledge[True].select(subject.wordnet.synsets, lang)
        questions = [*subject.questions, *planted(subject, everything)]
        for scenario in scenarios:
            if subject.is_batch and scenario.scope == "whole":
                continue
            chance = random.Random(f"{subject.name} {scenario.name}")
            asked = [_as_asked(each, scenario, everything, chance) for each in questions]
            for synsets, part in _parts(subject, asked, scenario.scope, everything, chance):
                among = self._references(scenario.references, everything, chance)
                yield scenario, Run(synsets, self._knowledge[scenario.source].select(synsets, lang, among=among), part)

    def _references(self, choice: str, everything: Selection, chance: random.Random) -> list[int]:
        """The subject's own wordnet is never among them, even where too little of it is checked to show that."""
        listed = everything.foreign.references.listed
        own = [listed.index(each) for each in everything.dictionary.listed]
        more = [*everything.foreign.used, *own]
        usual = [place for place in more if Path(listed[place].origin) not in self._further]
        wordnets = [place for place in usual if not listed[place].is_dictionary]
        few = chance.sample(more, min(len(more), chance.randint(2, 12))) + own * chance.randint(0, 1)
        choices = {"all": usual, "more": more, "wordnets": wordnets, "few": few, "none": []}
        choices["one"] = chance.sample(wordnets, min(1, len(wordnets)))
        choices["random"] = chance.choice([*choices.values(), own])
        return sorted(set(choices[choice]))


def _parts(
    subject: Subject, questions: list[Question], scope: str, everything: Selection, chance: random.Random
) -> Iterator[tuple[Sequence[Synset], Sequence[Question]]]:
    if scope == "whole":
        yield subject.wordnet.synsets, questions
        return
    shuffled = chance.sample(questions, len(questions))
    ends = [round(share * len(shuffled)) for share in _BATCH_SHARES]
    by_concept = dict(zip(everything.tied, subject.wordnet.synsets, strict=True))
    for start, end in zip([0, *ends], ends, strict=False):
        part = shuffled[start:end]
        if scope in ("lone", "untied"):
            yield [], part
            continue
        concepts = np.array([everything.concepts.find(each.synset, everything.numbering) for each in part], np.int64)
        if scope == "picked":
            concepts = np.append(concepts, everything.concepts.rivals.cells(concepts).columns)
        yield [by_concept[concept] for concept in sorted(by_concept.keys() & set(concepts.tolist()))], part


def _as_asked(question: Question, scenario: Scenario, everything: Selection, chance: random.Random) -> Question:
    synset, concepts = question.synset, everything.concepts
    if scenario.bilingual:
        # Wiktionary stands in for a bilingual dictionary: each sense gives its main source word, or its first two.
        translations = {
            literal: [
                word
                for concept, weight in everything.dictionary.senses(literal).items()
                for word in concepts.source_words(concept)[: chance.randint(1, 2)]
                if weight == 1
            ]
            for literal in synset.literals
        }
        synset = replace(synset, translations=translations)
    if scenario.scope == "untied":
        described = not scenario.source and chance.random() < 0.3
        source_words = concepts.source_words(concepts.find(synset, everything.numbering)) if described else ()
        pos = synset.part_of_speech if chance.random() < 0.5 else ""
        synset = Synset(synset.literals, f"synset {synset.id} as asked", pos, source_words=source_words)
    return Question(synset, question.labels)
