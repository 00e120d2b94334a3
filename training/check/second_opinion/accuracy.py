"""Replay the blind answers through the product, and print what they are worth against people's judgements.

    python -m training.check.second_opinion.accuracy DATA WORK

WORK is that of a refit with --cross-validate, whose held-out weights have seen no pair of the language. The blend that
is used for one language is fitted on the other alone.
"""

import argparse
import os
import random
import tempfile
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from unittest.mock import patch

import numpy as np
from scipy.optimize import minimize
from sklearn.metrics import log_loss, roc_auc_score

from synclean import CheckResult, CheckSettings, Knowledge, Synset, load_wordnet
from synclean.checking.combined.encoder_use import EncoderUse
from synclean.checking.combined.method import Combined
from synclean.checking.combined.model.weights import load_weights
from synclean.checking.combined.pipeline import judge
from synclean.checking.combined.preparing import first_rounds
from synclean.checking.second_opinion import opinion
from synclean.checking.second_opinion.answers import Answer
from synclean.checking.second_opinion.asking import LanguageModel
from synclean.checking.second_opinion.controls import MOST_CONTROLS, controls_for
from synclean.checking.second_opinion.options import model_options
from synclean.checking.second_opinion.questions import BEST_RATING, plain, question_about
from synclean.checking.second_opinion.weighing import Blend, blended, skill_of
from synclean.corpus.opening import open_corpus
from synclean.editing.decisions import pair_key
from synclean.numeric.arrays import Floats
from synclean.running.progress import no_progress
from training.check.datasets import CORPORA, knowledge_files, read_ratings, wordnet_file
from training.check.second_opinion.mock import Line, chat_server, rating_by
from training.check.second_opinion.sheets import SETS, judged_pairs

ANSWERS = Path(__file__).with_name("answers")

# The best fit to the replayed model leaves our own score less than this. But another model may do as well on the
# control pairs and worse on the real ones, and must then not drown our score.
_LEAST_OWN = 0.3
_UNKNOWN = 0.2  # A pair without a score is ranked as if it had this one.


class Trial:
    """A wordnet in which only the judged pairs are open, with the blind rating of each."""

    def __init__(self, name: str, data: Path, work: Path, knowledge: Knowledge, index: Path | None, encoder: bool):
        wordnet = load_wordnet(wordnet_file(data, name))
        self.name, self.judged = name, judged_pairs(data, name, wordnet)
        self.is_wrong = np.array(list(self.judged.values()))
        corpus = None
        if wordnet.lang in CORPORA:
            corpus = open_corpus(index or data / "corpora" / CORPORA[wordnet.lang], wordnet.lang)
        combined = Combined(knowledge, load_weights(work / f"held-out-{wordnet.lang}.npz"), EncoderUse(encoder))
        proofreader, context = combined.contexts.kept(wordnet, wordnet.lang, corpus, no_progress)
        self.proofread = [proofreader.proofread(each) for each in map(self._opened, wordnet.synsets) if each]
        self.rounds = first_rounds(context, [each.corrected for each in self.proofread])
        self.context, _ = combined.with_encoder(context, self.rounds, CheckSettings(), no_progress)
        self._read_ratings()
        self.own_scores = self.scores(None)

    def _opened(self, synset: Synset) -> Synset | None:
        settled = {each: "right" for each in synset.literals if pair_key(synset.id, each) not in self.judged}
        return replace(synset, settled=settled) if len(settled) < len(synset.literals) else None

    def _read_ratings(self) -> None:
        rows = read_ratings(ANSWERS / f"{self.name}.tsv")
        by_pair = {pair_key(row["synset"], row["literal"]): int(row["rating"]) for row in rows}
        self.ratings = np.array([by_pair[pair] for pair in self.judged], float)
        # A literal was rated as it is written, and is asked about in its corrected spelling.
        corrections = {
            (each.given.id, plain(literal)): each.spelling_of(literal)
            for each in self.proofread
            for literal in each.faults
        }
        concepts, self._replayed = self.context.wordnet.concepts, {}
        for row in rows:
            concept = concepts.find(Synset((), row["synset"]), self.context.wordnet.knowledge.numbering)
            for word in (row["literal"], corrections.get((row["synset"], row["literal"]), row["literal"])):
                question = question_about(word, "", "", concepts.source_words(concept), concepts.glosses[concept])
                self._replayed.setdefault(question[2:], int(row["rating"]))
        controls = controls_for(self.context)
        answers = {each.question: Answer(self._replayed[each.question[2:]], "", "") for each in controls}
        self.skill = skill_of(controls, answers)

    def replayed(self, line: Line) -> int:
        return self._replayed[line[2:]]

    def scores(self, model: LanguageModel | None) -> Floats:
        settings = CheckSettings(tie_features=0)
        self.result: CheckResult = judge(self.context, self.proofread, self.rounds, 0, model, settings, no_progress)
        found = {pair_key(row.synset, row.literal): row.score for row in self.result.rows()}
        return np.array([found[pair] for pair in self.judged], float)

    def asked(self, url: str, name: str, share: float, blend: Blend) -> Floats:
        """The scores after asking about a share of the pairs, with nothing in the cache."""
        options = model_options(url, name, round(share * len(self.judged)) + MOST_CONTROLS)
        with (
            tempfile.TemporaryDirectory() as cache,
            patch.dict(os.environ, XDG_CACHE_HOME=cache),
            patch.object(opinion, "FITTED", blend),
        ):
            return self.scores(LanguageModel(options))

    def with_mock(self, rating_of: Callable[[Line], int], share: float, blend: Blend) -> Floats:
        with chat_server(rating_by(rating_of)) as server:
            return self.asked(server.url, "replayed", share, blend)

    def blurred(self, share: float, on_controls: bool = True) -> Callable[[Line], int]:
        """A weaker model, which gives a share of its ratings at random."""
        spared = set() if on_controls else {each.question[2:] for each in controls_for(self.context)}

        def rating_of(line: Line) -> int:
            chance = random.Random(repr(line[1:]))
            is_random = chance.random() < share and line[2:] not in spared
            return chance.randint(0, BEST_RATING) if is_random else self.replayed(line)

        return rating_of

    def loss(self, scores: Floats) -> float:
        return log_loss(self.is_wrong, np.nan_to_num(scores, nan=_UNKNOWN).clip(0.001, 0.999))

    def report(self, label: str, scores: Floats) -> None:
        scores = np.nan_to_num(scores, nan=_UNKNOWN)
        loss = self.loss(scores)
        figures = f"AUC {roc_auc_score(self.is_wrong, scores):.3f}  log loss {loss:.3f}  mean {scores.mean():.2f}"
        print(f"{self.name:6}{label:24}{figures}  {' '.join(self.result.evidence)}", flush=True)


