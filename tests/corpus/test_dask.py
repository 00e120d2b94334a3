"""Indexing on a real loopback cluster."""

import json
import os
import random
import subprocess
import sys
from contextlib import ExitStack

import numpy as np
import pytest

import synclean
from support import EXAMPLES, run, wait_until
from synclean.corpus import blocks, postings
from synclean.corpus.vectors import word_vectors

distributed = pytest.importorskip("distributed")


@pytest.fixture
def cluster(tmp_path):
    """The scheduler's address, and two worker processes."""
    with ExitStack() as stack:

        def start(*arguments):
            command = [sys.executable, "-m", "dask", *map(str, arguments), "--host", "127.0.0.1", "--no-dashboard"]
            process = subprocess.Popen([*command, "--dashboard-address", "127.0.0.1:0"], stderr=subprocess.DEVNULL)
            stack.callback(process.wait)
            stack.callback(process.kill)
            return process

        found_in = tmp_path / "scheduler.json"
        start("scheduler", "--port", 0, "--scheduler-file", found_in)
        wait_until(lambda: found_in.exists() and found_in.read_text().rstrip().endswith("}"))
        address = json.loads(found_in.read_text())["address"]
        workers = [start("worker", address, "--nthreads", 1, "--no-nanny") for _ in range(2)]
        with distributed.Client(address, set_as_default=False) as client:
            client.wait_for_workers(2)
        yield address, workers


@pytest.mark.parametrize("killed_during", [None, "Reading tokens", "Sorting"])
def test_a_cluster_builds_what_this_machine_builds(killed_during, cluster, write, tmp_path, monkeypatch):
    address, workers = cluster
    monkeypatch.setattr(blocks, "TASK_BYTES", 20_000)
    monkeypatch.setattr(postings, "BAND_POSTINGS", 10_000)
    text = write(
        "c.txt", "\n".join(random.Random(0).choices((EXAMPLES / "corpus.txt").read_text().splitlines(), k=1500))
    )
    stages = set()

    def progress(stage, done, total):
        stages.add(stage)
        if stage == killed_during and done:
            workers[0].kill()

    monkeypatch.chdir(tmp_path)
    synclean.build_index(text.name, "cluster", "fr", scheduler=address, progress=progress)
    synclean.build_index(text, "local", "fr", workers=1)
    assert (workers[0].poll() is None) == (killed_during is None)
    assert "Learning word vectors" in stages
    assert sorted(os.listdir("cluster")) == sorted(os.listdir("local"))  # noqa: PTH208  # the names hold checksums
    vectors = [word_vectors(synclean.open_corpus(name)).matrix for name in ("cluster", "local")]
    assert np.array_equal(*vectors)


def test_an_address_that_is_none(tmp_path):
    failed = run(
        "index", EXAMPLES / "corpus.txt", "--lang", "fr", "--out", tmp_path / "o", "--scheduler", "x://", status=1
    )
    assert "no Dask scheduler" in failed.stderr
    assert not (tmp_path / "o").exists()
