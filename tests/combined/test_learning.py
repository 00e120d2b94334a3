"""Fitting, `synclean learn` and `synclean evaluate literals`."""

import json
import random
import re
import subprocess
import sys

import numpy as np
import pytest

from combined_samples import random_world, tab
from support import EXAMPLES, run, table
from synclean.checking.combined.fitting.examples import Examples
from synclean.checking.combined.fitting.training import Schedule, averaged, log_odds_of, trained, untrained
from synclean.checking.combined.weights import SHIPPED
from synclean.checking.evaluation import auc

HEADER = "synset\tliteral\tlabel\n"


def decisions(rows, is_wrong):
    return HEADER + "".join(f"{r['synset']}\t{r['literal']}\t{'wrong' if is_wrong(r) else 'right'}\n" for r in rows)


@pytest.fixture
def checked(write):
    """A random wordnet, the options of its check, and the rows of that."""
    wordnet, source, _ = random_world(0, size=1_000)
    files = [
        write(f"{each.lang}.tab", tab(each.lang, {synset.id: synset.literals for synset in each.synsets}))
        for each in (wordnet, source)
    ]
    return files[0], ("--source", files[1]), table(run("check", files[0], "--source", files[1]).stdout)


def test_learning_picks_up_what_an_editor_rejects(checked, write, tmp_path):
    wordnet, options, rows = checked

    def is_long(row):
        return len(row["literal"]) > 4

    decided = [row for row in rows if row["synset"] < "00140000"]
    done = run("learn", wordnet, write("d.tsv", decisions(decided, is_long)), *options, "--out", tmp_path / "w.npz")
    assert "That is a gain" in done.stdout
    again = table(run("check", wordnet, *options, "--weights", tmp_path / "w.npz").stdout)
    before, after = (
        auc([(float(row["score"]), is_long(row)) for row in each if row["synset"] >= "00140000" and row["score"]])
        for each in (rows, again)
    )
    assert after > before + 0.1
    assert "other inputs" in run("check", wordnet, "--weights", tmp_path / "w.npz").stderr


def test_decisions_that_teach_nothing_leave_the_weights_alone(checked, write, tmp_path):
    wordnet, options, rows = checked
    chance = random.Random(0)
    as_scored = write("d.tsv", decisions(rows[:200], lambda row: chance.random() < float(row["score"])))
    assert "no gain" in run("learn", wordnet, as_scored, *options, "--out", tmp_path / "w.npz").stdout
    assert (tmp_path / "w.npz").read_bytes() == SHIPPED.read_bytes()


def test_too_few_decisions_are_refused(files, write, tmp_path):
    few = write("d.tsv", HEADER + "00000001-n\tbanque\twrong\n")
    assert "at least 50" in run("learn", files.wordnet, few, "--out", tmp_path / "w.npz", status=2).stderr
    assert not (tmp_path / "w.npz").exists()