def fit(trials: Sequence[Trial]) -> Blend:
    """The blend under which the replayed model, at its own weight, best predicts the judgements."""

    def loss(coefficients: Floats) -> float:
        blend = Blend(*coefficients)
        return sum(each.loss(blended(each.own_scores, each.ratings, each.skill, 0, blend)) for each in trials)

    fitted = minimize(loss, [0.5, 1, 0], method="Powell", bounds=[(_LEAST_OWN, 1), (0, 3), (-3, 3)])
    return Blend(*fitted.x.round(2).tolist())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("work", type=Path)
    parser.add_argument("--corpus", type=Path, help="an index of the French novels, if there is one")
    parser.add_argument("--no-encoder", action="store_true")
    parser.add_argument("--llm", nargs=2, metavar=("URL", "NAME"), help="also measure a real model")
    given = parser.parse_args()
    knowledge = Knowledge(*knowledge_files(given.data))
    trials = [Trial(name, given.data, given.work, knowledge, given.corpus, not given.no_encoder) for name in SETS]
    for trial, other in zip(trials, trials[::-1], strict=True):
        blend = fit([other])
        print(f"{trial.name}: {trial.is_wrong.mean():.0%} wrong; {trial.skill}; {blend}")
        trial.report("no model", trial.own_scores)
        trial.report("the ratings alone", 1 - trial.ratings / BEST_RATING)
        trial.report("every pair", trial.with_mock(trial.replayed, 1, blend))
        trial.report("a third", trial.with_mock(trial.replayed, 1 / 3, blend))
        for share in (0.25, 0.5, 1):
            trial.report(f"{share:.0%} random ratings", trial.with_mock(trial.blurred(share), 1, blend))
        trial.report("25%, not on controls", trial.with_mock(trial.blurred(0.25, on_controls=False), 1, blend))
        if given.llm:
            trial.report(given.llm[1], trial.asked(*given.llm, 1, blend))
            print(*trial.result.remarks)
    print(f"Fitted on both: {fit(trials)}")


if __name__ == "__main__":
    main()
