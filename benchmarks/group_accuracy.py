"""Accuracy of `synclean group`, cross-validated by word.

    python benchmarks/group_accuracy.py FOLDER [CONFIGURATION...] [--write-projection]

Each word is scored with the threshold that all other words choose, and with a projection and link weights fitted on
the three folds of words that it is not in. What all words together choose is printed too; the product ships that.
FOLDER keeps the encodings.
"""

import argparse
from collections import Counter
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize

import synclean
from group_cases import FOLDS, WORDNET, Case, RememberingEncoder, cases_of, synset_of_sense_key
from group_projection import fit_projection
from measure import DATA
from synclean.corpus.vectors import word_vectors
from synclean.dendrogram import cut_into, groups_at_height
from synclean.grouping import combined, encoder, linking, sense_tree
from synclean.grouping.corpus_views import CorpusViews
from synclean.grouping.evidence import Sources
from synclean.grouping.measures import agreement


class Setup(NamedTuple):
    name: str
    english_model: str = ""  # Chinese has its default model, if English has any
    corpus: bool = False
    wordnet: bool = False
    chinese: bool = False
    semcor_step: int = 1  # every so many words, where a run would take long


# Setups that share a threshold in the product choose it together here.
CONFIGURATIONS = {
    "lines": [Setup("lines alone", chinese=True)],
    "corpus": [Setup("with a corpus", corpus=True)],
    "neural": [
        Setup("default models", encoder.ENGLISH_MODEL, chinese=True),
        Setup("and a corpus", encoder.ENGLISH_MODEL, corpus=True),
        Setup("multilingual model", encoder.MULTILINGUAL_MODEL, semcor_step=5),
    ],
    "wordnet": [Setup("model and wordnet", encoder.ENGLISH_MODEL, wordnet=True)],
}
# What a threshold is chosen for: each set's measure and weight. Chinese has five times senseval's words.
GOALS = {
    "senseval": ("ari", 1),
    "chinese": ("ari", 2),
    "semcor": ("bcubed_f", 1),
    "one sense": ("ari", 0.25),
    "two senses": ("ari", 0.25),
}
SEMCOR_WEIGHT_WITH_ENGLISH_MODEL = 4  # only then can splitting beat one group for each word there
THRESHOLDS = np.arange(0.6, 1.01, 0.02)  # above 1, even one sense splits once it has many lines


def gather(chosen: Setup, folder: Path) -> list[Case]:
    def model(name: str) -> RememberingEncoder | None:
        return RememberingEncoder(name, folder) if chosen.english_model else None

    corpus = synclean.open_corpus(DATA / "corpora/en-wikipedia.txt.xz", "en") if chosen.corpus else None
    views = CorpusViews(corpus, word_vectors(corpus)) if corpus else None
    english = Sources(
        "en", views, model(chosen.english_model), synclean.load_wordnet(WORDNET) if chosen.wordnet else None
    )
    cases = [*cases_of("senseval", english), *cases_of("semcor", english, chosen.semcor_step)]
    if chosen.chinese:
        cases += cases_of("chinese", Sources("zh", None, model(encoder.default_model("zh"))))
    return cases


def semcor_projection(cases: list[Case]) -> np.ndarray:
    semcor = [case for case in cases if case.set == "semcor"]
    vectors = [case.evidence.views["encoded keyword"][: len(case.senses)] for case in semcor]
    return fit_projection(
        list(zip(vectors, (np.unique(c.senses, return_inverse=True)[1] for c in semcor), strict=True))
    )


def held_out_similarities(cases: list[Case], profile: combined.Profile, is_projected: bool) -> list:
    projections = [is_projected and semcor_projection([c for c in cases if c.fold != fold]) for fold in range(FOLDS)]
    similarities = []
    for case in cases:
        views = dict(case.evidence.views)
        if is_projected and case.set != "chinese":
            views["encoded keyword"] = combined.projected(views["encoded keyword"], projections[case.fold])
        similarities.append(combined.combined_similarity(views, profile))
    return similarities


def fit_link_weights(examples: list[tuple[np.ndarray, np.ndarray]]) -> np.ndarray:
    """Conditional logit on words' features and right synsets. No word counts for more than 40 lines."""
    features = np.concatenate([own.reshape(-1, own.shape[2]) for own, _ in examples]).astype(float)
    sizes = np.concatenate([np.full(len(own), own.shape[1]) for own, _ in examples])
    shares = np.concatenate([np.full(len(own), min(1, 40 / len(own))) for own, _ in examples])
    starts = sizes.cumsum() - sizes
    right = starts + np.concatenate([synsets for _, synsets in examples])

    def loss(weights):
        odds = np.exp(features @ weights)
        totals = np.add.reduceat(odds, starts)
        gradient = (odds * (shares / totals).repeat(sizes)) @ features - shares @ features[right]
        return shares @ np.log(totals / odds[right]), gradient

    return minimize(loss, np.zeros(features.shape[1]), jac=True, method="L-BFGS-B").x


