"""The fitting in `training/`, on made-up data."""

import subprocess
import sys

import numpy as np
import pytest

from support import ROOT, run, table

pytest.importorskip("torch")


def test_a_refit_on_the_tiny_data_finds_its_errors(tmp_path):
    def python(module, *arguments):
        command = [sys.executable, "-m", f"training.check.{module}", *map(str, arguments)]
        done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return done.stdout

    data, weights = tmp_path / "data", tmp_path / "weights.npz"
    python("tiny", tmp_path)
    options = "--labels", tmp_path / "labels", "--no-encoder", "--effort", 0.02, "--cross-validate"
    printed = python("refit", data, tmp_path / "work", *options, "--out", weights)
    held_out = next(line for line in printed.splitlines() if line.startswith("| slv |")).split("|")
    assert float(held_out[5]) > 0.95

    inputs = "--source", data / "wordnets/omw-en.tab.xz", "--reference", data / "wordnets/references"
    rows = table(run("check", data / "wordnets/wn-data-fra.tab.xz", *inputs, "--weights", weights).stdout)
    wrong = {
        (row["synset"], row["literal"])
        for row in table((tmp_path / "labels/fra.tsv").read_text())
        if row["rating"] == "4"
    }
    assert len(wrong & {(row["synset"], row["literal"]) for row in rows[: len(wrong)]}) > 0.9 * len(wrong)


def test_a_fit_learns_an_interaction_but_not_a_skewed_sample():
    from synclean.checking.combined.model.network import standardised
    from training.check.networks import Schedule, fit_network

    chance = np.random.default_rng(0)
    matrix = chance.normal(size=(3_000, 3)).astype(np.float32)
    is_skewed = matrix[:, 2] > 0  # The third feature betrays the sample that has more errors.
    wrong = chance.logistic(size=3_000) < 3 * matrix[:, 0] * matrix[:, 1] + 3 * is_skewed - 1.5
    schedule = Schedule(16, 600, members=2, rate=3e-2, decay=0.05, dropped_inputs=0, dropped_units=0.1)
    network = fit_network(["a", "b", "c"], matrix, wrong * 1.0, np.ones(3_000), is_skewed.astype(np.int64), schedule)
    log_odds = network.log_odds(standardised(matrix, network.mean, network.deviation))
    assert np.corrcoef(log_odds, matrix[:, 0] * matrix[:, 1])[0, 1] > 0.85
    assert abs(np.corrcoef(log_odds, matrix[:, 2])[0, 1]) < 0.2
