"""An output that is no plain file stays what it is."""

import os
import subprocess

from support import COMMAND, ROOT, run
from synclean.io.files import write_atomically
from wordnet_samples import SAMPLES

INPUTS = SAMPLES / "small.tab", ROOT / "tests/fixtures/decisions-0.1.csv"


def test_a_pipe_gets_the_content_once_it_is_whole(tmp_path):
    os.mkfifo(pipe := tmp_path / "new.tab")
    with os.fdopen(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb", buffering=0) as reader:
        with write_atomically(pipe) as file:
            file.write(b"whole")
            file.flush()
            assert not reader.read()
        assert reader.read() == b"whole"
    assert pipe.is_fifo()


def test_standard_output_that_the_shell_adds_to_a_file(write):
    log = write("log", "earlier\n")
    with log.open("ab") as file:
        subprocess.run([*COMMAND, "apply", *INPUTS, "--out", "/dev/stdout"], stdout=file, check=True)
    assert log.read_text("utf-8").startswith("earlier\n#")
    assert "agréable" in log.read_text("utf-8")


def test_a_link_is_followed_and_a_loop_is_refused(tmp_path):
    (link := tmp_path / "link.tab").symlink_to("real.tab")
    with write_atomically(link) as file:
        file.write(b"new")
    assert link.is_symlink()
    assert (tmp_path / "real.tab").read_bytes() == b"new"
    (loop := tmp_path / "loop.tab").symlink_to("loop.tab")
    assert "loop.tab: cannot be written" in run("apply", *INPUTS, "--out", loop, status=2).stderr
