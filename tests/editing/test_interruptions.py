"""A full disk or a kill in the middle of `apply` loses neither the inputs nor an earlier output."""

import random
import resource
import signal
import subprocess

import pytest

from support import COMMAND, run, wait_until


@pytest.fixture
def files(write):
    """Large enough, and hard enough to compress, for the writing to be caught halfway."""
    words = random.Random(0)
    rows = "".join(f"{number:08d}-n\tfra:lemma\t{words.randbytes(60).hex()}\n" for number in range(25_000))
    return (
        write("old.tab", f"{rows}00000000-n\tfra:lemma\tfaux\n"),
        write("decisions.csv", "synset,literal,label\n00000000-n,faux,wrong\n"),
        write("new.tab.xz", "yesterday's output"),
    )


def test_a_full_disk(files, tmp_path):
    before = {path: path.read_bytes() for path in files}

    def limit_file_size():
        resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000))

    done = run("apply", *files[:2], "--out", files[2], preexec_fn=limit_file_size, status=1)
    assert "new.tab.xz: File too large" in done.stderr
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


@pytest.mark.parametrize("stop", [signal.SIGKILL, signal.SIGTERM])
def test_a_kill(files, tmp_path, stop):
    before = [path.read_bytes() for path in files]
    with subprocess.Popen([*COMMAND, "apply", *files[:2], "--out", files[2]]) as process:
        wait_until(lambda: len(list(tmp_path.iterdir())) > len(files))
        process.send_signal(stop)
    assert process.returncode != 0
    assert [path.read_bytes() for path in files] == before
    if stop == signal.SIGTERM:
        assert set(tmp_path.iterdir()) == set(files)
    else:
        assert "1 removed" in run("apply", *files[:2], "--out", files[2]).stderr
