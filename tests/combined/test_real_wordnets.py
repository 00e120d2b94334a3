"""The shipped weights on the evaluation data. They were fitted on it, so these figures only guard against decay."""

import itertools
import statistics
from functools import partial
from unittest import mock

import pytest

import synclean
from combined_samples import by_pair
from support import EXAMPLES
from synclean import Checker, CheckSettings, Synset
from synclean.checking.evaluation import Outcome, measure
from synclean.editing.decisions import pair_key, read_decisions
from training.check.datasets import LABELS, read_ratings


@pytest.fixture(scope="module")
def checker(shared_data):
    folder = shared_data / "wordnets"
    return Checker(folder / "omw-en.xml.xz", [folder / "references", folder / "wiktionary"])


@pytest.fixture(scope="module")
def wolf(shared_data, checker):
    wordnet = synclean.load_wordnet(shared_data / "literals/wolf.tab.xz")
    corpus = synclean.open_corpus(shared_data / "corpora/fr-novels.txt.xz", "fr")
    return wordnet, corpus, checker.check(wordnet, corpus, CheckSettings(tie_features=0))


def test_the_judged_pairs_of_wolf(shared_data, wolf):
    gold = {pair_key(d.synset, d.literal): d.wrong for d in read_decisions(shared_data / "literals/wolf.gold.tsv")}
    outcomes = {pair_key(r.synset, r.literal): Outcome(r.score, r.verdict == "suspect") for r in wolf[2].rows()}
    figures = measure(gold, outcomes)
    assert figures["reported"] == 1 and figures["auc"] >= 0.88
    assert figures["caught"] >= 0.7 and figures["flag_precision"] >= 0.72


def test_the_errors_that_users_reported_are_flagged(wolf):
    rows = by_pair(wolf[2])
    assert rows["09905185-n", "Dracula"].verdict == rows["03507963-n", "moteur#moteur thermique"].verdict == "suspect"
    assert rows["09592272-n", "Dracula"].verdict == "fits"  # the vampire


def test_all_evidence_finds_the_examples_errors_the_false_friend_too(checker, wolf):
    rows = checker.check(synclean.load_wordnet(EXAMPLES / "wordnet.tab"), wolf[1], CheckSettings()).rows()
    assert {row.literal for row in rows[:3] if row.verdict == "suspect"} == {"banque", "allumette", "ressort"}
    assert rows[2].score > 0.7 and rows[3].score < 0.45


def test_served_synsets_get_their_scores_in_the_batch(checker, wolf):
    wordnet, corpus, batch = wolf
    for judged in batch.synsets[::150]:
        assert checker.check_synset(judged.synset, corpus, CheckSettings(), wordnet=wordnet).literals == judged.literals


def test_a_careful_wordnet_gets_few_flags(shared_data, checker):
    polish = synclean.load_wordnet(shared_data / "wordnets/references/wn-data-pol.tab.xz")
    rows = checker.check(polish, None, CheckSettings()).rows()
    assert sum(row.verdict == "suspect" for row in rows) <= 0.05 * len(rows)


def test_an_intruder_among_slovene_synonyms(slovene_index):
    assert synclean.check_synset(["mož", "fant", "deček", "gora"], slovene_index).suspects == ["gora"]
    assert synclean.check_synset(["gora", "hrib", "grič"], slovene_index).suspects == []


@pytest.mark.parametrize(
    ("lang", "synset", "verdicts"),
    [
        ("fr", "09213565-n", {"rive": "fits", "berge": "fits", "rivage": "fits", "banque": "suspect"}),
        ("de", "14648100-n", {"Kartoffel": "suspect", "Sauerstoff": "fits", "xqzzy": "unknown"}),
        ("", "15237044-n", {"весна": "fits", "пружина": "suspect"}),
    ],
)
def test_a_lone_synset_needs_no_corpus(checker, lang, synset, verdicts):
    result = checker.check_synset(Synset(list(verdicts), synset), None, CheckSettings(), lang)
    assert {each.literal: each.verdict for each in result.literals} == verdicts


def test_each_added_input_ranks_no_worse_and_keeps_the_scores_calibrated(shared_data, checker):
    folder = shared_data / "wordnets"
    danish, rated = synclean.load_wordnet(folder / "wn-data-dan.tab.xz"), read_ratings(LABELS / "dan.tsv")
    gold = {pair_key(row["synset"], row["literal"]): row["rating"] >= "3" for row in rated}
    listed = checker.knowledge.tables().references.listed
    wordnets = [place for place, each in enumerate(listed) if not each.is_dictionary]
    areas = []
    for among in ([], wordnets[:1], wordnets, range(len(listed))):
        with mock.patch.object(checker.knowledge, "select", partial(checker.knowledge.select, among=among)):
            rows = checker.check(danish, None, CheckSettings()).rows()
        figures = measure(gold, {pair_key(*row[:2]): Outcome(row.score, row.verdict == "suspect") for row in rows})
        mean_score = statistics.fmean(row.score for row in rows if row.score is not None)
        assert abs(mean_score - figures["wrong_share"]) < 0.1 and figures["false_alarms"] < 0.1
        areas.append(figures["auc"])
    assert all(more > fewer - 0.02 for fewer, more in itertools.pairwise(areas)) and areas[-1] > areas[0] + 0.03