def random_examples(size=3_000):
    """Wrong where two figures have the same sign, and more often in one origin, which the third figure betrays."""
    chance = np.random.default_rng(0)
    matrix = chance.normal(size=(size, 3))
    origins = np.where(matrix[:, 2] > 0, "raw", "clean")
    wrong = chance.logistic(size=size) < 3 * matrix[:, 0] * matrix[:, 1] + np.where(origins == "raw", 1.5, -1.5)
    synsets, literals = (chance.integers(size // 3, size=size).astype(str) for _ in range(2))
    return Examples(["a", "b", "size"], matrix, wrong, origins, synsets, literals)


def test_folds_share_no_synset_and_no_literal():
    examples = random_examples()
    folds = examples.folds(10)
    assert (sum(test for _, test in folds) == 1).all()
    for train, test in folds:
        assert train.sum() > test.sum()
        assert not set(examples.synsets[train]) & set(examples.synsets[test])
        assert not set(examples.literals[train]) & set(examples.literals[test])


def test_training_learns_an_interaction_but_not_the_origin():
    examples = random_examples()
    schedule = Schedule(1_500, rate=1e-2, decay=0.05, dropped_inputs=0, dropped_units=0.1)
    members = [
        trained(untrained(examples, examples.names, 16, seed), examples, np.ones(3_000), schedule) for seed in (0, 1)
    ]
    log_odds = log_odds_of(averaged(members), examples)
    np.testing.assert_allclose(log_odds, np.mean([log_odds_of(each, examples) for each in members], axis=0), atol=1e-4)
    assert np.corrcoef(log_odds, examples.matrix[:, 0] * examples.matrix[:, 1])[0, 1] > 0.9
    assert abs(np.corrcoef(log_odds, examples.matrix[:, 2])[0, 1]) < 0.15


def test_evaluate_gives_the_figures_of_a_small_case(write):
    gold = write("gold.tsv", HEADER + "s\ta_b\twrong\ns\t'c\tright\nt\td\twrong\nt\te\tright\n")
    rows = "s\ta b\tsuspect\t0.9\ns\t''c\tsuspect\t0.6\nt\td\tunknown\t\nt\te\tfits\t0.1\n"
    result = write("result.tsv", "synset\tliteral\tverdict\tscore\n" + rows)
    figures = json.loads(run("evaluate", "literals", gold, result).stdout)
    assert [figures[name] for name in ("reported", "auc", "caught", "flag_precision")] == [1, 0.875, 0.5, 0.5]
    write("result.tsv", "synset\tliteral\tverdict\tscore\ns\ta\tfits\thigh\n")
    assert "line 2" in run("evaluate", "literals", gold, result, status=2).stderr


@pytest.mark.parametrize("name", ["wolf", "draft"])
def test_evaluate_agrees_with_the_reference_scorer(shared_data, write, name):
    gold, chance = shared_data / f"literals/{name}.gold.tsv", random.Random(0)
    outcomes = ["unknown\t", *(f"{'suspect' if tenths > 4 else 'fits'}\t0.{tenths}" for tenths in range(10))]
    pairs = [line.rpartition("\t")[0] for line in gold.read_text().splitlines()[1:] if chance.random() < 0.95]
    rows = "".join(f"{pair}\t{chance.choice(outcomes)}\n" for pair in pairs)
    result = write("result.tsv", "synset\tliteral\tverdict\tscore\n" + rows)
    expected = subprocess.check_output([sys.executable, shared_data.parent / "score.py", "literals", gold, result])
    assert json.loads(run("evaluate", "literals", gold, result).stdout) == json.loads(expected)


def test_decisions_with_one_label_are_no_gain(checked, write, tmp_path):
    wordnet, options, rows = checked
    all_wrong = write("d.tsv", decisions(rows[:80], lambda row: True))
    assert "no gain" in run("learn", wordnet, all_wrong, *options, "--out", tmp_path / "w.npz").stdout


def test_a_source_that_ties_no_synset_changes_neither_scores_nor_learning(checked, write, tmp_path):
    wordnet, options, _ = checked
    untied = write("untied.tab", re.sub(r"(?m)^(?=\d)", "ENG20-", wordnet.read_text()))
    rows = table(run("check", untied, "--corpus", EXAMPLES / "corpus.txt", "--lang", "fr").stdout)
    with_source = table(run("check", untied, "--corpus", EXAMPLES / "corpus.txt", "--lang", "fr", *options).stdout)
    assert [(row["literal"], row["score"]) for row in with_source] == [(row["literal"], row["score"]) for row in rows]
    decided = write("d.tsv", decisions(rows, lambda row: len(row["literal"]) > 4))
    for name, given in (("with.npz", options), ("without.npz", ())):
        assert "That is a gain" in run("learn", untied, decided, *given, "--out", tmp_path / name).stdout
    assert (tmp_path / "with.npz").read_bytes() == (tmp_path / "without.npz").read_bytes()


def test_settled_pairs_do_not_use_up_the_top(checked, write):
    wordnet, options, rows = checked
    settled = write("d.tsv", decisions(rows[:5], lambda row: False))
    again = table(
        run("check", wordnet, *options, "--top", 3, "--decisions", settled, "--fail-on-suspects", status=3).stdout
    )
    assert [row["literal"] for row in again if row["verdict"] == "suspect"] == [row["literal"] for row in rows[5:8]]
    assert not any(row["better_synset"] for row in again if row["verdict"] == "fits")


def test_evaluating_unrelated_tables_is_an_error(write):
    result = write("r.tsv", "synset\tliteral\tverdict\tscore\n1\ta\tfits\t0.1\n")
    assert (
        "none of its rows"
        in run("evaluate", "literals", write("g.tsv", HEADER + "2\tb\twrong\n"), result, status=2).stderr
    )
