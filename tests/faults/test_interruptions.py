"""Kills, full disks, Ctrl-C and closed pipes lose nothing, and a rerun works."""

import os
import resource
import signal
import subprocess

import psutil
import pytest

import synclean
from support import COMMAND, EXAMPLES, run, wait_until

TEXT = (EXAMPLES / "corpus.txt").read_text()
CLUSTER = ("--method", "cluster")


@pytest.fixture(scope="module")
def large_text(tmp_path_factory):
    file = tmp_path_factory.mktemp("large") / "corpus.txt"
    file.write_text(TEXT * 4_000)
    return file


@pytest.fixture(scope="module")
def large_wordnet(tmp_path_factory):
    file = tmp_path_factory.mktemp("large") / "wordnet.tab"
    file.write_text("".join(f"{number:08d}-n\tfra:lemma\trive\n" for number in range(100_000)))
    return file


def start(*arguments, **options):
    return subprocess.Popen([*COMMAND, *map(str, arguments)], stderr=subprocess.PIPE, start_new_session=True, **options)


def with_room_for(size):
    """Makes a write past `size` fail as on a full disk."""
    return {"preexec_fn": lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))}


def hits(index):
    return synclean.open_corpus(index).find("ressort").count


@pytest.mark.parametrize("number", [signal.SIGKILL, signal.SIGTERM, signal.SIGINT])
def test_an_interrupted_index_leaves_the_old_one(number, large_text, tmp_path):
    index = tmp_path / "index"
    synclean.build_index(EXAMPLES / "corpus.txt", index, "fr")
    old_files = set(index.iterdir())
    process = start("index", large_text, "--lang", "fr", "--out", index, "--workers", 2)
    wait_until(lambda: any(name.endswith(".ids") for _, _, names in os.walk(index) for name in names))
    children = psutil.Process(process.pid).children()
    for member in (process, *(children if number != signal.SIGTERM else ())):
        member.send_signal(number)
    errors = process.communicate(timeout=60)[1].decode()
    assert (process.returncode != 0, "Traceback" in errors, hits(index)) == (True, False, 11)
    assert number == signal.SIGKILL or set(index.iterdir()) == old_files

    synclean.build_index([EXAMPLES / "corpus.txt"] * 2, index, "fr")
    assert (hits(index), len(list(index.iterdir()))) == (22, len(old_files))


def test_ctrl_c_while_workers_start(large_text, tmp_path):
    process = start("index", large_text, "--lang", "fr", "--out", tmp_path / "index", "--workers", 2)
    wait_until(lambda: len(psutil.Process(process.pid).children()) >= 4)
    for member in (*psutil.Process(process.pid).children(), process):
        member.send_signal(signal.SIGINT)
    errors = process.communicate(timeout=60)[1].decode()
    assert (errors.strip(), (tmp_path / "index").exists()) == ("Aborted!", False)


@pytest.mark.parametrize("room", [1_000, 14 * 2**20])
def test_a_full_disk_during_index(room, large_text, tmp_path):
    synclean.build_index(EXAMPLES / "corpus.txt", tmp_path / "index", "fr")
    old_files = set((tmp_path / "index").iterdir())
    failed = run("index", large_text, "--lang", "fr", "--out", tmp_path / "index", status=1, **with_room_for(room))
    assert "File too large" in failed.stderr
    assert (hits(tmp_path / "index"), set((tmp_path / "index").iterdir())) == (11, old_files)


def test_a_full_disk_during_check(large_wordnet, example_index, write):
    out = write("results/r.tsv", "old")
    command = "check", large_wordnet, "--corpus", example_index, *CLUSTER, "--out", out
    assert f"{out}: File too large" in run(*command, status=1, **with_room_for(100_000)).stderr
    assert (out.read_text(), list(out.parent.iterdir())) == ("old", [out])


@pytest.mark.parametrize("number", [signal.SIGKILL, signal.SIGINT])
def test_an_interrupted_check_leaves_the_old_output(number, large_wordnet, example_index, write):
    out = write("results/r.jsonl", "old")
    command = "check", large_wordnet, "--corpus", example_index, *CLUSTER, "--out", out
    process = start(*command)
    wait_until(lambda: len(list(out.parent.iterdir())) > 1)
    process.send_signal(number)
    assert b"Traceback" not in process.communicate()[1]
    assert out.read_text() == "old"
    run(*command)
    assert out.read_text().count("\n") == 100_000


def test_a_closed_pipe_ends_quietly(large_wordnet, example_index):
    process = start("check", large_wordnet, "--corpus", example_index, *CLUSTER, stdout=subprocess.PIPE)
    assert process.stdout.readline().startswith(b"synset")
    process.stdout.close()
    assert (process.stderr.read(), process.wait()) == (b"", 1)


def test_two_processes_build_one_cache_entry(large_text):
    command = "check", EXAMPLES / "wordnet.tab", "--corpus", large_text, *CLUSTER
    processes = [start(*command, stdout=subprocess.PIPE) for _ in range(2)]
    one, other = (process.communicate()[0] for process in processes)
    assert ([process.returncode for process in processes], one) == ([0, 0], other)
    assert b"\t44000\t" in one
