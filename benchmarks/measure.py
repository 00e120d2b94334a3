"""Timing whole commands, with the peak memory of all their processes."""

import compileall
import json
import lzma
import os
import random
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import NamedTuple

import psutil

import synclean
from synclean_client import CheckSettings, Client

SHARED = Path(__file__).resolve().parents[2] / "shared"
DATA = SHARED / "data"
SOURCE, REFERENCES = DATA / "wordnets/omw-en.xml.xz", [DATA / "wordnets/references", DATA / "wordnets/wiktionary"]
EVIDENCE = ["--source", SOURCE, "--reference", REFERENCES[0], "--reference", REFERENCES[1]]
SYNCLEAN = [sys.executable, "-m", "synclean_client"]

os.environ["SYNCLEAN_CHECK_MODEL"] = "none"  # The timings of `check` are those of the plain install.

# As pip does. An editable install that may not write bytecode would compile in every process of every run.
for package in ("synclean", "client", "server"):
    compileall.compile_dir(Path(__file__).resolve().parents[1] / package, quiet=2)


class Measured(NamedTuple):
    seconds: float
    megabytes: float  # resident sizes added up, so mapped files count, and shared libraries once for each process
    stderr: str


def resident_megabytes(process: psutil.Process) -> float:
    total = 0
    with suppress(psutil.Error):
        for member in (process, *process.children(recursive=True)):
            with suppress(psutil.Error):
                total += member.memory_info().rss
    return total / 2**20


def own_megabytes(server: psutil.Process) -> list[int]:
    """For each process; without mapped files, whose pages are the system's cache."""
    sizes = [member.memory_info() for member in (server, *server.children(recursive=True))]
    return [(size.rss - size.shared) >> 20 for size in sizes]


def run_measured(command: list, **options) -> Measured:
    with tempfile.TemporaryFile("w+") as errors:
        started = time.perf_counter()
        process = psutil.Popen(list(map(str, command)), stdout=subprocess.DEVNULL, stderr=errors, **options)
        peak, polls = 0.0, count()
        while process.poll() is None:
            if next(polls) % 10 == 0:  # seldom, since finding the child processes takes CPU from the command
                peak = max(peak, resident_megabytes(process))
            time.sleep(0.01)
        seconds = time.perf_counter() - started
        errors.seek(0)
        stderr = errors.read()
    if process.returncode:
        raise SystemExit(f"{command} failed:\n{stderr}")
    return Measured(seconds, peak, stderr)


def baseline(wordnet: Path, lang: str, corpus: Path) -> tuple[Measured, dict]:
    """The yardstick's run, and what it says of its own stages."""
    measured = run_measured([sys.executable, SHARED / "baseline.py", wordnet, lang, corpus])
    return measured, json.loads(measured.stderr.splitlines()[-1])


def unpacked(corpus: str, folder: Path) -> Path:
    target = folder / f"{corpus}.txt"
    with lzma.open(DATA / "corpora" / f"{corpus}.txt.xz") as source, target.open("wb") as file:
        shutil.copyfileobj(source, file)
    return target


@contextmanager
def serving(*arguments, **options):
    """`synclean serve` on a free loopback port. Gives its address and process."""
    with tempfile.NamedTemporaryFile("w+") as log:
        process = psutil.Popen(
            [*SYNCLEAN, "serve", "--listen", "127.0.0.1:0", *map(str, arguments)], stderr=log, **options
        )
        try:
            while "Listening on " not in (text := Path(log.name).read_text()):
                if process.poll() is not None:
                    raise SystemExit(text)
                time.sleep(0.1)
            yield text.split("Listening on ")[1].split()[0], process
        finally:
            process.terminate()
            process.wait()


def clustered_synsets(wordnet: Path, index: Path, count: int = 1_000) -> list:
    """A sample of the synsets that the cluster method can run on."""
    result = synclean.check(wordnet, index, method="cluster", tie_features=0)
    return random.Random(0).sample([judged.synset for judged in result.synsets if judged.clustering], count)


def round_trips(address: str, synsets: list) -> tuple[float, float]:
    """The median milliseconds of `CheckSynset` on the corpus named `corpus`: the first time, and the second."""
    settings = CheckSettings(method="cluster")

    def milliseconds(synset) -> float:
        started = time.perf_counter()
        client.check_synset(synset, corpus="corpus", settings=settings)
        return 1000 * (time.perf_counter() - started)

    with Client(address) as client:
        first, again = (statistics.median(map(milliseconds, synsets)) for _ in range(2))
    return first, again