def with_held_out_links(cases: list[Case], similarities: list) -> list:
    synset_of, features, examples = synset_of_sense_key(), {}, {}
    for at, (name, (word, senses, *_, definitions), gold) in enumerate(cases):
        if senses:
            features[at] = linking.sense_features(similarities[at], len(gold), senses, definitions)
            place_of = {sense.synset.id: place for place, sense in enumerate(senses)}
            right = np.array([place_of.get(synset_of.get(f"{word.word[:-2].lower()}%{key}"), -1) for key in gold])
            if name == "semcor" and (right >= 0).any():
                examples[at] = features[at][right >= 0], right[right >= 0]
    fitted = [fit_link_weights([examples[at] for at in examples if cases[at].fold != fold]) for fold in range(FOLDS)]
    hits = [(own @ fitted[cases[at].fold]).argmax(axis=1) == right for at, (own, right) in examples.items()]
    print(f"  semcor lines whose likeliest synset is right: {np.concatenate(hits).mean():.3f}")
    print(f"  link weights on all words: {fit_link_weights(list(examples.values())).round(1)}")
    shaped = list(similarities)
    for at, own in features.items():
        weights = linking.LinkWeights(*fitted[cases[at].fold], floor=0)
        shaped[at] = linking.with_senses(similarities[at], linking.sense_fit(cases[at].evidence.senses, own, weights))
    return shaped


def scores_by_threshold(case: Case, similarity, calibration: sense_tree.Calibration) -> list[float]:
    lines = np.arange(len(case.senses))
    values = similarity(lines, lines)
    np.fill_diagonal(values, 1)
    seeds = sense_tree.find_seeds(values, sense_tree.centred_distances(values), calibration.self_training)
    merges = sense_tree.merge_seeds(values, seeds, calibration)
    counts = [groups_at_height(merges, sense_tree.height_of(other, calibration.threshold)) for other in THRESHOLDS]
    cuts = {count: np.array(cut_into(merges, count))[seeds].tolist() for count in set(counts)}
    measured = {count: agreement(Counter(zip(case.senses, cut, strict=True))) for count, cut in cuts.items()}
    return [measured[count][GOALS[case.set][0]] for count in counts]


class Scored(NamedTuple):
    setup: str
    set: str
    lemma: str
    lines: int
    weight: float  # in the choice of the threshold
    scores: list[float]


def score(setup: Setup, cases: list[Case]) -> list[Scored]:
    profile = combined.PROFILES["encoder" if setup.english_model else "corpus" if setup.corpus else "lines"]
    is_projected = setup.english_model == encoder.ENGLISH_MODEL
    similarities = held_out_similarities(cases, profile, is_projected)
    if setup.wordnet:
        similarities = with_held_out_links(cases, similarities)
    calibration = profile.with_senses if setup.wordnet else profile.calibration
    lines_of_set = Counter(case.set for case in cases for _ in case.senses)
    scored = []
    for case, similarity in zip(cases, similarities, strict=True):
        weight = SEMCOR_WEIGHT_WITH_ENGLISH_MODEL if is_projected and case.set == "semcor" else GOALS[case.set][1]
        lemma, lines = case.evidence.word.lemma, len(case.senses)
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
        print(f"  {setup:<20}{name:<12}{GOALS[name][0]:<9}{np.average(held_out[own], weights=lines[own]):.3f}")
    print(f"  threshold on all words: {THRESHOLDS[best(lines > 0)]:.2f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("configurations", nargs="*", default=list(CONFIGURATIONS))
    parser.add_argument("--write-projection", action="store_true", help="Refit the shipped English projection.")
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    for configuration in options.configurations:
        print(configuration, flush=True)
        scored = []
        for setup in CONFIGURATIONS[configuration]:
            cases = gather(setup, options.folder)
            scored += score(setup, cases)
            if options.write_projection and setup.name == "default models":
                np.save(combined.PROJECTION_FILE, semcor_projection(cases).astype(np.float16))
        report(scored)


if __name__ == "__main__":
    main()
