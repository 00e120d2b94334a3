"""The evaluation data as examples, under each combination of inputs."""

import random
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from synclean.checking.cluster.method import check_all_by_clustering
from synclean.checking.combined.background import Background
from synclean.checking.combined.concepts import Concepts
from synclean.checking.combined.evidence.figures import Figures
from synclean.checking.combined.examination import Examiner, first_figures
from synclean.checking.combined.fitting import questions
from synclean.checking.combined.fitting.examples import Examples, Question, examples_of, joined
from synclean.checking.combined.fitting.questions import ADDED, PLANTED, UNCONFIRMED, UNLABELLED
from synclean.checking.combined.pairs import Pairs
from synclean.checking.combined.survey import Survey
from synclean.checking.combined.usage import Usage
from synclean.checking.combined.weights import Weights
from synclean.checking.results import LiteralResult
from synclean.checking.settings import CheckSettings
from synclean.corpus.opening import open_corpus
from synclean.corpus.vectors import word_vectors
from synclean.running.progress import Progress, no_progress
from synclean.wordnet.loading import load_wordnet
from synclean.wordnet.model import Synset, canonical_id

LANG = "fr"
WORDNETS = ("wolf", "pawn", "draft")
RELEASED = ("wolf", "pawn")  # in `draft` only the judged synsets are raw, so it says nothing of a whole wordnet
OTHER_REFERENCES = " with other references"

# Polish is left out, as a test of calibration. The smaller sets teach what to expect of few references, and of
# references that share hardly a word with the wordnet's language.
REFERENCES = ("cat", "cmn", "fin", "hrv", "ita", "jpn", "nld", "ron", "spa")
FEWER_REFERENCES = (("cmn", "fin", "hrv", "jpn", "nld"), ("ita", "jpn"))

_TO_PLANT, _UNLABELLED = 2_000, 3_000  # synsets
_DESCRIBED = 0.2
_PART = 0.12  # of a wordnet that stands for a small one


class Material:
    def __init__(self, data: Path, progress: Progress = no_progress) -> None:
        self._data, self._progress = data, progress
        self.corpus = open_corpus([data / "corpora/fr-novels.txt.xz"], LANG, progress=progress)
        self._vectors = word_vectors(self.corpus, progress)
        self.wordnets = {name: load_wordnet(data / f"literals/{name}.tab.xz") for name in WORDNETS}
        self.judgements = questions.read_judgements(data / "literals", (*WORDNETS, "more-pairs"))
        self._source = self.concepts(True, REFERENCES)
        self._ambiguity = np.diff(self._source.namesakes.starts)
        self.questions = {name: self._questions(name) for name in WORDNETS}
        self._witnessed: dict[tuple[str, ...], dict[str, LiteralResult]] = {}

    def concepts(self, source: bool, references: Sequence[str]) -> Concepts:
        files = [self._data / f"wordnets/references/wn-data-{lang}.tab.xz" for lang in references]
        return Background(self._data / "wordnets/omw-en.xml.xz", files).concepts(source, progress=self._progress)

    def _source_words(self, synset: Synset) -> list[str]:
        return self._source.source_words(self._source.find(synset))

    def _questions(self, name: str) -> list[Question]:
        wordnet = self.wordnets[name]
        asked = list(questions.judged(wordnet, self.judgements[name], name))
        if name in RELEASED:
            other = self.wordnets[RELEASED[1 - RELEASED.index(name)]]
            judged = {synset for judgements in self.judgements.values() for synset, _ in judgements}
            unjudged = [synset for synset in wordnet.synsets if canonical_id(synset.id) not in judged]
            asked += questions.added(wordnet, self.judgements["more-pairs"], f"{ADDED} {name}")
            if name == "wolf":  # what WOLF confirms of PAWN taught nothing
                asked += questions.by_agreement(unjudged, other, f"{UNCONFIRMED} {name}")
            asked += questions.planted(_to_plant(unjudged), wordnet, other, self._source)
            asked += questions.false_friends(unjudged, wordnet, other, self._source)
        anywhere = random.Random(1).sample(list(wordnet.synsets), _UNLABELLED)
        return [*asked, *questions.unlabelled(anywhere, f"{UNLABELLED} {name}")]

    def surveys(self, name: str, concepts: Concepts, whole: bool) -> list[Survey]:
        """The whole wordnet; or a random part, the senses of some source words, and nothing as for a lone synset."""
        synsets = list(self.wordnets[name].synsets)
        if whole:
            return [Survey(synsets, LANG, concepts)]
        size = int(_PART * len(synsets))
        # As where an editor works through ambiguous words one by one.
        by_ambiguity = sorted(synsets, key=lambda each: -self._ambiguity[self._source.find(each)])
        return [
            Survey(part, LANG, concepts)
            for part in (random.Random(2).sample(synsets, size), by_ambiguity[: 2 * size], [])
        ]

    def for_trust(self, surveys: Sequence[Survey]) -> Examples:
        """First-round figures of WOLF's pairs, labelled by agreement alone: trust must owe nothing to the gold."""
        asked = [each for each in self.questions["wolf"] if _origin(each).startswith(UNCONFIRMED)]
        return joined([examples_of(asked, survey, first_figures) for survey in surveys])

    def examples(self, name: str, survey: Survey, trust: Weights, share: float = 1) -> Examples:
        """All the figures of the judged pairs, and of this share of the others."""
        examiner = Examiner(survey, trust, self._progress)
        usage = Usage(survey, examiner.trusted, self.corpus, self._vectors)
        chance = random.Random(len(survey.synsets))
        asked = [each for each in self.questions[name] if _origin(each) == name or chance.random() < share]
        if not survey.concepts.source_name:  # a request may still bring source words
            for place, question in enumerate(asked):
                if _origin(question).startswith((ADDED, UNCONFIRMED, PLANTED)) and chance.random() < _DESCRIBED:
                    asked[place] = self._described(question)

        def examine(pairs: Pairs) -> Figures:
            return examiner.second_round(examiner.first_round(pairs), usage, self._witness(pairs)).figures

        examples = examples_of(asked, survey, examine)
        if 0 < len(survey.concepts.reference_names) < len(REFERENCES):
            return replace(examples, origins=np.char.add(examples.origins, OTHER_REFERENCES))
        return examples

    def _described(self, question: Question) -> Question:
        return question._replace(synset=replace(question.synset, source_words=self._source_words(question.synset)))

    def _witness(self, pairs: Pairs) -> list[LiteralResult]:
        keys = [(synset.part_of_speech, *synset.literals) for synset in pairs.synsets]
        new = {key: synset for key, synset in zip(keys, pairs.synsets, strict=True) if key not in self._witnessed}
        results = check_all_by_clustering(list(new.values()), self.corpus, CheckSettings(tie_features=0))
        for key, result in zip(new, results, strict=True):
            self._witnessed[key] = {judged.literal: judged for judged in result.literals}
        return [self._witnessed[keys[at]][x] for at, x in zip(pairs.synset_of.tolist(), pairs.literals, strict=True)]


def _to_plant(synsets: Sequence[Synset]) -> list[Synset]:
    """Half of them have an odd one out to find."""
    chance = random.Random(0)
    return chance.sample(synsets, _TO_PLANT) + chance.sample([s for s in synsets if len(s.literals) > 1], _TO_PLANT)


def _origin(question: Question) -> str:
    return next(iter(question.labels.values())).origin
