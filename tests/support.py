"""Running the real command and server."""

import csv
import io
import re
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace

import psutil

ROOT = Path(__file__).resolve().parents[1]
EXAMPLES = ROOT / "examples"
SHARED = ROOT.parent / "shared"
COMMAND = [sys.executable, "-m", "synclean_client"]
PLANTED = {"allumette", "banque", "ressort"}  # the errors in the example wordnet


def run(*arguments, status=0, **options):
    """Run the command, and require this exit status and no traceback."""
    done = subprocess.run(
        [*COMMAND, *map(str, arguments)], capture_output=True, encoding="utf-8", timeout=600, **options
    )
    assert "Traceback" not in done.stderr, done.stderr
    assert done.returncode == status, done.stderr
    return done


def table(text):
    return list(csv.DictReader(io.StringIO(text), delimiter="\t"))


def wait_until(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.01)
    return value


@contextmanager
def serving(*arguments, **options):
    """`synclean serve` on a free loopback port: its `address`, its `process`, and `log()` for what it has written."""
    with tempfile.TemporaryDirectory() as folder:
        log = Path(folder) / "log"
        with log.open("wb") as file:
            command = [*COMMAND, "serve", "--listen", "127.0.0.1:0", *map(str, arguments)]
            process = subprocess.Popen(command, stderr=file, **options)

        def listening():
            assert process.poll() is None, log.read_text()
            return re.search(r"Listening on (\S+)\s", log.read_text())

        try:
            yield SimpleNamespace(address=wait_until(listening, 600)[1], process=process, log=log.read_text)
        finally:
            process.terminate()
            try:
                process.wait(60)
            finally:
                process.kill()  # A server that has frozen fails the test, and must not outlive it.


def workers_of(server):
    children = psutil.Process(server.process.pid).children()
    return [child for child in children if child.status() != "zombie" and "spawn_main" in " ".join(child.cmdline())]
