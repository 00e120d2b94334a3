"""The accuracy figures of docs/check.md.

python benchmarks/combined_accuracy.py [gold] [learning] [slovene] [polish]
"""

import gc
import random
import sys
from collections import defaultdict
from dataclasses import replace
from functools import cache

import numpy as np
from scipy.special import expit
from threadpoolctl import threadpool_limits

import synclean
from measure import DATA
from synclean.checking.combined.fitting.adapting import adapted
from synclean.checking.combined.fitting.fit import Fit
from synclean.checking.combined.fitting.material import WORDNETS, Material
from synclean.checking.combined.fitting.refit import fits
from synclean.checking.combined.fitting.training import log_odds_of
from synclean.checking.combined.identifiers import portable_id
from synclean.checking.combined.weights import Inputs
from synclean.checking.evaluation import Outcome, auc, measure
from synclean.checking.settings import DEFAULT_THRESHOLD

FOLDS = 20
SOURCE, REFERENCES = DATA / "wordnets/omw-en.xml.xz", DATA / "wordnets/references"
PLANTED_ERRORS = 3_000

material = cache(lambda: Material(DATA))
prepared = cache(lambda source, references: fits(material(), source, references)[1])


def fit_for(inputs: Inputs) -> Fit:
    return prepared(inputs.source, inputs.references)[inputs]


def show(title: str, figures: dict) -> None:
    print(title, *(f"{name} {value:.3g}" for name, value in figures.items() if value is not None), sep="  ", flush=True)


def gold() -> None:
    """Cross-validation, for each input that is added."""
    for given in ("0001", "0011", "1001", "1011", "0111", "1101", "1111", "0010", "1110"):
        inputs = Inputs(*(digit == "1" for digit in given))
        fit = fit_for(inputs)
        scores = expit(fit.cross_validated(FOLDS)).round(4)
        for name in WORDNETS:
            rows = np.flatnonzero(fit.judged.origins == name)  # where a pair comes twice, the lone synset is last
            pairs = list(zip(fit.judged.synsets[rows], fit.judged.literals[rows], strict=True))
            outcomes = [Outcome(score, score >= DEFAULT_THRESHOLD) for score in scores[rows]]
            wrong = fit.judged.wrong[rows].tolist()
            figures = measure(dict(zip(pairs, wrong, strict=True)), dict(zip(pairs, outcomes, strict=True)))
            show(f"{inputs.name} {name}", {**figures, "mean_score": scores[rows].mean()})


def learning() -> None:
    """WoNeF's judges as a new editor: the weights are fitted without `draft`, whose top is then decided."""
    fit = fit_for(Inputs(True, True, True, True))
    draft = fit.judged.rows(fit.judged.origins == "draft")
    start = fit.network(fit.judged.rows(~np.isin(fit.judged.synsets, draft.synsets)))
    wordnet = start.standardised(fit.across("draft").columns(start.names))
    before = log_odds_of(start, draft)
    for count in (200, 1_000):
        areas = []
        for queue, test in (fold for seed in range(4) for fold in draft.folds(5, seed)):
            top = np.flatnonzero(queue)[np.argsort(-before[queue])[:count]]
            after = log_odds_of(adapted(start, draft.rows(top), wordnet)[0], draft)
            areas.append([auc(list(zip(each[test], draft.wrong[test], strict=True))) for each in (before, after)])
        old, new = np.array(areas).T
        show(f"{count} decisions", {"auc_before": old.mean(), "gain": (new - old).mean(), "worst": (new - old).min()})


def slovene() -> None:
    """Synthetic errors: a word of sloWNet is also put in another sense of one of its English translations."""
    wordnet, source = (synclean.load_wordnet(path) for path in (DATA / "wordnets/wn-data-slv.tab.xz", SOURCE))
    senses, source_words = defaultdict(list), {}
    for synset in source.synsets:
        if own := wordnet.get(portable_id(synset.id)):
            source_words[own.id] = [(word, own.part_of_speech) for word in synset.literals]
            for word in source_words[own.id]:
                senses[word].append(own)
    chance, planted = random.Random(0), defaultdict(set)
    tied = [synset for synset in wordnet.synsets if synset.id in source_words and synset.literals]
    while sum(map(len, planted.values())) < PLANTED_ERRORS:
        home = chance.choice(tied)
        literal, target = chance.choice(home.literals), chance.choice(senses[chance.choice(source_words[home.id])])
        if literal not in target.literals:
            planted[target.id].add(literal)
    spoiled = [replace(each, literals=[*each.literals, *sorted(planted[each.id])]) for each in wordnet.synsets]
    corpus = DATA / "corpora/sl-novels.txt.xz"
    result = synclean.check(synclean.Wordnet(spoiled, "sl"), corpus, source=SOURCE, references=REFERENCES)
    outcomes = {(row.synset, row.literal): Outcome(row.score, row.verdict == "suspect") for row in result.rows()}
    show("sloWNet, synthetic", measure({pair: pair[1] in planted[pair[0]] for pair in outcomes}, outcomes))
    print(*result.remarks)


def polish() -> None:
    references = [file for file in REFERENCES.iterdir() if "pol" not in file.name]
    for title, inputs in {"all": (SOURCE, references), "source": (SOURCE, ()), "nothing": ("none", ())}.items():
        result = synclean.check(REFERENCES / "wn-data-pol.tab.xz", source=inputs[0], references=inputs[1])
        show(f"plWordNet with {title}", {"flagged": np.mean([row.verdict == "suspect" for row in result.rows()])})
        print(result.remarks[-1])


if __name__ == "__main__":
    gc.set_threshold(200_000)
    parts = {part.__name__: part for part in (gold, learning, slovene, polish)}
    with threadpool_limits(1):
        for name in sys.argv[1:] or parts:
            parts[name]()
