"""`synclean learn` and `synclean evaluate literals`."""

import json
import random
import re
import subprocess
import sys

import numpy as np
import pytest

import synclean
from combined_samples import random_world, tab
from support import EXAMPLES, ROOT, run, table
from synclean.checking.combined.model.adapting import folds
from synclean.checking.combined.model.weights import read_weights
from synclean.checking.evaluation import Outcome, auc, measure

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


def test_what_the_first_release_learned_still_ranks_as_well(checked):
    """That release learned the fixture as the test above does, and reached an AUC of 0.632 on the other synsets."""
    wordnet, options, _ = checked
    rows = table(run("check", wordnet, *options, "--weights", ROOT / "tests/fixtures/weights-1-learned.npz").stdout)
    held_out = [row for row in rows if row["synset"] >= "00140000"]
    gold = {(row["synset"], row["literal"]): len(row["literal"]) > 4 for row in held_out}
    outcomes = {
        (r["synset"], r["literal"]): Outcome(float(r["score"]) if r["score"] else None, False) for r in held_out
    }
    assert measure(gold, outcomes)["auc"] > 0.632 - 0.01


def test_decisions_that_teach_nothing_leave_the_weights_alone(checked, write, tmp_path):
    wordnet, options, rows = checked
    chance = random.Random(0)
    as_scored = write("d.tsv", decisions(rows[:200], lambda row: chance.random() < float(row["score"] or 0)))
    assert "no gain" in run("learn", wordnet, as_scored, *options, "--out", tmp_path / "w.npz").stdout
    assert table(run("check", wordnet, *options, "--weights", tmp_path / "w.npz").stdout) == rows


def test_too_few_decisions_are_refused(files, write, tmp_path):
    few = write("d.tsv", HEADER + "00000001-n\tbanque\twrong\n")
    assert "at least 50" in run("learn", files.wordnet, few, "--out", tmp_path / "w.npz", status=2).stderr
    assert not (tmp_path / "w.npz").exists()


def test_weights_keep_their_decisions_and_learn_from_them_again(checked, write, tmp_path):
    wordnet, (_, source), rows = checked
    first, second = (
        synclean.read_decisions(write("d.tsv", decisions(part, lambda row: len(row["literal"]) > 4)))
        for part in (rows[:300], rows[300:600])
    )
    synclean.learn(wordnet, first, source=source).weights.save(tmp_path / "first.npz")
    assert read_weights(tmp_path / "first.npz").decisions == first
    again = synclean.learn(wordnet, second, source=source, weights=tmp_path / "first.npz")
    at_once = synclean.learn(wordnet, first + second, source=source)
    assert again.gain == at_once.gain and again.gain.decisions == 600 and again.gain.is_real


def test_folds_share_no_synset_and_no_word():
    synsets, words = np.random.default_rng(0).integers(1_000, size=(2, 3_000))
    parts = list(folds(synsets, words, 10))
    assert (sum(test for _, test in parts) == 1).all()
    for train, test in parts:
        assert train.sum() > test.sum()
        assert not set(synsets[train]) & set(synsets[test]) and not set(words[train]) & set(words[test])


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
