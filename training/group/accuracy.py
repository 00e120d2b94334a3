"""Accuracy of `synclean group`, cross-validated by word.

    python -m training.group.accuracy FOLDER [CONFIGURATION...]

Each word is scored with the threshold that all other words choose, and with link weights fitted on the three folds of
words that it is not in. What all words together choose is printed too; the product ships that.
FOLDER keeps the encodings.
"""

import argparse
from collections import Counter
from pathlib import Path
from typing import NamedTuple

import numpy as np

import synclean
from synclean.corpus.vectors import word_vectors
from synclean.grouping.combined import profiles, sense_tree
from synclean.grouping.combined.corpus_views import CorpusViews
from synclean.grouping.combined.encoder import ENGLISH_MODEL, MULTILINGUAL_MODEL, default_model
from synclean.grouping.combined.evidence import Sources
from synclean.grouping.evaluation.measures import agreement
from synclean.numeric.dendrogram import cut_into, groups_at_height
from training.group.cases import DATA, WORDNET, Case, RememberingEncoder, cases_of
from training.group.links import with_held_out_links

MEASURES = {"senseval": "ari", "chinese": "ari", "semcor": "bcubed_f", "one sense": "ari", "two senses": "ari"}
# Each set's weight in the choice of a threshold. Chinese has five times senseval's words.
ENGLISH = {"senseval": 1, "semcor": 1, "one sense": 0.25, "two senses": 0.25}
CHINESE = {"chinese": 2}
FINE_SENSES = ENGLISH | {"semcor": 4}  # only with an adapter can splitting beat one group for each word there
WORDNET_SENSES = FINE_SENSES | {"one sense": 0, "two senses": 0}  # WordNet divides senseval's senses further
MOSTLY_CHINESE = ENGLISH | {"chinese": 4}  # for the model that serves any language but English


class Setup(NamedTuple):
    name: str
    weights: dict[str, float]
    model: str = ""
    adapted: bool = True
    corpus: bool = False
    wordnet: bool = False
    semcor_step: int = 1  # every so many words, where a run would take long


# Setups that share a threshold in the product choose it together here.
CONFIGURATIONS = {
    "lines": [Setup("lines alone", ENGLISH | CHINESE)],
    "corpus": [Setup("with a corpus", ENGLISH, corpus=True)],
    "english": [
        Setup("English model", FINE_SENSES, ENGLISH_MODEL),
        Setup("and a corpus", FINE_SENSES, ENGLISH_MODEL, corpus=True),
    ],
    "multilingual": [Setup("multilingual model", MOSTLY_CHINESE, MULTILINGUAL_MODEL, semcor_step=5)],
    "unadapted": [
        Setup("Chinese model", CHINESE, default_model("zh")),
        Setup("English model", ENGLISH, ENGLISH_MODEL, adapted=False),
    ],
    "wordnet": [Setup("English model", WORDNET_SENSES, ENGLISH_MODEL, wordnet=True)],
    "multilingual-wordnet": [Setup("multilingual model", ENGLISH, MULTILINGUAL_MODEL, wordnet=True, semcor_step=5)],
    "unadapted-wordnet": [Setup("English model", ENGLISH, ENGLISH_MODEL, adapted=False, wordnet=True)],
}
THRESHOLDS = np.arange(0.6, 1.01, 0.02)  # above 1, even one sense splits once it has many lines


def gather(chosen: Setup, folder: Path) -> tuple[list[Case], profiles.Profile]:
    corpus = synclean.open_corpus(DATA / "corpora/en-wikipedia.txt.xz", "en") if chosen.corpus else None
    views = CorpusViews(corpus, word_vectors(corpus)) if corpus else None
    model = RememberingEncoder(chosen.model, folder, chosen.adapted) if chosen.model else None
    wordnet = synclean.load_wordnet(WORDNET) if chosen.wordnet else None
    cases = []
    for name in sorted(chosen.weights.keys() & {"senseval", "semcor", "chinese"}):
        sources = Sources("zh" if name == "chinese" else "en", views, model, wordnet)
        cases += cases_of(name, sources, chosen.semcor_step if name == "semcor" else 1)
    return cases, profiles.profile_for(views, model)


def scores_by_threshold(case: Case, similarity, calibration: sense_tree.Calibration) -> list[float]:
    lines = np.arange(len(case.senses))
    values = similarity(lines, lines)
    np.fill_diagonal(values, 1)
    seeds = sense_tree.find_seeds(values, sense_tree.centred_distances(values), calibration.self_training)
    merges = sense_tree.merge_seeds(values, seeds, calibration)
    counts = [groups_at_height(merges, sense_tree.height_of(other, calibration.threshold)) for other in THRESHOLDS]
    cuts = {count: np.array(cut_into(merges, count))[seeds].tolist() for count in set(counts)}
    measured = {count: agreement(Counter(zip(case.senses, cut, strict=True))) for count, cut in cuts.items()}
    return [measured[count][MEASURES[case.set]] for count in counts]


class Scored(NamedTuple):
    setup: str
    set: str
    lemma: str
    lines: int
    weight: float  # in the choice of the threshold
    scores: list[float]


def score(setup: Setup, cases: list[Case], profile: profiles.Profile) -> list[Scored]:
    similarities = [profiles.combined_similarity(case.evidence.views, profile) for case in cases]
    if setup.wordnet:
        similarities = with_held_out_links(cases, similarities)
    calibration = profile.with_senses if setup.wordnet else profile.calibration
    lines_of_set = Counter(case.set for case in cases for _ in case.senses)
    scored = []
    for case, similarity in zip(cases, similarities, strict=True):
        weight, lemma, lines = setup.weights[case.set], case.evidence.word.lemma, len(case.senses)
        scores = scores_by_threshold(case, similarity, calibration)
        scored.append(Scored(setup.name, case.set, lemma, lines, weight * lines / lines_of_set[case.set], scores))
    return scored


def report(scored: list[Scored]) -> None:
    setups, sets, lemmas, lines, weights, scores = map(np.array, zip(*scored, strict=True))

    def best(chosen: np.ndarray) -> int:
        totals = weights[chosen] @ scores[chosen]
        padded = np.pad(totals, 1, "edge")  # a plateau is worth more than a peak
        return int((padded[:-2] + totals + padded[2:]).argmax())

    held_out = np.array([own[best(lemmas != lemma)] for own, lemma in zip(scores, lemmas, strict=True)])
    for setup, name in dict.fromkeys(zip(setups, sets, strict=True)):
        own = (setups == setup) & (sets == name)
        print(f"  {setup:<20}{name:<12}{MEASURES[name]:<9}{np.average(held_out[own], weights=lines[own]):.3f}")
    print(f"  threshold on all words: {THRESHOLDS[best(lines > 0)]:.2f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("configurations", nargs="*", default=list(CONFIGURATIONS))
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    for configuration in options.configurations:
        print(configuration, flush=True)
        scored = []
        for setup in CONFIGURATIONS[configuration]:
            scored += score(setup, *gather(setup, options.folder))
        report(scored)


if __name__ == "__main__":
    main()
